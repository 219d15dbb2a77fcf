/** Features for labels that run in long spans, such as the author, title and date of a reference. */
import { hashText, mix } from "../../corpus/hash.ts";
import { hasCapital } from "../../models/tagging/profiles.ts";
import type { Items } from "../learner.ts";
import type { ReadWord } from "./reader.ts";
import type { Gaps } from "./span-habits.ts";
import type { Decided } from "./tag-model.ts";

const [PLACE, LOOK, IN_CHUNK, LOOK_IN_CHUNK, CHUNK_EDGE, CHUNK_SIZE, EARLIER] = [
  ...["place", "look", "in chunk", "look in chunk"],
  ...["chunk edge", "chunk size", "earlier"],
].map((name) => hashText(name));

const AMOUNT = { place: 1.2, look: 1, inChunk: 0.6, lookInChunk: 0.6, chunkEdge: 0.8, chunkSize: 0.5, earlier: 0.8 };
const PLACES = [4, 10];
const LONGEST_CHUNK = 12;
const LONGEST_NUMBER = 5;

/** Under a third of parts of speech repeat the one before; in fields, most labels do. */
const LEAST_SHARE_OF_REPEATS = 0.6;
const LEAST_PAIRS = 10;

export function labelsRunInSpans(sentences: readonly Decided[]): boolean {
  let [pairs, repeats] = [0, 0];
  for (const tags of sentences) {
    // Someone who tags all the names first has not shown how tags follow one another.
    if (tags.includes(undefined)) continue;
    for (let at = 1; at < tags.length; at++) {
      pairs++;
      if (tags[at] === tags[at - 1]) repeats++;
    }
  }
  return pairs >= LEAST_PAIRS && repeats > LEAST_SHARE_OF_REPEATS * pairs;
}

/** A mark stands for itself; initials, years and page numbers are told by their length. */
function lookOf({ form, word, isMark }: ReadWord): number {
  if (isMark) return word;
  if (/^\p{N}+$/u.test(form)) return Math.min(form.length, LONGEST_NUMBER);
  return hasCapital(form) ? (form.length === 1 ? -1 : -2) : -3;
}

const GAP = hashText("gap");

export function gapsOf(words: readonly ReadWord[]): Gaps {
  const looks = words.map(lookOf);
  return words.map(({ isMark }, at) => {
    const marks = mix(mix(GAP, Number(words[at - 1]?.isMark ?? false)), Number(isMark));
    const before = mix(marks, looks[at - 1] ?? 0);
    const around = mix(before, looks[at]);
    return [marks, before, around, mix(mix(around, looks[at - 2] ?? 0), looks[at + 1] ?? 0)];
  });
}

/** The run of words between marks that holds this one. A mark belongs to the run before it. */
function chunkAround(words: readonly ReadWord[], at: number): [first: number, end: number] {
  const breaks = (position: number): boolean => words[position].isMark && !/^[-'’/&]$/.test(words[position].form);
  const [least, most] = [Math.max(at - LONGEST_CHUNK, 0), Math.min(at + LONGEST_CHUNK, words.length)];
  let first = at;
  while (first > least && breaks(first)) first--;
  while (first > least && !breaks(first - 1)) first--;
  let end = first + 1;
  while (end < most && !breaks(end)) end++;
  return [first, end];
}

export function addSpanFeatures(items: Items, words: readonly ReadWord[], at: number): void {
  const look = (position: number): number => (words[position] ? lookOf(words[position]) : 0);
  for (const parts of PLACES) items.add(mix(PLACE + parts, Math.floor((parts * at) / words.length)), AMOUNT.place);
  for (let offset = -2; offset <= 2; offset++) items.add(mix(LOOK + offset, look(at + offset)), AMOUNT.look);
  const [first, end] = chunkAround(words, at);
  for (let other = first; other < end; other++) {
    items.add(mix(IN_CHUNK, words[other].word), AMOUNT.inChunk / Math.sqrt(end - first));
    items.add(mix(LOOK_IN_CHUNK, look(other)), AMOUNT.lookInChunk / (end - first));
  }
  items.add(mix(CHUNK_SIZE, Math.clz32(end - first)), AMOUNT.chunkSize);
  for (const [edge, position] of [first - 2, first - 1, first, end, end + 1].entries())
    items.add(mix(CHUNK_EDGE + edge, edge === 2 ? words[first].word : look(position)), AMOUNT.chunkEdge);
  const lowerCase = words.slice(Math.max(first - 4 * LONGEST_CHUNK, 0), first).filter((word) => lookOf(word) === -3);
  items.add(mix(EARLIER, Math.min(lowerCase.length, 3)), AMOUNT.earlier);
}
