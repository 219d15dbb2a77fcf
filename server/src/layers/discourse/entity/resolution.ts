/** The corpus's mentions and their likely antecedents, as plain data. */
import { ENTITY_DECLARATION, HEAD_PART, TYPE_PART } from "../../../corpus/mentions.ts";
import { commentOf, type Sentence } from "../../../corpus/sentence.ts";
import { partOf, type Run } from "../../../models/run.ts";
import type { Ranked } from "../../morphology/ranker.ts";
import { documentNumbers, placeKey } from "../documents.ts";
import { spell, type Tree } from "../tree.ts";
import { isNominal } from "./history.ts";
import { profilesOf, type Profile } from "./profile.ts";
import { NEW_ENTITY, resolve } from "./resolve.ts";
import { findSpans } from "./spans.ts";

export const OPTIONS_KEPT = 4;

export interface Resolution {
  /** For each sentence. */
  readonly keys: Float64Array;
  readonly documents: Int32Array;
  /** Each sentence's first mention, and last of all their number. */
  readonly starts: Int32Array;
  /** For each mention. */
  readonly firsts: Int32Array;
  readonly lasts: Int32Array;
  readonly heads: Int32Array;
  /** That it is a mention; 0 for one that the corpus marks. */
  readonly proposals: Float32Array;
  /** Its words, or for a pronoun those of the last noun or name of its entity. */
  readonly texts: readonly string[];
  readonly types: readonly string[];
  /** The ID that a person gave it. */
  readonly entities: readonly (string | undefined)[];
  /** The number in its ID if it starts a new entity. */
  readonly numbers: Int32Array;
  /** `OPTIONS_KEPT` for each mention, best first. */
  readonly antecedents: Int32Array;
  readonly chances: Float32Array;
  /** No ID has this number or a higher one. */
  readonly unusedNumber: number;
  /** False if a file gives the third part of a bracket another meaning. */
  readonly hasHeadPart: boolean;
}

type Options = readonly (readonly Ranked<number>[])[];

export function entityId(number: number): string {
  return `e${number}`;
}

/**
 * A new entity is numbered by its head's place in the corpus, so that its ID stays the same from one refit to the
 * next. A number that is taken is passed over, unless it is `claimed`: first used later in the document, by a mention
 * that a person linked to this one.
 */
function numbering(
  mentions: readonly Profile[],
  sentences: readonly Sentence[],
): { numbers: Int32Array; claimed: Set<number> } {
  let words = 0;
  const offsets = sentences.map((sentence) => (words += sentence.words.length) - sentence.words.length);
  const firstUses = new Map<string, number>(
    mentions.map(({ document, entity }, at) => [`${document} ${entity}`, at] as const).reverse(),
  );
  const taken = new Set(mentions.map(({ entity }) => entity));
  const claimed = new Set<number>();
  const numbers = Int32Array.from(mentions, ({ document, sentence, head, entity }, at) => {
    let number = offsets[sentence] + head + 1;
    for (; taken.has(entityId(number)); number += words) {
      const use = `${document} ${entityId(number)}`;
      if (entity !== undefined || (firstUses.get(use) ?? at) <= at) continue;
      firstUses.delete(use);
      claimed.add(at);
      break;
    }
    taken.add(entityId(number));
    return number;
  });
  return { numbers, claimed };
}

/** A mention's own type, or its antecedent's, or for a new entity that last given to its head. */
function typesFor(mentions: readonly Profile[], options: Options): string[] {
  const typeOf = ({ given }: Profile): string => given?.parts[TYPE_PART] ?? "";
  const byLemma = new Map(mentions.filter(typeOf).map((mention) => [mention.lemma, typeOf(mention)]));
  const types: string[] = [];
  for (const [at, mention] of mentions.entries()) {
    const antecedent = options[at].at(0)?.candidate ?? NEW_ENTITY;
    if (mention.given) types.push(typeOf(mention));
    else types.push(antecedent === NEW_ENTITY ? (byLemma.get(mention.lemma) ?? "") : types[antecedent]);
  }
  return types;
}

function textsFor(mentions: readonly Profile[], options: Options, sentences: readonly Sentence[]): string[] {
  const texts: string[] = [];
  const latest = new Map<string | undefined, number>();
  for (const [at, mention] of mentions.entries()) {
    const { sentence, first, last, entity, document } = mention;
    const antecedent = entity === undefined ? options[at][0].candidate : (latest.get(entity) ?? NEW_ENTITY);
    const standsFor = !isNominal(mention) && mentions[antecedent]?.document === document;
    texts.push(standsFor ? texts[antecedent] : spell(sentences[sentence].words, first, last));
    latest.set(entity, at);
  }
  return texts;
}

function isHeadDeclared(sentences: readonly Sentence[]): boolean {
  return sentences.every((sentence) => {
    const declared = commentOf(sentence, ENTITY_DECLARATION.key);
    return declared === undefined || declared.split("-")[HEAD_PART] === "head";
  });
}

export function resolutionOf(sentences: readonly Sentence[], trees: readonly Tree[], run: Run): Resolution {
  const documents = documentNumbers(sentences);
  const spans = findSpans(sentences, trees, partOf(run, 0, 0.1));
  const mentions = profilesOf(sentences, trees, documents, spans);
  const { numbers, claimed } = numbering(mentions, sentences);
  const options = resolve(mentions, partOf(run, 0.1, 1));
  for (const at of claimed) options[at] = [{ candidate: NEW_ENTITY, probability: 1 }];
  const antecedents = new Int32Array(mentions.length * OPTIONS_KEPT).fill(NEW_ENTITY);
  const chances = new Float32Array(antecedents.length);
  options.forEach((ranked, at) =>
    ranked.slice(0, OPTIONS_KEPT).forEach(({ candidate, probability }, rank) => {
      antecedents[at * OPTIONS_KEPT + rank] = candidate;
      chances[at * OPTIONS_KEPT + rank] = probability;
    }),
  );
  const starts = new Int32Array(sentences.length + 1);
  spans.forEach(({ length }, at) => (starts[at + 1] = starts[at] + length));
  const highest = (most: number, { entity }: Profile, at: number): number =>
    Math.max(most, numbers[at], Number(/^e(\d{1,15})$/.exec(entity ?? "")?.[1] ?? 0));
  return {
    keys: Float64Array.from(sentences, placeKey),
    documents,
    hasHeadPart: isHeadDeclared(sentences),
    starts,
    firsts: Int32Array.from(mentions, ({ first }) => first),
    lasts: Int32Array.from(mentions, ({ last }) => last),
    heads: Int32Array.from(mentions, ({ head }) => head),
    proposals: Float32Array.from(mentions, ({ given, probability }) => (given ? 0 : probability)),
    texts: textsFor(mentions, options, sentences),
    types: typesFor(mentions, options),
    entities: mentions.map(({ entity }) => entity),
    numbers,
    antecedents,
    chances,
    unusedNumber: mentions.reduce(highest, 0) + 1,
  };
}
