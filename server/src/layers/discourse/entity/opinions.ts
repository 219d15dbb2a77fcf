/** For review: the entity of each marked mention. The model's own IDs mean nothing, so mentions stand for entities. */
import { entityOf, mentionsOf, withEntity, withMentionsChanged, type Mention } from "../../../corpus/mentions.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { sum } from "../../../models/math/vectors.ts";
import type { Opinion, Surroundings, Verdict } from "../../layer.ts";
import { documentAround } from "../documents.ts";
import { spell } from "../tree.ts";
import { REACH, type Chains } from "./chains.ts";
import { OPTIONS_KEPT } from "./resolution.ts";
import { NEW_ENTITY } from "./resolve.ts";
import { isSameExtent } from "./spans.ts";

/** For an entity that the model does not list: what the list leaves unexplained is shared among this many. */
const UNLISTED_ENTITIES = 5;
const LEAST_UNLISTED = 1e-3;

/** A mention whose entity is decided, and its place in the resolution if the model found it too. */
interface Marked {
  readonly mention: Mention;
  readonly entity: string;
  readonly text: string;
  readonly at?: number;
}

const known = new WeakMap<Chains, WeakMap<Sentence, readonly Marked[]>>();

function markedIn(chains: Chains, sentence: Sentence, surroundings: Surroundings): readonly Marked[] {
  const bySentence = known.get(chains) ?? known.set(chains, new WeakMap()).get(chains)!;
  if (bySentence.has(sentence)) return bySentence.get(sentence)!;
  const stored = chains.storedIn(sentence, surroundings);
  const marked = (mentionsOf(sentence.words) ?? []).flatMap((mention) => {
    const { first, last } = mention;
    const entity = sentence.words[first].values.entity && entityOf(mention);
    const at = stored.find((extent) => isSameExtent(extent, mention))?.at;
    return entity ? { mention, entity, at, text: spell(sentence.words, first, last) } : [];
  });
  bySentence.set(sentence, marked);
  return marked;
}

function moving({ mention, entity }: Marked, to: string): Opinion["corrected"] {
  const move = (other: Mention): Mention =>
    isSameExtent(other, mention) && entityOf(other) === entity ? withEntity(other, to) : other;
  return (sentence) => withMentionsChanged(sentence, (mentions) => mentions.map(move));
}

function opinionOn({ resolution }: Chains, marked: Marked, earlier: readonly Marked[]): Opinion[] {
  const { at, mention, text } = marked;
  if (at === undefined) return [];
  // The model has not seen every ID, so one of its own might be taken.
  const fresh = `${marked.entity}n${resolution.numbers[at]}`;
  const slots = Array.from({ length: OPTIONS_KEPT }, (_, rank) => at * OPTIONS_KEPT + rank);
  const options = slots.map((slot) => {
    const antecedent = resolution.antecedents[slot];
    const entity = antecedent === NEW_ENTITY ? fresh : earlier.findLast((other) => other.at === antecedent)?.entity;
    return { entity, probability: resolution.chances[slot] };
  });
  const best = options[0].entity;
  // With no second option, the model had no choice to make.
  if (best === undefined || options[1].probability === 0) return [];
  const unlisted = Math.max(1 - sum(options.map(({ probability }) => probability)), LEAST_UNLISTED) / UNLISTED_ENTITIES;
  const verdictOn = (given: string): Verdict => {
    const first = earlier.find(({ entity }) => entity === given);
    const own = options.filter(({ entity }) => entity === (first ? given : fresh));
    const probability = sum(own.map((option) => option.probability)) || unlisted;
    return first ? { label: `${given} “${first.text}”`, kind: "known", probability } : { label: "new", probability };
  };
  const [decided, corrected] = [verdictOn(marked.entity), moving(marked, best)];
  return [{ word: mention.first, subject: text, decided, best: verdictOn(best), corrected }];
}

export function opinions(chains: Chains, sentence: Sentence, surroundings: Surroundings): Opinion[] {
  const before = documentAround(sentence, surroundings, REACH)
    .filter(({ offset }) => offset < 0)
    .flatMap((other) => markedIn(chains, other.sentence, other.surroundings));
  return markedIn(chains, sentence, surroundings).flatMap((marked, at, here) =>
    opinionOn(chains, marked, [...before, ...here.slice(0, at)]),
  );
}
