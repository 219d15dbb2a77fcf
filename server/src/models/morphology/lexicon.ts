/** The morph lexicon: how many words use each string as a prefix, stem or suffix, averaged over samples of the grammar. */
import { KeyIndex } from "../math/key-index.ts";
import { normalize } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { AffixGrammar } from "./affix-grammar.ts";
import { latticeSegmenter, WORD_SHAPE } from "./lattice-segmenter.ts";
import { CATEGORIES, STEM, type Segmenter, type WordList } from "./segmenter.ts";
import { countLetters, eachSpelling, LENGTHS, type LetterCounts } from "./spelling-model.ts";
import { letterKeys, Substrings } from "./substrings.ts";

export interface Lexicon {
  /** Of the morphs, as `substringKey` gives them. */
  readonly keys: Int32Array;
  /** For each morph and category. */
  readonly counts: Float32Array;
  /** Between categories, laid out for a `Lattice`. */
  readonly transitions: Float64Array;
  readonly letters: LetterCounts;
}

const WIDTH = CATEGORIES.length;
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

export function lexiconSegmenter({ keys, counts, transitions, letters: letterCounts }: Lexicon): Segmenter {
  const index = new KeyIndex(keys);
  const unseen = CATEGORIES.map((_, category): number => (category === STEM ? UNSEEN_STEMS : UNSEEN_AFFIXES));
  const totals = [...unseen];
  counts.forEach((count, at) => (totals[at % WIDTH] += count));
  return latticeSegmenter(transitions, (lattice, letters) =>
    eachSpelling(letterCounts, letterKeys(letters), (start, end, key, spelling) => {
      const id = index.idOf(key);
      for (let category = 0; category < WIDTH; category++) {
        const count = id < 0 ? 0 : counts[id * WIDTH + category];
        lattice.weights[lattice.at(start, end, category)] =
          (count + unseen[category] * LENGTHS[category][end - start] * spelling) / totals[category];
      }
    }),
  );
}
