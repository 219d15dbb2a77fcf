/** Finds the same sentences and words in two versions of a text. */
import { commentOf, spelledText, surfaceTokens, type Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import { editAlignment, editDistance } from "../../models/sequence/edit-distance.ts";

const LONGEST_ALIGNED = 2000;
const EXCERPT_LENGTH = 70;

export interface Annotation {
  readonly name: string;
  readonly passages: readonly Passage[];
}

/** Equal for sentences that differ only in how they are cut into words. */
function lettersOf(sentence: Sentence): string {
  return surfaceTokens(sentence)
    .map(({ token }) => token.form)
    .join("")
    .replace(/\s/g, "")
    .normalize("NFC");
}

export function formsOf({ words }: Sentence): string[] {
  return words.map(({ form }) => form.normalize("NFC"));
}

type Key<Item> = (item: Item) => string | undefined;

/** For each of `from`, its position in `to`, or -1. Each key pairs, in order, what the keys before it left over. */
function pairBy<Item>(from: readonly Item[], to: readonly Item[], keys: readonly Key<Item>[]): number[] {
  const pairs = from.map(() => -1);
  const free = new Set(to.keys());
  for (const keyOf of keys) {
    const waiting = new Map<string | undefined, number[]>();
    for (const at of [...free].reverse()) {
      const key = keyOf(to[at]);
      if (key !== undefined && !waiting.get(key)?.push(at)) waiting.set(key, [at]);
    }
    pairs.forEach((pair, at) => {
      if (pair < 0 && free.size > 0) free.delete((pairs[at] = waiting.get(keyOf(from[at]))?.pop() ?? -1));
    });
  }
  return pairs;
}

const idOf: Key<Passage> = ({ sentence }) => sentence && commentOf(sentence, "sent_id");
const textOf: Key<Passage> = ({ sentence }) => sentence && lettersOf(sentence);

/** Pairs sentences with the same letters, first those that also have one ID. */
const SAME_TEXT: readonly Key<Passage>[] = [
  (passage) => idOf(passage) && `${idOf(passage)} ${textOf(passage)}`,
  textOf,
];

/** For each of `from`, the position of its text in `to`, or -1; and what is left over on each side. */
export function pairSentences(
  from: readonly Passage[],
  to: readonly Passage[],
): { pairs: number[]; unpaired: Passage[][] } {
  const pairs = pairBy(from, to, SAME_TEXT);
  const paired = new Set(pairs);
  return { pairs, unpaired: [from.filter((_, at) => pairs[at] < 0), to.filter((_, at) => !paired.has(at))] };
}

function whereTheyPart(sides: readonly (readonly [string, Passage])[]): string {
  const [a, b] = sides.map(([, { sentence }]) => lettersOf(sentence!));
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  const excerpt = ([name, { line, sentence }]: (typeof sides)[number]): string => {
    const text = spelledText(sentence!);
    const start = Math.max(common - EXCERPT_LENGTH / 4, 0) >> 0;
    const from =
      start > 0 ? text.lastIndexOf(" ", Math.round((start * text.length) / lettersOf(sentence!).length)) + 1 : 0;
    return `${name}:${line + 1}: ${from > 0 ? "…" : ""}${text.slice(from, from + EXCERPT_LENGTH)}`;
  };
  return ["The texts part here:", ...sides.map(excerpt)].join("\n");
}

/** Where two files part, if each has a sentence that the other lacks. */
export function partingOf(...sides: readonly [Annotation, Annotation]): string | undefined {
  const [from, to] = sides.map(({ passages }) => passages.filter(({ sentence }) => sentence));
  const { unpaired } = pairSentences(from, to);
  if (unpaired.some(({ length }) => length === 0)) return undefined;
  return whereTheyPart(sides.map(({ name }, side) => [name, unpaired[side][0]]));
}

function areAlike(a: Sentence | undefined, b: Sentence | undefined): boolean {
  const [from, to] = [a, b].map((sentence) => (sentence ? formsOf(sentence).slice(0, LONGEST_ALIGNED) : []));
  return 2 * editDistance(from, to) <= Math.max(from.length, to.length) && from.length > 0;
}

/** Also pairs sentences whose text was corrected: by their ID, or by likeness and the place after a pair. */
export function pairVersions<Item extends Passage>(
  from: readonly Item[],
  to: readonly Item[],
  firstKey: Key<Item>,
): number[] {
  const pairs = pairBy(from, to, [firstKey, ...SAME_TEXT, idOf]);
  const taken = new Set(pairs);
  for (let at = 0, next = 0; at < pairs.length; at++) {
    if (pairs[at] < 0 && next < to.length && !taken.has(next) && areAlike(from[at].sentence, to[next].sentence))
      taken.add((pairs[at] = next));
    if (pairs[at] >= 0) next = pairs[at] + 1;
  }
  return pairs;
}

/** For each word of `from`, the position of the same word in `to`, or -1. */
export function pairWords(from: Sentence, to: Sentence): number[] {
  const [a, b] = [formsOf(from), formsOf(to)];
  if (a.join("\t") === b.join("\t")) return [...a.keys()];
  const pairs = a.map(() => -1);
  const costs = { substitute: (x: string, y: string) => (x === y ? 0 : 3), insert: () => 1, delete: () => 1 };
  for (const [i, j] of editAlignment(a.slice(0, LONGEST_ALIGNED), b.slice(0, LONGEST_ALIGNED), costs))
    if (i >= 0) pairs[i] = j;
  return pairs;
}
