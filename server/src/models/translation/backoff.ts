/**
 * The default aligner. It starts from the agreement aligner's links and keeps its two HMMs, but aligns each sentence
 * from the links of all the others, so that a rare word cannot explain itself. A word's translations back off to its
 * stem's, its first letters' and its spelling, and are weighed by what kind of word its ending and neighbours suggest.
 */
import type { Text } from "../../corpus/text.ts";
import { partOf, type Run } from "../run.ts";
import { trainAgreement, type Agreement } from "./agreement.ts";
import { LONGEST_SENTENCE, respelled, roundsFor, type Bitext, type Grid, type Guidance } from "./bitext.ts";
import type { Directions } from "./direction.ts";
import { NEGLIGIBLE } from "./lattice.ts";
import { pairLikeness } from "./likeness.ts";
import { Affinity, Level, type Totals } from "./link-counts.ts";
import { indexPairs, listedPairs, type Pairs } from "./pairs.ts";
import { learnTransliteration } from "./transliteration.ts";
import { cut, neighbours, shapes, stemOf } from "./word-shapes.ts";

const CELLS = 8e6;
const MOST_ROUNDS = 6;
const START_LETTERS = 3;
const WORD_LETTERS = 24;
const ENDING_LETTERS = 2;
const START_CONCENTRATION = 15;
const CONCENTRATION = 8;
const NULL_WEIGHT = 0.5;
const LEAST_LIKENESS = 0.3;
/** How many times likelier than chance a link is between words or stems that are spelled the same, or listed. */
const SAME_WORD_LIFT = 500;
const SAME_STEM_LIFT = 100;
const DICTIONARY_LIFT = 500;
/** The first aligner errs differently, so it keeps a say in the result. */
const FIRST_ALIGNER_SHARE = 0.25;

function spellingLifts(pairs: Pairs, spellings: readonly string[], lift: number): Float32Array {
  return pairLikeness(pairs, spellings).map((alike) => (alike > LEAST_LIKENESS ? lift * alike ** 4 : 0));
}

function affinitiesOf({ source, target }: Bitext, { targetTags }: Guidance): Affinity[] {
  const shaped = shapes(source);
  if (!targetTags) return [new Affinity(shaped, shapes(target))];
  const tagCount = targetTags.reduce((most, tag) => Math.max(most, tag + 1), 0);
  const tags: Text = { ...target, tokens: Int32Array.from(targetTags), types: Array<string>(tagCount).fill("") };
  const endings = respelled(source, (word) => cut(word, -ENDING_LETTERS));
  return [endings, shaped, neighbours(shaped, -1), neighbours(shaped, 1)].map((traits) => new Affinity(traits, tags));
}

/** A word that is seldom linked elsewhere is readier to go without a link here. */
function fillNulls(nulls: Float64Array, { tokens, counts, links }: Totals, first: number, length: number): void {
  for (let at = 0; at < length; at++) {
    const type = tokens[first + at];
    nulls[at] = (NULL_WEIGHT * (Math.max(0, counts[type] - 1 - links[type]) + 0.6)) / (counts[type] + 1);
  }
}

class BackoffModel {
  private readonly directions: Directions;
  private readonly posteriors: Float32Array;
  private readonly stems: Level;
  private readonly words: Level;
  private readonly levels: readonly Level[];
  private readonly affinities: readonly Affinity[];
  private readonly stemLifts: Float32Array;
  private readonly wordLifts: Float32Array;
  /** For each cell, the product of the two directions' posteriors: what is counted. */
  private readonly agreed: Float32Array;
  private readonly factors = new Float64Array(LONGEST_SENTENCE ** 2);

  constructor(
    bitext: Bitext,
    guidance: Guidance,
    { posteriors, pairs, directions }: Agreement,
    transliterate: (word: string) => string,
  ) {
    const levelOf = (spell: (word: string) => string, concentration: number): Level =>
      new Level(indexPairs(bitext, respelled(bitext.source, spell), respelled(bitext.target, spell)), concentration);
    this.stems = new Level(pairs, CONCENTRATION);
    this.words = levelOf((word) => cut(word, WORD_LETTERS), CONCENTRATION);
    this.levels = [levelOf((word) => cut(word, START_LETTERS), START_CONCENTRATION), this.stems, this.words];
    const [stems, words] = [this.stems.pairs, this.words.pairs];
    this.stemLifts = spellingLifts(stems, stems.source.types.map(transliterate), SAME_STEM_LIFT);
    this.wordLifts = spellingLifts(words, words.source.types.map(transliterate), SAME_WORD_LIFT);
    for (const pair of listedPairs(stems, guidance.dictionary, stemOf)) this.stemLifts[pair] = DICTIONARY_LIFT;
    this.affinities = affinitiesOf(bitext, guidance);
    this.directions = directions;
    this.posteriors = posteriors;
    this.agreed = new Float32Array(posteriors.length);
    for (let cell = 0; cell < posteriors.length; cell++)
      if (posteriors[cell] > 0.1) this.agreed[cell] = posteriors[cell] ** 2;
    for (const grid of bitext.grids) this.count(grid, 1);
  }

  /** Aligns one sentence pair anew, and returns its log-likelihood ratio to unrelated words. */
  realign(grid: Grid, isLast: boolean): number {
    const { firstCell, rows, columns } = grid;
    const { agreed, posteriors } = this;
    this.count(grid, -1);
    this.weigh(grid);
    const logLikelihood = this.directions.infer(grid, "jumps");
    const forward = this.directions.forward.lattice.weights;
    const reverse = this.directions.reverse.lattice.weights;
    for (let i = 0, cell = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++, cell++) {
        const product = forward[cell] * reverse[j * rows + i];
        agreed[firstCell + cell] = product > NEGLIGIBLE ? product : 0;
        if (!isLast) continue;
        const mean = (forward[cell] + reverse[j * rows + i]) / 2;
        posteriors[firstCell + cell] = mean + FIRST_ALIGNER_SHARE * (posteriors[firstCell + cell] - mean);
      }
    }
    this.count(grid, 1);
    return logLikelihood;
  }

  private count({ firstCell, firstSource, firstTarget, rows, columns }: Grid, sign: 1 | -1): void {
    const { agreed, levels, affinities } = this;
    for (let i = 0, cell = firstCell; i < rows; i++) {
      for (let j = 0; j < columns; j++, cell++) {
        if (agreed[cell] === 0) continue;
        for (const level of levels) level.add(cell, firstSource + i, firstTarget + j, sign * agreed[cell]);
        for (const affinity of affinities) affinity.add(firstSource + i, firstTarget + j, sign * agreed[cell]);
      }
    }
  }

  private weigh(grid: Grid): void {
    const { firstCell, firstSource, firstTarget, rows, columns } = grid;
    const { stems, stemLifts, wordLifts, factors } = this;
    const { weights: forward, nulls: sourceNulls } = this.directions.forward.lattice;
    const { weights: reverse, nulls: targetNulls } = this.directions.reverse.lattice;
    const stemOfCell = stems.pairs.ofCell;
    const wordOfCell = this.words.pairs.ofCell;
    factors.fill(1, 0, rows * columns);
    for (const affinity of this.affinities) affinity.multiply(grid, factors);
    for (let cell = 0; cell < rows * columns; cell++)
      forward[cell] = 1 + stemLifts[stemOfCell[firstCell + cell]] + wordLifts[wordOfCell[firstCell + cell]];
    for (let i = 0, cell = 0; i < rows; i++)
      for (let j = 0; j < columns; j++, cell++) reverse[j * rows + i] = forward[cell];
    for (const level of this.levels) level.refine(grid, forward, reverse);
    for (let i = 0, cell = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++, cell++) {
        // The affinities overlap with one another and with the words' own counts, so each has half a vote.
        const factor = Math.sqrt(factors[cell]);
        forward[cell] *= factor;
        reverse[j * rows + i] *= factor;
      }
    }
    fillNulls(sourceNulls, stems.source, firstSource, rows);
    fillNulls(targetNulls, stems.target, firstTarget, columns);
  }
}

export function alignByBackoff(bitext: Bitext, guidance: Guidance, run: Run): Float32Array {
  const first = trainAgreement(bitext, guidance, partOf(run, 0, 0.4));
  const model = new BackoffModel(
    bitext,
    guidance,
    first,
    learnTransliteration(bitext, first.posteriors, partOf(run, 0.4, 0.4)),
  );
  const rounds = roundsFor(bitext, CELLS, 1, MOST_ROUNDS);
  for (let round = 1; round <= rounds; round++) {
    first.directions.updateJumps();
    let logLikelihood = 0;
    for (const grid of bitext.grids) logLikelihood += model.realign(grid, round === rounds);
    run.report(0.4 + (0.6 * round) / rounds, logLikelihood);
  }
  return first.posteriors;
}
