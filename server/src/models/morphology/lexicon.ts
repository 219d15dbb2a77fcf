/** The morph lexicon: how many words use each string as a prefix, stem or suffix, averaged over samples of the grammar. */
import { KeyIndex } from "../math/key-index.ts";
import { normalize } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { Lattice } from "../sequence/lattice.ts";
import { AffixGrammar } from "./affix-grammar.ts";
import { latticeSegmenter } from "./lattice-segmenter.ts";
import { CATEGORIES, STEM, type Segmenter, type WordList } from "./segmenter.ts";
import { countLetters, eachSpelling, LENGTHS, type LetterCounts } from "./spelling-model.ts";
import { Substrings } from "./substrings.ts";

export interface Lexicon {
  /** Of the morphs, as `substringKey` gives them. */
  readonly keys: Int32Array;
  /** For each morph and category. */
  readonly counts: Float32Array;
  /** Between categories, laid out for a `Lattice`. */
  readonly transitions: Float64Array;
  readonly letters: LetterCounts;
}

export interface LexiconView extends Segmenter {
  /** About how many words have the morph with this key, in this category. */
  countOf(key: number, category: number): number;
}

const WIDTH = CATEGORIES.length;
/** Rows are the category before and columns the one after: prefix, stem, suffix, and the word's edge. */
// prettier-ignore
const WORD_SHAPE = Float64Array.of(
  1, 1, 0, 0,
  0, 1, 1, 1,
  0, 0, 1, 1,
  1, 1, 0, 0,
);
const CHAINS = 3;
const SWEEPS = 4;
const BURN_IN = 2;
/** How many words' worth of weight is kept for morphs that the lexicon lacks. */
const UNSEEN_AFFIXES = 1;
const UNSEEN_STEMS = 1000;

export function learnLexicon({ words }: WordList, run: Run): Lexicon {
  const substrings = new Substrings(words);
  const letters = countLetters(substrings.letters);
  const spellings = new Float64Array(substrings.index.size);
  substrings.letters.forEach((word, at) =>
    eachSpelling(letters, word, (start, end, _, chance) => (spellings[substrings.idOf(at, start, end)] = chance)),
  );
  const counts = new Float32Array(spellings.length * WIDTH);
  const transitions = WORD_SHAPE.slice();
  const share = 1 / (CHAINS * (SWEEPS - BURN_IN));
  const sizeOf = (word: number): number => substrings.letters[word].length;
  for (let chain = 0; chain < CHAINS; chain++) {
    const grammar = new AffixGrammar(substrings, spellings, run.random);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const order = run.random.permutation(words.length);
      // Short words first: they are the stems of the long ones.
      if (sweep === 0) order.sort((a, b) => sizeOf(a) - sizeOf(b));
      order.forEach((word, done) => {
        if (done % 1000 === 0) run.report((chain + (sweep + done / words.length) / SWEEPS) / CHAINS);
        const morphs = grammar.resample(word, sweep);
        if (sweep < BURN_IN || morphs.length === 0) return;
        let before: number = WIDTH;
        for (const { start, end, state } of morphs) {
          counts[substrings.idOf(word, start, end) * WIDTH + state] += share;
          transitions[before * (WIDTH + 1) + state] += share;
          before = state;
        }
        transitions[before * (WIDTH + 1) + WIDTH] += share;
      });
    }
  }
  for (let row = 0; row < transitions.length; row += WIDTH + 1) normalize(transitions, row, row + WIDTH + 1);
  const isUsed = (id: number): boolean => counts[id * WIDTH] + counts[id * WIDTH + 1] + counts[id * WIDTH + 2] > 0;
  return {
    keys: substrings.index.keys().filter((_, id) => isUsed(id)),
    counts: counts.filter((_, at) => isUsed(Math.floor(at / WIDTH))),
    transitions,
    letters,
  };
}

export function lexiconSegmenter({ keys, counts, transitions, letters: letterCounts }: Lexicon): LexiconView {
  const index = new KeyIndex(keys);
  const unseen = CATEGORIES.map((_, category): number => (category === STEM ? UNSEEN_STEMS : UNSEEN_AFFIXES));
  const totals = [...unseen];
  counts.forEach((count, at) => (totals[at % WIDTH] += count));
  const countAt = (id: number, category: number): number => (id < 0 ? 0 : counts[id * WIDTH + category]);
  const lattice = new Lattice(WIDTH, transitions);
  const weigh = (letters: readonly number[]): void =>
    eachSpelling(letterCounts, letters, (start, end, key, spelling) => {
      const id = index.idOf(key);
      for (let category = 0; category < WIDTH; category++) {
        lattice.weights[lattice.at(start, end, category)] =
          (countAt(id, category) + unseen[category] * LENGTHS[category][end - start] * spelling) / totals[category];
      }
    });
  return { ...latticeSegmenter({ lattice, weigh }), countOf: (key, category) => countAt(index.idOf(key), category) };
}
