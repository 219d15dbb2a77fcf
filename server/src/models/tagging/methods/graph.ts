/**
 * Graph-based projection (Das and Petrov 2011). Tags first pass from the words of the translations to the trigrams
 * linked to them, and then along the similarity graph. Each word's trigrams give its entry in a dictionary, under which
 * a feature HMM is trained. The sparse variant has the lasso penalty of Das and Smith (2012) in place of the pull
 * towards the uniform distribution.
 */
import type { Text } from "../../../corpus/text.ts";
import { sum } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { featureHmm } from "./feature-hmm.ts";
import { thresholded, type Projected } from "./projection.ts";
import { similarityGraph, type Graph } from "./similarity-graph.ts";
import { normalizeRows, sumRows } from "./tables.ts";
import type { Tagging } from "./tagging.ts";

export type Penalty = "uniform" | "sparse";

const ITERATIONS = 10;
const UNIFORM_PULL = 2e-6;
const LASSO = 0.05;
/** The paper fixes the linked vertices. With little parallel text their links are noisy, so here they too may move. */
const SEED_WEIGHT = 0.3;

/**
 * Minimises the squared differences along the edges and from the seeds, plus the penalty, by Jacobi iteration.
 * `seeds` has a row of label weights for each vertex; its sum is how firmly the vertex is held.
 */
export function propagate(graph: Omit<Graph, "vertexOf">, seeds: Float64Array, penalty: Penalty): Float64Array {
  const { vertexCount, from, to, weights } = graph;
  const width = seeds.length / vertexCount;
  const [pull, shift] = penalty === "uniform" ? [UNIFORM_PULL, UNIFORM_PULL / width] : [0, -LASSO];
  const totals = Float64Array.from({ length: vertexCount }, (_, v) => pull + sum(seeds, v * width, (v + 1) * width));
  weights.forEach((weight, edge) => {
    totals[from[edge]] += weight;
    totals[to[edge]] += weight;
  });
  let current = seeds.slice();
  normalizeRows(current, width);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = seeds.slice();
    weights.forEach((weight, edge) => {
      for (let k = 0, a = from[edge] * width, b = to[edge] * width; k < width; k++) {
        next[a + k] += weight * current[b + k];
        next[b + k] += weight * current[a + k];
      }
    });
    current = next.map((value, at) => (value + shift > 0 ? (value + shift) / totals[Math.floor(at / width)] : 0));
  }
  return current;
}

export function graphProjection(text: Text, { labels, votes }: Projected, penalty: Penalty, run: Run): Tagging {
  const width = labels.length;
  const graph = similarityGraph(text, partOf(run, 0, 0.3));
  const seeds = sumRows(votes, width, graph.vertexOf, graph.vertexCount).map((vote) => SEED_WEIGHT * vote);
  const wordOf = new Int32Array(graph.vertexCount);
  graph.vertexOf.forEach((vertex, token) => (wordOf[vertex] = text.tokens[token]));
  const ofWord = sumRows(propagate(graph, seeds, penalty), width, wordOf, text.types.length);
  return featureHmm(text, thresholded(ofWord, labels), partOf(run, 0.3, 1));
}
