/** Runs the gappy-phrase model on a text, and reads the phrases off its last colouring. */
import { sentenceCount, typeCounts, type Text } from "../../corpus/text.ts";
import type { Run } from "../run.ts";
import { Colouring, positionsOf } from "./colouring.ts";
import { Sampler } from "./sampler.ts";
import { lend, takeBack } from "./seeds.ts";
import type { Occurrence, Pattern } from "./trie.ts";
import { judge, type Merit } from "./usefulness.ts";

export interface Phrase extends Merit {
  readonly pattern: Pattern;
  readonly occurrences: readonly Occurrence[];
  /** In the whole text: an estimate, where only a part of it was coloured. */
  readonly count: number;
}

/** Each round can join two patterns into one, so the length within easy reach doubles with each. */
const ROUNDS = 4;
const FEWEST_OCCURRENCES = 2;
/** A pattern is credited with its occurrences inside longer ones, if at least this share of all stand alone. */
const LEAST_OWN_SHARE = 0.03;
/** Of a larger text, evenly spaced sentences of about this many words are coloured. */
export const MOST_WORDS = 300_000;

function sampleColouring(text: Text, run: Run): Colouring {
  const colouring = new Colouring(text);
  const sampler = new Sampler(colouring, run.random);
  const sentences = sentenceCount(text);
  const sweep = (nth: number): void => {
    for (let sentence = 0; sentence < sentences; sentence++) {
      if (sentence % 256 === 0) run.report((nth + sentence / sentences) / (2 * ROUNDS));
      sampler.visit(sentence);
    }
  };
  for (let round = 0; round < ROUNDS; round++) {
    const loans = lend(colouring);
    sweep(2 * round);
    takeBack(colouring, loans);
    sweep(2 * round + 1);
  }
  return colouring;
}

/** Evenly spaced sentences of a text, which are all of them unless it is too long, and where each token came from. */
function thinned(text: Text): { readonly kept: Text; readonly origins: Int32Array } {
  const size = Math.min(MOST_WORDS, text.tokens.length);
  const origins = new Int32Array(size);
  const starts = [0];
  let count = 0;
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    if (count * text.tokens.length > size * text.starts[sentence]) continue;
    for (let at = text.starts[sentence]; at < text.starts[sentence + 1] && count < size; at++) origins[count++] = at;
    starts.push(count);
  }
  const tokens = origins.subarray(0, count).map((at) => text.tokens[at]);
  return { kept: { tokens, starts: Int32Array.from(starts), types: text.types }, origins };
}

/** The occurrences of each pattern that the colouring uses often enough, by the pattern's number. */
function occurrencesIn({ text, trie, shapes, patterns, counts }: Colouring): Map<number, Occurrence[]> {
  const found = new Map<number, { own: Occurrence[]; all: Occurrence[] }>();
  const note = (pattern: number, occurrence: Occurrence, isOwn: boolean): void => {
    if (occurrence.length < 2 || counts[pattern] < FEWEST_OCCURRENCES) return;
    let lists = found.get(pattern);
    if (!lists) found.set(pattern, (lists = { own: [], all: [] }));
    if (isOwn) lists.own.push(occurrence);
    // One colour may spell a part in several ways that share words.
    if (!lists.all.at(-1)?.some((at) => occurrence.includes(at))) lists.all.push(occurrence);
  };
  shapes.forEach((shape, first) => {
    if (shape <= 1) return;
    const colour = positionsOf(first, shape);
    const grow = (pattern: number, part: Occurrence, next: number): void => {
      if (pattern < 0) return;
      note(pattern, part, pattern === patterns[first]);
      for (let nth = next; nth < colour.length; nth++) {
        const at = colour[nth];
        grow(trie.find(pattern, text.tokens[at], at > part[part.length - 1] + 1), [...part, at], nth + 1);
      }
    };
    colour.forEach((at, nth) => grow(text.tokens[at], [at], nth + 1));
  });
  return new Map(
    Array.from(found, ([pattern, { own, all }]) => [pattern, own.length >= LEAST_OWN_SHARE * all.length ? all : own]),
  );
}

/** The phrases of a text, the most useful first. */
export function discoverPhrases(text: Text, run: Run): Phrase[] {
  const { kept, origins } = thinned(text);
  const colouring = sampleColouring(kept, run);
  const wordCounts = typeCounts(kept);
  return Array.from(occurrencesIn(colouring), ([id, occurrences]) => ({
    pattern: colouring.trie.patternOf(id),
    occurrences: occurrences.map((words) => words.map((at) => origins[at])),
    count: Math.round((occurrences.length * text.tokens.length) / kept.tokens.length),
    ...judge(occurrences, kept, wordCounts),
  })).sort((a, b) => b.usefulness - a.usefulness);
}
