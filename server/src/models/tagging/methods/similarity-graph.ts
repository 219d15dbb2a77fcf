/**
 * The graph of Subramanya, Petrov and Pereira (2010): its vertices are trigram types, and an edge joins each to the
 * few whose contexts are most alike, by the cosine of their features' pointwise mutual information.
 */
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Text } from "../../../corpus/text.ts";
import { KeyIndex } from "../../math/key-index.ts";
import { countPairs, transpose, type SparseMatrix } from "../../math/sparse.ts";
import { sum } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { neighbours } from "./contexts.ts";
import { shapeOf, suffixOf } from "./spelling.ts";
import { scaleToUnitLength } from "./vectors.ts";

export interface Graph {
  readonly vertexCount: number;
  /** The vertex of the trigram around each token. */
  readonly vertexOf: Int32Array;
  /** Undirected; an edge that both ends chose is listed twice. */
  readonly from: readonly number[];
  readonly to: readonly number[];
  readonly weights: readonly number[];
}

const NEAREST = 5;
/** Of the vertices that share a feature, each is compared with at most this many, so that time stays linear. */
const MOST_COMPARED = 60;

/** The paper's features, as offsets from the middle word; it has the suffix too. */
const TEMPLATES = [[-2, -1, 0, 1, 2], [-1, 0, 1], [-2, -1], [1, 2], [0], [-1, 1], [-1, 1, 2], [-2, -1, 1]];
const TRIGRAM = 1;

/** For each template and then the spelling, a key for each token. */
function featureKeys(text: Text): Int32Array[] {
  const around = new Map([-2, -1, 0, 1, 2].map((offset) => [offset, neighbours(text, offset)]));
  const endings = text.types.map((word) => hashText(`${shapeOf(word)} ${suffixOf(word, 2)}`));
  return [
    ...TEMPLATES.map((offsets, template) =>
      text.tokens.map((_, token) =>
        offsets.reduce((key, offset) => mix(key, around.get(offset)![token]), mix(1, template)),
      ),
    ),
    text.tokens.map((type) => endings[type]),
  ];
}

/** A unit row for each vertex. */
function vertexFeatures(keys: readonly Int32Array[], vertexOf: Int32Array, vertexCount: number): SparseMatrix {
  const size = vertexOf.length;
  const features = new KeyIndex();
  const [rows, columns] = [new Int32Array(size * keys.length), new Int32Array(size * keys.length)];
  keys.forEach((ofToken, template) => {
    rows.set(vertexOf, template * size);
    columns.set(
      ofToken.map((key) => features.add(key)),
      template * size,
    );
  });
  const matrix = countPairs(rows, columns, vertexCount, features.size);
  const totals = new Float64Array(features.size);
  for (const feature of columns) totals[feature]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const first = matrix.starts[vertex];
    const row = matrix.values.subarray(first, matrix.starts[vertex + 1]);
    const tokens = sum(row) / keys.length;
    row.forEach(
      (count, at) => (row[at] = Math.max(Math.log((count * size) / tokens / totals[matrix.columns[first + at]]), 0)),
    );
    scaleToUnitLength(row);
  }
  return matrix;
}

export function similarityGraph(text: Text, run: Run): Graph {
  const keys = featureKeys(text);
  const trigrams = new KeyIndex();
  const vertexOf = keys[TRIGRAM].map((key) => trigrams.add(key));
  const vertexCount = trigrams.size;
  const features = vertexFeatures(keys, vertexOf, vertexCount);
  const { starts, columns, values } = features;
  const holders = transpose(features);
  const [from, to, weights]: number[][] = [[], [], []];
  const similarity = new Float64Array(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (vertex % 1024 === 0) run.report(vertex / vertexCount);
    const met: number[] = [];
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const first = holders.starts[columns[at]];
      const count = holders.starts[columns[at] + 1] - first;
      for (let k = 0; k < Math.min(count, MOST_COMPARED); k++) {
        const holder = first + ((vertex + k) % count);
        const [other, product] = [holders.columns[holder], values[at] * holders.values[holder]];
        if (other === vertex || product === 0) continue;
        if (similarity[other] === 0) met.push(other);
        similarity[other] += product;
      }
    }
    for (const other of met.sort((a, b) => similarity[b] - similarity[a]).slice(0, NEAREST)) {
      from.push(vertex);
      to.push(other);
      weights.push(similarity[other]);
    }
    for (const other of met) similarity[other] = 0;
  }
  return { vertexCount, vertexOf, from, to, weights };
}
