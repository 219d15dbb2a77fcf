/** Sparse matrices in compressed rows, and their products with dense ones, which are flat and `width` wide. */
export interface SparseMatrix {
  readonly columnCount: number;
  /** Row `r` has the entries from `starts[r]` up to `starts[r + 1]`. */
  readonly starts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float32Array;
}

export type Entry = readonly [column: number, value: number];

export function sparseMatrix(rows: Iterable<Iterable<Entry>>): SparseMatrix {
  const [starts, columns, values]: number[][] = [[0], [], []];
  let columnCount = 0;
  for (const row of rows) {
    for (const [column, value] of row) {
      columns.push(column);
      values.push(value);
      columnCount = Math.max(columnCount, column + 1);
    }
    starts.push(columns.length);
  }
  return {
    columnCount,
    starts: new Int32Array(starts),
    columns: new Int32Array(columns),
    values: new Float32Array(values),
  };
}

/** Counts how often each of `columnOf` goes with each of `rowOf`. A pair with a negative member is skipped. */
export function countPairs(
  rowOf: Int32Array,
  columnOf: Int32Array,
  rowCount: number,
  columnCount: number,
): SparseMatrix {
  const keys = new Float64Array(rowOf.length);
  let size = 0;
  for (let at = 0; at < rowOf.length; at++)
    if (rowOf[at] >= 0 && columnOf[at] >= 0) keys[size++] = rowOf[at] * columnCount + columnOf[at];
  keys.subarray(0, size).sort();
  const starts = new Int32Array(rowCount + 1);
  const columns = new Int32Array(size);
  const values = new Float32Array(size);
  let last = -1;
  for (let at = 0; at < size; at++) {
    if (at === 0 || keys[at] !== keys[at - 1]) {
      columns[++last] = keys[at] % columnCount;
      starts[Math.floor(keys[at] / columnCount) + 1]++;
    }
    values[last]++;
  }
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
  return { columnCount, starts, columns: columns.slice(0, last + 1), values: values.slice(0, last + 1) };
}

/** Adds `matrix × dense` to `out`. */
export function multiply(
  { starts, columns, values }: SparseMatrix,
  dense: Float64Array,
  width: number,
  out: Float64Array = new Float64Array((starts.length - 1) * width),
): Float64Array {
  for (let row = 0, to = 0; row < starts.length - 1; row++, to += width) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const from = columns[at] * width;
      const value = values[at];
      for (let k = 0; k < width; k++) out[to + k] += value * dense[from + k];
    }
  }
  return out;
}

/** Adds `matrixᵀ × dense` to `out`. */
export function multiplyTransposed(
  { starts, columns, values, columnCount }: SparseMatrix,
  dense: Float64Array,
  width: number,
  out: Float64Array = new Float64Array(columnCount * width),
): Float64Array {
  for (let row = 0, from = 0; row < starts.length - 1; row++, from += width) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const to = columns[at] * width;
      const value = values[at];
      for (let k = 0; k < width; k++) out[to + k] += value * dense[from + k];
    }
  }
  return out;
}

export function transpose({ starts, columns, values, columnCount }: SparseMatrix): SparseMatrix {
  const newStarts = new Int32Array(columnCount + 1);
  for (const column of columns) newStarts[column + 1]++;
  for (let column = 0; column < columnCount; column++) newStarts[column + 1] += newStarts[column];
  const next = newStarts.slice();
  const [rows, moved] = [new Int32Array(columns.length), new Float32Array(columns.length)];
  for (let row = 0; row < starts.length - 1; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      rows[next[columns[at]]] = row;
      moved[next[columns[at]]++] = values[at];
    }
  }
  return { columnCount: starts.length - 1, starts: newStarts, columns: rows, values: moved };
}
