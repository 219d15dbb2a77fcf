/** What every way of splitting words offers. */
import { mix } from "../../corpus/hash.ts";

export const CATEGORIES = ["prefix", "stem", "suffix"] as const;
export type Category = (typeof CATEGORIES)[number];
export const [PREFIX, STEM, SUFFIX] = [0, 1, 2];

export interface Morph {
  /** As it is written in the form. */
  readonly text: string;
  readonly category: Category;
}

export interface Split {
  /** They concatenate to the form, and at least one is a stem. */
  readonly morphs: readonly Morph[];
  readonly probability: number;
}

/** Answers for any form, seen or not, in any letter case. */
export interface Segmenter {
  /** Best first: at least one, and at most `most`, which is 1 unless given. No two have the same boundaries. */
  splits(form: string, most?: number): Split[];
  /** Entry `i` is the chance of a boundary before grapheme `i`. The first and the last, at the word's ends, are 1. */
  boundaries(form: string): Float32Array;
}

export interface WordList {
  /** Distinct and folded. */
  readonly words: readonly string[];
  readonly counts: ArrayLike<number>;
}

/** Up to so many of the commonest words, in their order. Of equally rare ones it takes an even spread. */
export function commonest({ words, counts }: WordList, most: number): WordList {
  if (words.length <= most) return { words, counts };
  const ranked = [...words.keys()].sort((a, b) => counts[b] - counts[a] || mix(0, a) - mix(0, b));
  const kept = ranked.slice(0, most).sort((a, b) => a - b);
  return { words: kept.map((word) => words[word]), counts: kept.map((word) => counts[word]) };
}
