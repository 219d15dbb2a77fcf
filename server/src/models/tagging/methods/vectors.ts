/**
 * Distributional word vectors: the SVD of a matrix of words by their frequent neighbours, as in Schütze (1995) and
 * Haghighi and Klein (2006). Counts are damped and weighted by the rarity of the context, and fewer dimensions are
 * kept, since our corpora are far smaller.
 */
import type { Text } from "../../../corpus/text.ts";
import { truncatedSvd } from "../../math/svd.ts";
import { dot, type Floats } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { contextCounts, type Window } from "./contexts.ts";

export interface WordVectors {
  readonly dimensions: number;
  /** One vector for each type, flat. Each has length 1, or 0 for a word with no frequent neighbour. */
  readonly vectors: Float32Array;
}

/** Words with the same neighbours in the same places have the same syntax. */
export const SYNTACTIC_WINDOW: Window = { offsets: [-2, -1, 1, 2], isOrdered: true, contextWords: 250 };

const DIMENSIONS = 32;

export function scaleToUnitLength(vector: Floats): void {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 0) for (let at = 0; at < vector.length; at++) vector[at] /= length;
}

export async function distributionalVectors(text: Text, window: Window, run: Run): Promise<WordVectors> {
  const matrix = contextCounts(text, window);
  const { starts, columns, values } = matrix;
  const wordsWith = new Float64Array(matrix.columnCount);
  for (const column of columns) wordsWith[column]++;
  const rarity = wordsWith.map((count) => Math.log(1 + text.types.length / count));
  for (let at = 0; at < values.length; at++) values[at] = Math.sqrt(values[at]) * rarity[columns[at]];
  const svd = await truncatedSvd(matrix, DIMENSIONS, run);
  const dimensions = svd.values.length;
  const vectors = new Float32Array(svd.rows);
  for (let type = 0; type < starts.length - 1; type++) scaleToUnitLength(vectorOf({ dimensions, vectors }, type));
  return { dimensions, vectors };
}

export function vectorOf({ dimensions, vectors }: WordVectors, type: number): Float32Array {
  return vectors.subarray(type * dimensions, (type + 1) * dimensions);
}
