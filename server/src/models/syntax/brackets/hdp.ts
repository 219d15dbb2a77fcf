/**
 * The HDP-PCFG for grammar refinement, by mean-field inference: Liang, Petrov, Jordan and Klein (2007), "The Infinite
 * PCFG using Hierarchical Dirichlet Processes". The top-level weights follow a fixed-point update in place of gradient
 * projection, and words are smoothed as in the other methods.
 */
import { digamma } from "../../math/gamma.ts";
import { normalize, sum } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import {
  expectedCounts,
  reestimate,
  treebankCounts,
  UNSEEN,
  weighWord,
  weightsFrom,
  type Estimator,
  type Treebank,
} from "./em.ts";
import { splitting } from "./split-merge.ts";
import { divided, frequencies, type Table } from "./table.ts";

const TRUNCATION = 8;
const STEPS = 60;
const NOISE = 0.9;
/** Of the stick-breaking prior, of the choice of a rule, and of the choice of its children's subcategories. */
const STICK_CONCENTRATION = 1;
const RULE_CONCENTRATION = 0.5;
const CHILD_CONCENTRATION = 10;
/** No weight is quite zero, so every sentence keeps a parse. */
const LEAST_WEIGHT = 1e-12;

/** The posterior mean of truncated stick-breaking weights, given how many tables serve each subcategory. */
function stickWeights(tables: Float64Array): Float64Array {
  let [stick, later] = [1, sum(tables)];
  const weights = tables.map((count) => {
    later -= count;
    const piece = (stick * (1 + count)) / (1 + count + STICK_CONCENTRATION + later);
    stick -= piece;
    return piece;
  });
  normalize(weights);
  return weights;
}

/** Each weight is the exponential of an expected log probability. Every call also updates the top-level weights. */
function meanField(sizes: Int32Array): Estimator {
  let top: Float64Array[] = Array.from(sizes, (size) => new Float64Array(size).fill(1 / size));
  return (rules, counts, weights) => {
    const totals = frequencies(rules, counts);
    const tables = Array.from(sizes, (size) => new Float64Array(size));
    const priorTotals = new Float64Array(sizes.length);
    for (const { parent, count } of rules) if (count > 0) priorTotals[parent] += RULE_CONCENTRATION;
    rules.forEach(({ parent, left, right, word, count }, rule) => {
      const [start, block] = [counts.starts[rule], sizes[left] * sizes[right]];
      if (word !== undefined) return weighWord(rule, totals[parent], counts, weights);
      if (count === 0)
        return void weights.values.fill(UNSEEN / block / (1 + sum(totals[parent])), start, counts.starts[rule + 1]);
      for (let p = 0, at = start; p < sizes[parent]; p++) {
        const uses = sum(counts.values, at, at + block);
        const logOfRule = digamma(uses + RULE_CONCENTRATION) - digamma(totals[parent][p] + priorTotals[parent]);
        const logScale = logOfRule - digamma(uses + CHILD_CONCENTRATION);
        for (let l = 0; l < sizes[left]; l++) {
          for (let r = 0; r < sizes[right]; r++, at++) {
            const prior = CHILD_CONCENTRATION * top[left][l] * top[right][r];
            const expectedLog = digamma(counts.values[at] + prior);
            weights.values[at] = Math.exp(logScale + expectedLog) + LEAST_WEIGHT;
            const served = prior * (expectedLog - digamma(prior));
            tables[left][l] += served;
            tables[right][r] += served;
          }
        }
      }
    });
    top = tables.map(stickWeights);
  };
}

export function inferHdp(treebank: Treebank, run: Run): Table {
  const { rules } = treebank;
  const plain = treebankCounts(treebank);
  const start = divided(rules, plain, splitting(plain.sizes, TRUNCATION), NOISE, run.random);
  const estimate = meanField(start.sizes);
  reestimate(treebank, start, STEPS, run, estimate);
  const counts = expectedCounts(treebank, weightsFrom(rules, start, estimate));
  return weightsFrom(rules, counts, estimate);
}
