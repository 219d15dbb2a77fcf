/** What every way of splitting words offers. */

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
