/** Trees with one root, whose arcs may cross. */
import { argmax } from "../../math/vectors.ts";
import { exponentiate, type Heads } from "./arcs.ts";

/** Keeps the Laplacian invertible when the likely arcs make no tree. */
const LEAST_WEIGHT = 1e-10;

/** Gauss-Jordan elimination in place, with partial pivoting. Returns the log of the determinant's size. */
function invert(matrix: Float64Array, n: number): number {
  const swaps = new Int32Array(n);
  const swap = (a: number, b: number, stride: number): void => {
    for (let at = 0; at < n * stride; at += stride) {
      const held = matrix[a + at];
      matrix[a + at] = matrix[b + at];
      matrix[b + at] = held;
    }
  };
  let logDeterminant = 0;
  for (let k = 0; k < n; k++) {
    swaps[k] = k;
    for (let row = k + 1; row < n; row++)
      if (Math.abs(matrix[row * n + k]) > Math.abs(matrix[swaps[k] * n + k])) swaps[k] = row;
    swap(k * n, swaps[k] * n, 1);
    const pivot = matrix[k * n + k];
    logDeterminant += Math.log(Math.abs(pivot));
    matrix[k * n + k] = 1;
    for (let column = 0; column < n; column++) matrix[k * n + column] /= pivot;
    for (let row = 0; row < n; row++) {
      if (row === k) continue;
      const factor = matrix[row * n + k];
      matrix[row * n + k] = 0;
      for (let column = 0; column < n; column++) matrix[row * n + column] -= factor * matrix[k * n + column];
    }
  }
  for (let k = n - 1; k >= 0; k--) swap(k, swaps[k], n);
  return logDeterminant;
}

/**
 * Overwrites the arcs' scores with their probabilities, and returns the log of the normaliser: Koo, Globerson,
 * Carreras and Collins (2007), "Structured Prediction Models via the Matrix-Tree Theorem".
 */
export function spanningMarginals(arcs: Float64Array, n: number): number {
  const logScale = exponentiate(arcs, n);
  // A row for each word and a column for each head, except that the first column holds the arcs from the root.
  const laplacian = new Float64Array(n * n);
  for (let word = 0; word < n; word++) {
    for (let head = 0; head < n; head++) {
      const weight = (arcs[word * n + head] += LEAST_WEIGHT);
      if (head === word) continue;
      laplacian[word * n + word] += weight;
      laplacian[word * n + head] = -weight;
    }
    laplacian[word * n] = arcs[word * n + word];
  }
  const logDeterminant = invert(laplacian, n);
  for (let word = 0; word < n; word++) {
    const own = word === 0 ? 0 : laplacian[word * n + word];
    for (let head = 0; head < n; head++) {
      const slope = head === word ? laplacian[word] : own - (head === 0 ? 0 : laplacian[head * n + word]);
      arcs[word * n + head] = Math.min(1, Math.max(0, arcs[word * n + head] * slope));
    }
  }
  return logScale + logDeterminant;
}

function cycleIn(heads: Heads): number[] {
  const reachedFrom = new Int32Array(heads.length).fill(-1);
  for (let start = 0; start < heads.length; start++) {
    let word = start;
    for (; reachedFrom[word] < 0; word = heads[word]) reachedFrom[word] = start;
    if (reachedFrom[word] !== start || heads[word] === word) continue;
    const cycle = [word];
    for (let next = heads[word]; next !== word; next = heads[next]) cycle.push(next);
    return cycle;
  }
  return [];
}

/** Chu and Liu (1965) and Edmonds (1967): a cycle of best heads becomes one word, and the smaller problem is solved. */
function bestForest(arcs: Float64Array, n: number): Heads {
  const heads = Int32Array.from({ length: n }, (_, word) => argmax(arcs, word * n, (word + 1) * n));
  const cycle = cycleIn(heads);
  if (cycle.length === 0) return heads;
  let m = 1;
  const groups = heads.map((_, word) => (cycle.includes(word) ? 0 : m++));
  const [gains, origins] = [new Float64Array(m * m).fill(-Infinity), new Int32Array(m * m)];
  for (let word = 0; word < n; word++) {
    for (let head = 0; head < n; head++) {
      if (head !== word && groups[head] === groups[word]) continue;
      const at = groups[word] * m + groups[head];
      const gain = arcs[word * n + head] - arcs[word * n + heads[word]];
      if (gain <= gains[at]) continue;
      gains[at] = gain;
      origins[at] = word * n + head;
    }
  }
  bestForest(gains, m).forEach((head, group) => {
    const origin = origins[group * m + head];
    heads[Math.floor(origin / n)] = origin % n;
  });
  return heads;
}

/** More than any tree can gain by a second root. */
const ROOT_COST = 1e9;

/** The tree whose arcs have the highest total. */
export function bestTree(arcs: Float64Array, n: number): Heads {
  const forest = bestForest(arcs, n);
  if (forest.filter((head, word) => head === word).length === 1) return forest;
  const costed = arcs.slice(0, n * n);
  for (let word = 0; word < n; word++) costed[word * n + word] -= ROOT_COST;
  return bestForest(costed, n);
}
