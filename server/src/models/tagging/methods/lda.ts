/**
 * Toutanova and Johnson (2008), "A Bayesian LDA-based model for semi-supervised part-of-speech tagging". A word type
 * draws an ambiguity class, which gives its spelling and the support of its distribution over tags; each of its tokens
 * draws a tag, and the tag draws the four words around the token. Inference is variational. The model of ambiguity
 * classes is fitted to the dictionary once, and all words that occur once are the same context.
 */
import { typeCounts, Vocabulary, type Text } from "../../../corpus/text.ts";
import { digamma, logGamma } from "../../math/gamma.ts";
import {
  countPairs,
  multiply,
  multiplyTransposed,
  sparseMatrix,
  type Entry,
  type SparseMatrix,
} from "../../math/sparse.ts";
import { normalize, softmax } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { ambiguityClasses, type AmbiguityClass } from "./ambiguity-classes.ts";
import { neighbours } from "./contexts.ts";
import { STARTING_NOISE } from "./hmm.ts";
import { shapeOf } from "./spelling.ts";
import { columnSums } from "./tables.ts";
import type { TagDictionary, Tagging } from "./tagging.ts";

const OFFSETS = [-2, -1, 1, 2];
const TAG_PRIOR = 1;
const CONTEXT_PRIOR = 0.3;
const ITERATIONS = 8;
const INNER_ITERATIONS = 3;

/** A row for each token, and a block of columns for each offset. */
function contextsOf(text: Text): SparseMatrix {
  const counts = typeCounts(text);
  const names = new Vocabulary(["edge"]);
  const contextOf = text.types.map((word, type) => names.add(counts[type] > 1 ? `word ${word}` : shapeOf(word)));
  const around = OFFSETS.map((offset) => neighbours(text, offset));
  const rows = function* (): Iterable<Entry[]> {
    for (let token = 0; token < text.tokens.length; token++)
      yield around.map((types, place) => [place * names.size + (contextOf[types[token]] ?? 0), 1]);
  };
  return { ...sparseMatrix(rows()), columnCount: OFFSETS.length * names.size };
}

/** For each token and tag, the exponent of the expected log probability of its context, scaled for each token. */
function contextWeights(contexts: SparseMatrix, posteriors: Float64Array, width: number): Float64Array {
  const table = multiplyTransposed(contexts, posteriors, width);
  const blockSize = contexts.columnCount / OFFSETS.length;
  const totals = columnSums(posteriors, width).map((count) => digamma(count + CONTEXT_PRIOR * blockSize));
  for (let at = 0; at < table.length; at++) table[at] = digamma(table[at] + CONTEXT_PRIOR) - totals[at % width];
  const weights = multiply(contexts, table, width);
  for (let row = 0; row < weights.length; row += width) softmax(weights, row, row + width);
  return weights;
}

/** One word type's posterior, given one ambiguity class. */
interface Fit {
  /** For each label of the class, exp E[log θ]. */
  readonly preferences: Float64Array;
  /** The variational bound on the log probability of the type's contexts. */
  readonly bound: number;
}

function fitWord(tokens: Int32Array, labels: readonly number[], weights: Float64Array, width: number): Fit {
  const size = labels.length;
  const [preferences, counts] = [new Float64Array(size).fill(1), new Float64Array(size)];
  const total = size * TAG_PRIOR + tokens.length;
  for (let iteration = size === 1 ? INNER_ITERATIONS : 0; ; iteration++) {
    let bound = logGamma(size * TAG_PRIOR) - logGamma(total);
    counts.fill(0);
    for (const token of tokens) {
      let likelihood = 0;
      for (let k = 0; k < size; k++) likelihood += preferences[k] * weights[token * width + labels[k]];
      for (let k = 0; k < size; k++) counts[k] += (preferences[k] * weights[token * width + labels[k]]) / likelihood;
      bound += Math.log(likelihood);
    }
    if (iteration === INNER_ITERATIONS) {
      for (let k = 0; k < size; k++)
        bound += logGamma(TAG_PRIOR + counts[k]) - logGamma(TAG_PRIOR) - counts[k] * Math.log(preferences[k]);
      return { preferences, bound };
    }
    for (let k = 0; k < size; k++) preferences[k] = Math.exp(digamma(TAG_PRIOR + counts[k]) - digamma(total));
  }
}

/** Adds the posteriors of one type's tokens, averaged over its ambiguity classes. */
function inferWord(
  tokens: Int32Array,
  classes: readonly AmbiguityClass[],
  weights: Float64Array,
  width: number,
  posteriors: Float64Array,
): void {
  const fits = classes.map(({ labels }) => fitWord(tokens, labels, weights, width));
  const shares = Float64Array.from(fits, ({ bound }, c) => bound + classes[c].logPrior);
  softmax(shares);
  classes.forEach(({ labels }, c) => {
    const row = new Float64Array(labels.length);
    for (const token of tokens) {
      for (let k = 0; k < row.length; k++) row[k] = fits[c].preferences[k] * weights[token * width + labels[k]];
      normalize(row);
      for (let k = 0; k < row.length; k++) posteriors[token * width + labels[k]] += shares[c] * row[k];
    }
  });
}

export function lda(text: Text, dictionary: TagDictionary, run: Run): Tagging {
  const width = dictionary.labels.length;
  const size = text.tokens.length;
  const classes = ambiguityClasses(text, dictionary);
  const contexts = contextsOf(text);
  const occurrences = countPairs(text.tokens, Int32Array.from(text.tokens.keys()), text.types.length, size);
  const posteriors = new Float64Array(size * width);
  let weights: Float64Array = posteriors.map(() => 1 + STARTING_NOISE * run.random.uniform());
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    if (iteration > 0) weights = contextWeights(contexts, posteriors, width);
    posteriors.fill(0);
    classes.forEach((candidates, type) => {
      const tokens = occurrences.columns.subarray(occurrences.starts[type], occurrences.starts[type + 1]);
      inferWord(tokens, candidates, weights, width, posteriors);
    });
    run.report((iteration + 1) / ITERATIONS);
  }
  return { labels: dictionary.labels, probabilities: new Float32Array(posteriors) };
}
