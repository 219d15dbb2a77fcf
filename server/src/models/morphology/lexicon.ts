/**
 * The morph lexicon: a weight for each string as a prefix, stem or suffix. The weights are fitted so that the lexicon
 * uses each morph as often as samples of the affix grammar do, which lets it split words that the grammar never saw.
 */
import { KeyIndex } from "../math/key-index.ts";
import { normalize } from "../math/vectors.ts";
import { partOf, type Run } from "../run.ts";
import { Lattice } from "../sequence/lattice.ts";
import { AffixGrammar } from "./affix-grammar.ts";
import { latticeSegmenter } from "./lattice-segmenter.ts";
import { CATEGORIES, type Segmenter, type WordList } from "./segmenter.ts";
import { countLetters, eachSpelling, LENGTHS, type LetterCounts } from "./spelling-model.ts";
import { LONGEST_MORPH, Substrings } from "./substrings.ts";

export interface Lexicon {
  /** Of the morphs, as `substringKey` gives them. */
  readonly keys: Int32Array;
  /** For each morph and category. */
  readonly counts: Float32Array;
  readonly weights: Float32Array;
  /** For each category, the weight that is shared among all spellings. */
  readonly unseen: readonly number[];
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
/** A chain settles within a few sweeps, each in a different place; several short ones do better than one long one. */
const CHAINS = 3;
const SWEEPS = 4;
const BURN_IN = 2;
const FITTING_ROUNDS = 3;
const FITTING_STEP = 0.8;
const FITTING_PRIOR = 0.05;
/** By category: how many words' worth of weight is kept for morphs that the lexicon lacks. */
const UNSEEN_WORDS = [1, 1000, 1];

export function learnLexicon({ words }: WordList, run: Run): Lexicon {
  const substrings = new Substrings(words);
  const letters = countLetters(substrings.letters);
  const spellings = new Float64Array(substrings.index.size);
  substrings.letters.forEach((word, at) =>
    eachSpelling(letters, word, (start, end, _, chance) => (spellings[substrings.idOf(at, start, end)] = chance)),
  );
  const sampled = sampleCounts(substrings, spellings, partOf(run, 0, 0.85));
  const isUsed = (id: number): boolean => CATEGORIES.some((_, category) => sampled.counts[id * WIDTH + category] > 0);
  const used = Int32Array.from(spellings.keys()).filter(isUsed);
  const allKeys = substrings.index.keys();
  const counts = Float32Array.from(
    { length: used.length * WIDTH },
    (_, at) => sampled.counts[used[Math.floor(at / WIDTH)] * WIDTH + (at % WIDTH)],
  );
  const lexicon = unfitted({ keys: used.map((id) => allKeys[id]), counts, transitions: sampled.transitions, letters });
  fitWeights(lexicon, substrings.letters, partOf(run, 0.85, 1));
  return lexicon;
}

/** The lexicon whose weights are plain relative frequencies. */
export function unfitted(counted: Omit<Lexicon, "weights" | "unseen">): Lexicon {
  const totals = [...UNSEEN_WORDS];
  counted.counts.forEach((count, at) => (totals[at % WIDTH] += count));
  return {
    ...counted,
    weights: counted.counts.map((count, at) => count / totals[at % WIDTH]),
    unseen: UNSEEN_WORDS.map((count, category) => count / totals[category]),
  };
}

/** The mean number of words that use each substring in each category, and the chances of one category after another. */
function sampleCounts(
  substrings: Substrings,
  spellings: Float64Array,
  run: Run,
): Pick<Lexicon, "counts" | "transitions"> {
  const counts = new Float32Array(spellings.length * WIDTH);
  const transitions = WORD_SHAPE.slice();
  const share = 1 / (CHAINS * (SWEEPS - BURN_IN));
  const { letters } = substrings;
  for (let chain = 0; chain < CHAINS; chain++) {
    const grammar = new AffixGrammar(substrings, spellings, run.random);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const order = run.random.permutation(letters.length);
      // Short words first: they are the stems of the long ones.
      if (sweep === 0) order.sort((a, b) => letters[a].length - letters[b].length);
      order.forEach((word, done) => {
        if (done % 1000 === 0) run.report((chain + (sweep + done / order.length) / SWEEPS) / CHAINS);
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
  return { counts, transitions };
}

/** Iterative scaling. With plain relative frequencies, a chain of affixes that one sample left whole would win. */
function fitWeights(lexicon: Lexicon, words: readonly (readonly number[])[], run: Run): void {
  const { keys, counts, weights, transitions } = lexicon;
  const index = new KeyIndex(keys);
  const lattice = new Lattice(WIDTH, transitions);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    run.report(round / FITTING_ROUNDS);
    const expected = new Float32Array(counts.length);
    for (const letters of words) {
      const places: number[] = [];
      lattice.reset(letters.length, LONGEST_MORPH);
      weigh(lattice, lexicon, index, letters, places);
      lattice.forwardBackward();
      for (let at = 0; at < places.length; at += 2)
        for (let category = 0; category < WIDTH; category++)
          expected[places[at] + category] += lattice.marginals[places[at + 1] + category];
    }
    counts.forEach(
      (count, at) => (weights[at] *= ((count + FITTING_PRIOR) / (expected[at] + FITTING_PRIOR)) ** FITTING_STEP),
    );
  }
}

/** For each span that is in the lexicon, `places` gains its place in the lexicon's arrays and then in the lattice's. */
function weigh(
  lattice: Lattice,
  lexicon: Lexicon,
  index: KeyIndex,
  letters: readonly number[],
  places?: number[],
): void {
  const { weights, unseen } = lexicon;
  eachSpelling(lexicon.letters, letters, (start, end, key, spelling) => {
    const [own, at] = [index.idOf(key) * WIDTH, lattice.at(start, end)];
    if (own >= 0) places?.push(own, at);
    for (let category = 0; category < WIDTH; category++) {
      lattice.weights[at + category] =
        (own < 0 ? 0 : weights[own + category]) + unseen[category] * LENGTHS[category][end - start] * spelling;
    }
  });
}

export function lexiconSegmenter(lexicon: Lexicon): LexiconView {
  const index = new KeyIndex(lexicon.keys);
  const lattice = new Lattice(WIDTH, lexicon.transitions);
  return {
    ...latticeSegmenter({ lattice, weigh: (letters) => weigh(lattice, lexicon, index, letters) }),
    countOf(key, category) {
      const id = index.idOf(key);
      return id < 0 ? 0 : lexicon.counts[id * WIDTH + category];
    },
  };
}
