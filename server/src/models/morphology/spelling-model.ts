/** How likely a morph that is new to the lexicon is to be spelled in some way: its length, times a letter bigram model. */
import { mix } from "../../corpus/hash.ts";
import { LONGEST_MORPH } from "./substrings.ts";
import { addTo } from "./tallies.ts";

/** Counts of letter keys, and of mixed pairs of them. */
export interface LetterCounts {
  readonly total: number;
  readonly singles: ReadonlyMap<number, number>;
  readonly pairs: ReadonlyMap<number, number>;
}

const BIGRAM_SHARE = 0.6;
const MEAN_STEM_LENGTH = 5;
/** Alphabets are taken to have about this many letters until the words show otherwise. */
const PRIOR_LETTERS = 30;

const AFFIX_LENGTHS = Float64Array.from({ length: LONGEST_MORPH + 1 }, (_, length) => 2 ** -length);
/** One more than a Poisson variable. */
const STEM_LENGTHS = new Float64Array(LONGEST_MORPH + 1).fill(Math.exp(1 - MEAN_STEM_LENGTH));
for (let length = 2; length <= LONGEST_MORPH; length++)
  STEM_LENGTHS[length] = (STEM_LENGTHS[length - 1] * (MEAN_STEM_LENGTH - 1)) / (length - 1);

/** The chance of each length, by category. */
export const LENGTHS = [AFFIX_LENGTHS, STEM_LENGTHS, AFFIX_LENGTHS];

export function countLetters(words: readonly (readonly number[])[]): LetterCounts {
  const [singles, pairs] = [new Map<number, number>(), new Map<number, number>()];
  let total = 0;
  for (const letters of words) {
    total += letters.length;
    letters.forEach((letter, at) => {
      addTo(singles, letter);
      if (at > 0) addTo(pairs, mix(letters[at - 1], letter));
    });
  }
  return { total, singles, pairs };
}

/** Visits each substring that could be a morph, with its key and the chance of its letters given their number. */
export function eachSpelling(
  { total, singles, pairs }: LetterCounts,
  letters: readonly number[],
  visit: (start: number, end: number, key: number, chance: number) => void,
): void {
  const alone = letters.map((letter) => ((singles.get(letter) ?? 0) + 1) / (total + PRIOR_LETTERS));
  const following = letters.map((letter, at) => {
    const bigram = (pairs.get(mix(letters[at - 1], letter)) ?? 0) / (singles.get(letters[at - 1]) ?? 1);
    return BIGRAM_SHARE * bigram + (1 - BIGRAM_SHARE) * alone[at];
  });
  for (let start = 0; start < letters.length; start++) {
    const last = Math.min(letters.length, start + LONGEST_MORPH);
    for (let end = start + 1, key = 0, chance = alone[start]; end <= last; chance *= following[end++] ?? 0)
      visit(start, end, (key = mix(key, letters[end - 1])), chance);
  }
}
