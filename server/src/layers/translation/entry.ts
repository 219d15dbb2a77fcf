/** The small dictionary entry that a hover shows. */
import { chance } from "../../corpus/percent.ts";
import { firstReached } from "../../corpus/sorted.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Text } from "../../corpus/text.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import type { Lexicon, Sense } from "../../models/translation/lexicon.ts";
import { likelyTargets } from "../../models/translation/links.ts";
import type { RichText } from "../layer.ts";

/** A lexicon with the tokens of its two sides as they are written. */
export interface Reading {
  readonly lexicon: Lexicon;
  readonly ownForms: Text;
  readonly otherForms: Text;
  /** The sentence under the cursor, which is no example of itself. */
  readonly sentence: number;
  readonly segmenter?: Segmenter;
}

const MOST_SENSES = 5;
const LEAST_SENSE = 0.03;
const MOST_EXAMPLES = 2;
const WORDS_AROUND = 5;
const SHORTEST_STEM = 3;

function listed(senses: readonly Sense[]): RichText {
  return senses
    .filter(({ probability }, rank) => rank === 0 || probability >= LEAST_SENSE)
    .slice(0, MOST_SENSES)
    .flatMap(({ translation, probability }, rank) => [
      rank > 0 ? ", " : "",
      { marked: translation },
      ` ${chance(probability)}`,
    ]);
}

function sentenceOf({ starts }: Text, token: number): number {
  return firstReached(starts, (start) => start > token) - 1;
}

/** The words around some tokens of a sentence, with those tokens marked. */
function excerpt({ tokens, types, starts }: Text, sentence: number, marked: readonly number[]): RichText {
  const from = Math.max(starts[sentence], marked[0] - WORDS_AROUND);
  const to = Math.min(starts[sentence + 1], marked[marked.length - 1] + WORDS_AROUND + 1);
  const words = Array.from(tokens.subarray(from, to), (type, at) => [
    at > 0 ? " " : "",
    marked.includes(from + at) ? { marked: types[type] } : types[type],
  ]);
  return [from > starts[sentence] ? "… " : "", ...words.flat(), to < starts[sentence + 1] ? " …" : ""];
}

/** Other sentences that have the word, one for each of its first senses before a second for any. */
function examples(
  { lexicon, ownForms, otherForms, sentence }: Reading,
  word: string,
  senses: readonly Sense[],
): RichText[] {
  const candidates = [
    ...senses.slice(0, MOST_EXAMPLES).map(({ example }) => example),
    ...lexicon.tokensOf(word).subarray(0, 20),
  ];
  const used = new Set([sentence]);
  const lines: RichText[] = [];
  for (const token of candidates) {
    const [index, linked] = [sentenceOf(ownForms, token), likelyTargets(lexicon.links, token)];
    if (used.has(index) || linked.length === 0) continue;
    lines.push([...excerpt(ownForms, index, [token]), " — ", ...excerpt(otherForms, index, linked)]);
    if (used.add(index).size > MOST_EXAMPLES) break;
  }
  return lines;
}

function throughStem({ lexicon, segmenter }: Reading, word: string): RichText[] {
  const stems = segmenter?.splits(word)[0].morphs.filter(({ category }) => category === "stem") ?? [];
  return stems.flatMap(({ text: stem }) => {
    const relatives = stem.length < SHORTEST_STEM ? [] : lexicon.relativesOf(stem).filter((other) => other !== word);
    const senses = lexicon.senses(...relatives);
    if (senses.length === 0) return [];
    return [[`by its stem ${stem} (as in ${relatives.slice(0, 3).join(", ")}): `, ...listed(senses)]];
  });
}

export function entryLines(reading: Reading, form: string): RichText[] {
  const word = fold(form);
  const senses = reading.lexicon.senses(word);
  const seen = reading.lexicon.tokensOf(word).length;
  return [
    ...(senses.length > 0 ? [[...listed(senses), seen === 1 ? " (linked once)" : ` (linked ${seen} times)`]] : []),
    ...(seen <= 1 ? throughStem(reading, word) : []),
    ...examples(reading, word, senses),
  ];
}
