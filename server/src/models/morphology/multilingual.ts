/**
 * Snyder and Barzilay (2008), "Unsupervised Multilingual Learning for Morphological Segmentation". A parallel phrase is
 * made of stray morphemes, from a Dirichlet process for each language, and abstract morphemes, which are pairs from a
 * third. Their numbers are Poisson; their order and their fusion into words are uniform. The sampler draws one word's
 * morphemes and their partners together, given the other language's.
 */
import { mix } from "../../corpus/hash.ts";
import { Vocabulary } from "../../corpus/text.ts";
import type { Random } from "../math/random.ts";
import { Restaurant } from "../math/restaurant.ts";
import type { Run } from "../run.ts";
import { Lattice } from "../sequence/lattice.ts";
import { aroundLongest, latticeSegmenter } from "./lattice-segmenter.ts";
import type { ParallelPhrase } from "./parallel-phrases.ts";
import { SUFFIX, type Segmenter, type WordList } from "./segmenter.ts";
import { soundDistance, soundsOf, type Sound } from "./sounds.ts";
import { countLetters, eachSpelling, LENGTHS, type LetterCounts } from "./spelling-model.ts";
import { lettersOf, LONGEST_MORPH } from "./substrings.ts";
import { addTo } from "./tallies.ts";

/** The source language's morphemes, stray or not. */
export interface Morphemes {
  readonly counts: ReadonlyMap<number, number>;
  readonly letters: LetterCounts;
}

interface Morpheme {
  readonly key: number;
  /** Its chance under the base distribution. */
  readonly base: number;
  readonly sounds: readonly Sound[];
  partner?: Morpheme;
}

interface Word {
  readonly letters: readonly number[];
  readonly sounds: readonly Sound[];
  morphemes: readonly Morpheme[];
}

const SWEEPS = 8;
const BURN_IN = SWEEPS / 2;
const STRAY_CONCENTRATION = 1000;
const ABSTRACT_CONCENTRATION = 3000;
const POISSON_MEAN = 1;
/** The share of the base distribution of pairs that goes to those that sound alike, and its fall with each edit. */
const ALIKE_SHARE = 0.2;
const EDIT_WEIGHT = 0.02;
/** The share of new pairs that join two known strays. If pairs must be spelled afresh, affixes never pair up. */
const KNOWN_SHARE = 0.5;
/** Morphemes are not told apart by category, and their length is geometric. */
const LENGTH = LENGTHS[SUFFIX];

class Sampler {
  private readonly strays = [0, 1].map(() => new Restaurant(STRAY_CONCENTRATION));
  private readonly pairs = new Restaurant(ABSTRACT_CONCENTRATION);
  private readonly lattice = new Lattice();

  constructor(
    private readonly letters: readonly LetterCounts[],
    private readonly random: Random,
  ) {}

  /** `others` are the morphemes of the phrase's other side, and `beside` counts those of this side's other words. */
  resample(word: Word, side: number, others: readonly Morpheme[], beside: number): void {
    const partners = word.morphemes.map(({ partner }) => partner);
    for (const morpheme of word.morphemes) this.remove(morpheme, side);
    const free = others.filter(({ partner }) => !partner);
    for (const other of free) this.strays[1 - side].remove(other.key, this.random);
    const proposed = this.propose(word, side, free, beside);
    const taken = proposed.flatMap(({ partner }) => partner ?? []);
    // The proposal lets two morphemes take one partner, and makes the cost of ordering the same for each morpheme.
    const odds = orderingError(beside, proposed.length) / orderingError(beside, word.morphemes.length);
    if (new Set(taken).size === taken.length && this.random.uniform() < odds) word.morphemes = proposed;
    else if (word.morphemes.length === 0) word.morphemes = proposed.map((one) => ({ ...one, partner: undefined }));
    else word.morphemes.forEach((morpheme, at) => (morpheme.partner = partners[at]));
    for (const morpheme of word.morphemes) this.add(morpheme, side);
    for (const other of free) if (!other.partner) this.add(other, 1 - side);
  }

  private add(morpheme: Morpheme, side: number): void {
    const { key, base, partner } = morpheme;
    if (partner) {
      partner.partner = morpheme;
      this.pairs.add(pairKey(side, key, partner.key), base * partner.base, this.random);
    } else this.strays[side].add(key, base, this.random);
  }

  /** Its partner, if any, becomes a stray. */
  private remove({ key, partner }: Morpheme, side: number): void {
    if (partner) {
      this.pairs.remove(pairKey(side, key, partner.key), this.random);
      partner.partner = undefined;
      this.add(partner, 1 - side);
    } else this.strays[side].remove(key, this.random);
  }

  private propose({ letters, sounds }: Word, side: number, free: readonly Morpheme[], beside: number): Morpheme[] {
    const { lattice } = this;
    const asStrays = free.map(({ key, base }) => this.strays[1 - side].probability(key, base));
    const options = new Float64Array(free.length + 1);
    /** Fills `options` with the weight of taking each free partner, and last of taking none; returns their sum. */
    const weigh = (start: number, end: number, key: number, base: number): number => {
      const asStray = this.strays[side].probability(key, base);
      let total = (options[free.length] = POISSON_MEAN * asStray);
      for (let at = 0; at < free.length; at++) {
        const spelled = basePair(sounds, start, end, base, free[at]);
        const pairBase = KNOWN_SHARE * asStray * asStrays[at] + (1 - KNOWN_SHARE) * spelled;
        total += options[at] = this.pairs.probability(pairKey(side, key, free[at].key), pairBase) / asStrays[at];
      }
      return total;
    };
    lattice.reset(letters.length, LONGEST_MORPH);
    const [keys, bases] = [new Int32Array(lattice.size), new Float64Array(lattice.size)];
    eachSpelling(this.letters[side], letters, (start, end, key, spelling) => {
      const at = lattice.at(start, end);
      const weight = weigh(start, end, (keys[at] = key), (bases[at] = spelling * LENGTH[end - start]));
      // Each morpheme halves the chance of the fusion into words, and adds a factor to the number of orders.
      lattice.weights[at] = weight / 2 / (beside + 2);
    });
    return lattice.sample(this.random).map(({ start, end }) => {
      const [key, base] = [keys[lattice.at(start, end)], bases[lattice.at(start, end)]];
      weigh(start, end, key, base);
      return { key, base, sounds: sounds.slice(start, end), partner: free[this.random.pick(options)] };
    });
  }
}

function pairKey(side: number, own: number, other: number): number {
  return side === 0 ? mix(own, other) : mix(other, own);
}

/** The true chance of an order of the side's morphemes, over what the proposal gave it. */
function orderingError(beside: number, morphemes: number): number {
  let error = 1;
  for (let added = 1; added <= morphemes; added++) error *= (beside + 2) / (beside + added);
  return error;
}

/** Two independent spellings, or one spelling and a few edits. Only pairs that begin alike are compared. */
function basePair(sounds: readonly Sound[], start: number, end: number, base: number, other: Morpheme): number {
  const apart = (1 - ALIKE_SHARE) * base * other.base;
  if (Math.abs(end - start - other.sounds.length) > 1 || sounds[start].kind !== other.sounds[0].kind) return apart;
  const distance = soundDistance(sounds.slice(start, end), other.sounds);
  return apart + ALIKE_SHARE * Math.sqrt(base * other.base) * EDIT_WEIGHT ** distance;
}

/** Listed words that are in no phrase stand alone; so with no phrases, this is the paper's monolingual baseline. */
export function learnMorphemes(list: WordList, parallel: readonly ParallelPhrase[], run: Run): Morphemes {
  const translated = new Set(parallel.flatMap(([source]) => source));
  const alone = list.words.filter((word) => !translated.has(word)).map((word): ParallelPhrase => [[word], []]);
  const phrases = [...parallel, ...alone];
  const types = [0, 1].map((side) => new Vocabulary(phrases.flatMap((phrase) => phrase[side])));
  const letters = types.map(({ items }) => lettersOf(items));
  const sounds = types.map(({ items }) => items.map(soundsOf));
  const state = phrases.map((phrase) =>
    phrase.map((words, side) =>
      words
        .map((word) => types[side].idOf(word))
        .map((type): Word => ({ letters: letters[side][type], sounds: sounds[side][type], morphemes: [] })),
    ),
  );
  const letterCounts = letters.map(countLetters);
  const sampler = new Sampler(letterCounts, run.random);
  const counts = new Map<number, number>();
  const morphemesOf = (words: readonly Word[]): Morpheme[] => words.flatMap(({ morphemes }) => morphemes);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    run.random.shuffle(state).forEach((sides, done) => {
      if (done % 500 === 0) run.report((sweep + done / state.length) / SWEEPS);
      sides.forEach((words, side) => {
        for (const word of words)
          sampler.resample(word, side, morphemesOf(sides[1 - side]), morphemesOf(words).length - word.morphemes.length);
      });
      if (sweep >= BURN_IN) for (const { key } of morphemesOf(sides[0])) addTo(counts, key, 1 / (SWEEPS - BURN_IN));
    });
  }
  return { counts, letters: letterCounts[0] };
}

/** Splits a word with no translation, by how often each morpheme was used. */
export function morphemeSegmenter({ counts, letters: letterCounts }: Morphemes): Segmenter {
  const total = [...counts.values()].reduce((sum, count) => sum + count, STRAY_CONCENTRATION);
  const lattice = new Lattice();
  const weigh = (letters: readonly number[]): void =>
    eachSpelling(letterCounts, letters, (start, end, key, spelling) => {
      const count = (counts.get(key) ?? 0) + STRAY_CONCENTRATION * spelling * LENGTH[end - start];
      lattice.weights[lattice.at(start, end)] = count / total / 2;
    });
  return latticeSegmenter({ lattice, weigh, categorize: aroundLongest });
}
