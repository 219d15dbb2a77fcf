/** Expectation maximisation on a treebank, in steps over batches of trees (Liang and Klein 2009). */
import type { Run } from "../../run.ts";
import { sum } from "../../math/vectors.ts";
import type { Forest } from "./forest.ts";
import { InsideOutside } from "./inside-outside.ts";
import type { Rule, Rules } from "./rules.ts";
import { emptyTable, frequencies, type Table } from "./table.ts";

export interface Treebank extends Rules {
  readonly forests: readonly Forest[];
}

/** Writes into `weights` what the counts imply. */
export type Estimator = (rules: readonly Rule[], counts: Table, weights: Table) => void;

const BATCHES = 8;
const SMALLEST_BATCH = 300;
const STEP_SIZE = 0.6;
export const NEGLIGIBLE_IN_TRAINING = 2e-3;
/** The count of a rule that no tree uses. */
export const UNSEEN = 1e-4;
/** The share of a subcategory's weights that it takes from the mean of its sisters'. */
const PHRASE_SMOOTHING = 0.03;
const WORD_SMOOTHING = 0.05;
/** Uses of each word that are taken to be spread like those of its tag. */
const WORD_PRIOR = 0.5;

export function treebankCounts({ rules, categories }: Rules): Table {
  const counts = emptyTable(rules, new Int32Array(categories.length).fill(1));
  rules.forEach(({ count }, rule) => (counts.values[rule] = count));
  return counts;
}

/** A lexical rule's weight is P(subcategory | word) / P(subcategory): the lexicon supplies P(word | tag). */
export function weighWord(rule: number, shares: Float64Array, counts: Table, weights: Table): void {
  const start = counts.starts[rule];
  const [ofTag, ofWord] = [sum(shares), sum(counts.values, start, start + shares.length)];
  for (let p = 0; p < shares.length; p++) {
    const ratio = ((counts.values[start + p] * ofTag) / (shares[p] + UNSEEN) + WORD_PRIOR) / (ofWord + WORD_PRIOR);
    weights.values[start + p] = (1 - WORD_SMOOTHING) * ratio + WORD_SMOOTHING;
  }
}

/** Relative frequencies, with the subcategories of a symbol drawn towards each other. */
const smoothedFrequencies: Estimator = (rules, counts, weights) => {
  const { sizes, starts, values } = weights;
  const totals = frequencies(rules, counts);
  const ruleCounts = new Int32Array(sizes.length);
  for (const { parent } of rules) ruleCounts[parent]++;
  const scales = totals.map((ofSymbol, symbol) => ofSymbol.map((total) => 1 / (total + UNSEEN * ruleCounts[symbol])));
  const means = new Float64Array(Math.max(...sizes) ** 2);
  rules.forEach(({ parent, word }, rule) => {
    if (word !== undefined) return weighWord(rule, totals[parent], counts, weights);
    const [size, scale, from] = [sizes[parent], scales[parent], counts.values];
    const block = (starts[rule + 1] - starts[rule]) / size;
    const [floor, share] = [UNSEEN / block, PHRASE_SMOOTHING / size];
    means.fill(0, 0, block);
    for (let p = 0, at = starts[rule]; p < size; p++)
      for (let cell = 0; cell < block; cell++, at++) means[cell] += values[at] = (from[at] + floor) * scale[p];
    for (let p = 0, at = starts[rule]; p < size; p++)
      for (let cell = 0; cell < block; cell++, at++)
        values[at] = (1 - PHRASE_SMOOTHING) * values[at] + share * means[cell];
  });
};

export function weightsFrom(rules: readonly Rule[], counts: Table, estimate = smoothedFrequencies): Table {
  const weights = emptyTable(rules, counts.sizes);
  estimate(rules, counts, weights);
  return weights;
}

/** Improves `counts` in place. */
export function reestimate(
  { rules, forests }: Treebank,
  counts: Table,
  steps: number,
  run: Run,
  estimate = smoothedFrequencies,
): void {
  const batchSize = Math.min(forests.length, Math.max(SMALLEST_BATCH, Math.ceil(forests.length / BATCHES)));
  const stepSize = Math.max(STEP_SIZE, batchSize / forests.length);
  const gain = (stepSize * forests.length) / batchSize;
  const order = run.random.permutation(forests.length);
  const [weights, found] = [emptyTable(rules, counts.sizes), new Float64Array(counts.values.length)];
  const scorer = new InsideOutside(NEGLIGIBLE_IN_TRAINING);
  const { values } = counts;
  for (let step = 0; step < steps; step++) {
    estimate(rules, counts, weights);
    for (let at = step * batchSize; at < (step + 1) * batchSize; at++)
      scorer.run(forests[order[at % order.length]], weights, found);
    for (let at = 0; at < values.length; at++) values[at] = (1 - stepSize) * values[at] + gain * found[at];
    found.fill(0);
    run.report((step + 1) / steps);
  }
}

/** One step over all the trees, which gives the rare rules their due. */
export function expectedCounts({ rules, forests }: Treebank, weights: Table): Table {
  const [counts, scorer] = [emptyTable(rules, weights.sizes), new InsideOutside(NEGLIGIBLE_IN_TRAINING)];
  for (const forest of forests) scorer.run(forest, weights, counts.values);
  return counts;
}
