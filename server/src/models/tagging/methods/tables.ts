/** Dense tables with a column for each label, flat and `width` wide. */
import { normalize } from "../../math/vectors.ts";

export function columnSums(table: Float64Array, width: number): Float64Array {
  const sums = new Float64Array(width);
  for (let row = 0; row < table.length; row += width) for (let k = 0; k < width; k++) sums[k] += table[row + k];
  return sums;
}

export function normalizeRows(table: Float64Array, width: number): void {
  for (let row = 0; row < table.length; row += width) normalize(table, row, row + width);
}

/** Sums the rows of `table` that belong to each group. */
export function sumRows(table: Float64Array, width: number, groupOf: Int32Array, groupCount: number): Float64Array {
  const sums = new Float64Array(groupCount * width);
  groupOf.forEach((group, row) => {
    for (let k = 0; k < width; k++) sums[group * width + k] += table[row * width + k];
  });
  return sums;
}
