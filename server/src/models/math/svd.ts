/** Truncated SVD of a sparse matrix by randomised subspace iteration (Halko, Martinsson and Tropp 2011). */
import type { Run } from "../run.ts";
import { multiply, multiplyTransposed, type SparseMatrix } from "./sparse.ts";

export interface Svd {
  /** Largest first; fewer than were asked for if the matrix has a lower rank. */
  readonly values: Float64Array;
  /** The rows in the new coordinates, `U × diag(values)`, flat. */
  readonly rows: Float64Array;
}

const EXTRA_DIMENSIONS = 6;
const ITERATIONS = 2;
/** Relative to the largest eigenvalue; anything smaller is rounding error. */
const SMALLEST_EIGENVALUE = 1e-12;

export async function truncatedSvd(matrix: SparseMatrix, rank: number, run: Run): Promise<Svd> {
  let width = Math.min(rank + EXTRA_DIMENSIONS, matrix.columnCount);
  let basis: Float64Array = Float64Array.from({ length: matrix.columnCount * width }, () => run.random.uniform() - 0.5);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const spanning = multiplyTransposed(matrix, multiply(matrix, basis, width), width);
    const { values, axes } = await principalAxes(spanning, width, width);
    basis = rotate(spanning, width, axes, values.length);
    width = values.length;
    for (let at = 0; at < basis.length; at++) basis[at] /= values[at % width];
    run.report((iteration + 1) / (ITERATIONS + 1));
  }
  const { values, axes } = await principalAxes(multiply(matrix, basis, width), width, rank);
  return { values, rows: multiply(matrix, rotate(basis, width, axes, values.length), values.length) };
}

/** The singular values and right singular vectors (as columns) of a tall dense matrix, from its small Gram matrix. */
async function principalAxes(
  tall: Float64Array,
  width: number,
  most: number,
): Promise<{ values: Float64Array; axes: Float64Array }> {
  if (width === 0) return { values: new Float64Array(0), axes: new Float64Array(0) };
  const { EigenvalueDecomposition, Matrix } = await import("ml-matrix");
  const gram = new Float64Array(width * width);
  for (let row = 0; row < tall.length; row += width)
    for (let i = 0; i < width; i++) for (let j = 0; j <= i; j++) gram[i * width + j] += tall[row + i] * tall[row + j];
  for (let i = 0; i < width; i++) for (let j = 0; j < i; j++) gram[j * width + i] = gram[i * width + j];
  const { realEigenvalues: ascending, eigenvectorMatrix } = new EigenvalueDecomposition(
    Matrix.from1DArray(width, width, gram),
    { assumeSymmetric: true },
  );
  const kept = ascending
    .toReversed()
    .slice(0, most)
    .filter((value) => value > SMALLEST_EIGENVALUE * ascending[width - 1]);
  const axes = Float64Array.from({ length: width * kept.length }, (_, at) =>
    eigenvectorMatrix.get(Math.floor(at / kept.length), width - 1 - (at % kept.length)),
  );
  return { values: Float64Array.from(kept, Math.sqrt), axes };
}

function rotate(tall: Float64Array, width: number, axes: Float64Array, newWidth: number): Float64Array {
  const out = new Float64Array(width && (tall.length / width) * newWidth);
  for (let from = 0, to = 0; from < tall.length; from += width, to += newWidth)
    for (let i = 0; i < width; i++)
      for (let k = 0; k < newWidth; k++) out[to + k] += tall[from + i] * axes[i * newWidth + k];
  return out;
}
