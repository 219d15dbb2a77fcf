/** Marking a mention; linking and unlinking it; merging and splitting entities. */
import { entityOf, TYPE_PART, withEntity, withMentionsChanged, type Mention } from "../../../corpus/mentions.ts";
import { InputError } from "../../../corpus/problem.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import type { Action, Surroundings } from "../../layer.ts";
import { documentAround } from "../documents.ts";
import { spell, type Tree } from "../tree.ts";
import { knotOf, type Chains, type Placed, type Shown } from "./chains.ts";
import { headWithin, isSameExtent, withExtentRejected, type Extent } from "./spans.ts";
import { withMentions } from "./values.ts";

/** The entities offered are those mentioned within this many sentences. */
const OFFERED_REACH = 20;

interface Scene {
  readonly chains: Chains;
  readonly sentence: Sentence;
  readonly surroundings: Surroundings;
}

/** Writes a mention, and with it the suggested ones that would be lost once its words are decided. */
function deciding({ chains, sentence, surroundings }: Scene, mention: Mention): Sentence {
  return withMentions(sentence, knotOf(chains.shownIn(sentence, surroundings) ?? [], [mention]));
}

/** The nearest first, each by its ID and its longest mention. */
function entitiesOffered(nearby: readonly Placed[], except: string): string[] {
  const titles = new Map<string, string>();
  for (const { entity, sentence, first, last } of nearby.toSorted((a, b) => Math.abs(a.offset) - Math.abs(b.offset))) {
    const text = spell(sentence.words, first, last);
    if (entity !== except && text.length > (titles.get(entity)?.length ?? 0)) titles.set(entity, text);
  }
  return Array.from(titles, ([entity, title]) => `${entity} ${title}`);
}

function entityIn(answer: string): string {
  const [entity] = answer.trim().split(/\s/);
  if (!/^[\p{L}\p{N}_.]+$/u.test(entity)) throw new InputError("Pick an entity, or type its ID, such as e12.");
  return entity;
}

/** All the mentions of an entity have one type, so a mention takes on that of the entity that it joins. */
function movedTo(entity: string, mention: Mention, known: readonly Shown[]): Mention {
  const type = known.find((other) => other.entity === entity)?.parts.at(TYPE_PART);
  const { parts, first, last } = withEntity(mention, entity);
  return { parts: type !== undefined && parts.length > TYPE_PART ? parts.with(TYPE_PART, type) : parts, first, last };
}

/**
 * Gives the entity's marked mentions another ID, from one mention onwards or throughout the document. Suggested ones
 * follow their antecedents, so only those that begin the chains become decisions.
 */
function renaming(scene: Scene, mention: Shown, isOnwards: boolean, idFor: (answer: string) => string): Action["run"] {
  let firsts: Placed[] = [];
  let reached: Map<Sentence, Mention[]> | undefined;
  const reach = (target: string): Map<Sentence, Mention[]> => {
    const { chains, sentence: here, surroundings } = scene;
    const document = documentAround(here, surroundings, Infinity);
    const anchors = new Map(
      document.filter(({ offset }) => !isOnwards || offset >= 0).map(({ sentence }) => [sentence, [] as Mention[]]),
    );
    if (!isOnwards) firsts = [mention.entity, target].flatMap((id) => chains.mentionsOf(id, document).at(0) ?? []);
    for (const anchor of [...firsts, { ...mention, sentence: here, surroundings }])
      anchors.get(anchor.sentence)!.push(...knotOf(chains.shownIn(anchor.sentence, anchor.surroundings)!, [anchor]));
    return anchors;
  };
  return (sentence, answer) => {
    const target = idFor(answer);
    const anchors = (reached ??= reach(target)).get(sentence);
    if (!anchors) return sentence;
    const isBefore = (other: Mention): boolean =>
      isOnwards && sentence === scene.sentence && other.first < mention.first;
    const anchored = anchors.reduce((changed, anchor) => withMentions(changed, [anchor]), sentence);
    return withMentionsChanged(anchored, (mentions) =>
      mentions.map((other) =>
        entityOf(other) === mention.entity && !isBefore(other) ? movedTo(target, other, firsts) : other,
      ),
    );
  };
}

function mentionActions(scene: Scene, mention: Shown): Action[] {
  const { chains, surroundings } = scene;
  const text = `"${spell(scene.sentence.words, mention.first, mention.last)}"`;
  const nearby = chains.placedIn(documentAround(scene.sentence, surroundings, OFFERED_REACH));
  // A link cannot point forwards to an entity that is only suggested, since its ID may yet change.
  const linkable = nearby.filter(
    ({ offset, first, options }) => options.length === 0 || (offset || first - mention.first) <= 0,
  );
  const { unusedEntity } = chains;
  const without = (mentions: readonly Mention[]): Mention[] => mentions.filter((each) => !isSameExtent(each, mention));
  return [
    {
      id: "entity.link",
      title: `Link ${text} to an entity…`,
      ask: { prompt: `What does ${text} refer to?`, choices: entitiesOffered(linkable, mention.entity) },
      scope: "sentence",
      run: (_, answer) => deciding(scene, movedTo(entityIn(answer), mention, nearby)),
    },
    {
      id: "entity.unlink",
      title: `Unlink ${text} from its entity`,
      scope: "sentence",
      run: () => deciding(scene, withEntity(mention, unusedEntity)),
    },
    {
      id: "entity.merge",
      title: `Merge the entity of ${text} with another…`,
      ask: { prompt: `Which entity is the same as ${text}?`, choices: entitiesOffered(nearby, mention.entity) },
      scope: "corpus",
      run: renaming(scene, mention, false, entityIn),
    },
    {
      id: "entity.split",
      title: `Split the entity: a new one from ${text} onwards`,
      scope: "corpus",
      run: renaming(scene, mention, true, () => unusedEntity),
    },
    {
      id: "entity.remove",
      title: `${text} is not a mention`,
      scope: "sentence",
      run: (sentence) => withExtentRejected(withMentionsChanged(sentence, without), mention),
    },
  ];
}

function marking(scene: Scene, tree: Tree, extent: Extent): Action {
  const { chains } = scene;
  const parts = chains.partsFor(chains.unusedEntity, "", headWithin(tree, extent) - extent.first);
  return {
    id: "entity.mark",
    title: `Mark "${spell(tree.words, extent.first, extent.last)}" as a mention`,
    scope: "sentence",
    run: () => deciding(scene, { ...extent, parts }),
  };
}

/** The shortest mention that holds these words. */
export function innermost<Found extends Extent>(mentions: readonly Found[], extent: Extent): Found | undefined {
  return mentions.findLast(({ first, last }) => first <= extent.first && extent.last <= last);
}

export function actionsFor(scene: Scene, tree: Tree, selection: readonly number[]): Action[] {
  const shown = scene.chains.shownIn(scene.sentence, scene.surroundings);
  if (!shown) return [];
  const extent = { first: selection[0], last: selection.at(-1)! };
  const mention = innermost(shown, extent);
  const isMention = mention && isSameExtent(mention, extent);
  return [...(mention ? mentionActions(scene, mention) : []), ...(isMention ? [] : [marking(scene, tree, extent)])];
}
