/** Turns any way of weighing a word's spans as prefix, stem and suffix into a `Segmenter`. */
import { graphemes } from "../../corpus/spelling.ts";
import { Lattice } from "../sequence/lattice.ts";
import { CATEGORIES, type Segmenter, type Split } from "./segmenter.ts";
import { LONGEST_MORPH, LONGEST_WORD } from "./substrings.ts";

/** Sets the weights of a lattice that has been reset for these letters. */
export type SpanWeigher = (lattice: Lattice, letters: readonly string[]) => void;

/** Rows are the state before and columns the state after: prefix, stem, suffix, and the word's edge. */
// prettier-ignore
export const WORD_SHAPE = Float64Array.of(
  1, 1, 0, 0,
  0, 1, 1, 1,
  0, 0, 1, 1,
  1, 1, 0, 0,
);

/** Several paths may differ only in their categories. */
const PATHS_FOR_EACH_SPLIT = 3;

export function latticeSegmenter(transitions: Float64Array, weigh: SpanWeigher): Segmenter {
  const lattice = new Lattice(CATEGORIES.length, transitions);
  /** Returns the log of the total weight, or minus infinity for a word that is left whole. */
  const load = (letters: readonly string[]): number => {
    if (letters.length < 2 || letters.length > LONGEST_WORD) return -Infinity;
    lattice.reset(letters.length, LONGEST_MORPH);
    weigh(lattice, letters);
    return lattice.forwardBackward();
  };
  return {
    splits(form, most = 1) {
      const letters = graphemes(form);
      const logTotal = load(letters);
      if (logTotal === -Infinity) return [{ morphs: [{ text: form, category: "stem" }], probability: 1 }];
      const byBoundaries = new Map<string, Split>();
      for (const { spans, logWeight } of lattice.best(most * PATHS_FOR_EACH_SPLIT)) {
        const key = spans.map(({ end }) => end).join();
        const better = byBoundaries.get(key);
        byBoundaries.set(key, {
          morphs:
            better?.morphs ??
            spans.map(({ start, end, state }) => ({
              text: letters.slice(start, end).join(""),
              category: CATEGORIES[state],
            })),
          probability: (better?.probability ?? 0) + Math.exp(logWeight - logTotal),
        });
      }
      return [...byBoundaries.values()].sort((a, b) => b.probability - a.probability).slice(0, most);
    },
    boundaries(form) {
      const letters = graphemes(form);
      const chances = new Float32Array(letters.length + 1);
      if (load(letters) > -Infinity) {
        const perEnd = lattice.size / letters.length;
        for (let at = 0; at < lattice.size; at++) chances[1 + Math.floor(at / perEnd)] += lattice.marginals[at];
      }
      chances[0] = chances[letters.length] = 1;
      return chances;
    },
  };
}
