import type { SparseMatrix } from "../../math/sparse.ts";

/** The result is within this much of the best, for each row. */
const LEAST_BID = 1e-4;

/**
 * The heaviest matching of rows with columns, by Bertsekas's auction. Any row may stay unmatched, at a weight of zero.
 * Gives each row's column, or -1.
 */
export function heaviestMatching({ starts, columns, values, columnCount }: SparseMatrix): Int32Array {
  const matched = new Int32Array(starts.length - 1).fill(-1);
  const owners = new Int32Array(columnCount).fill(-1);
  const prices = new Float64Array(columnCount);
  const bidders = Array.from(matched.keys());
  for (let row = bidders.pop(); row !== undefined; row = bidders.pop()) {
    let [choice, best, second] = [-1, 0, 0];
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const gain = values[at] - prices[columns[at]];
      second = Math.max(second, Math.min(best, gain));
      if (gain <= best) continue;
      best = gain;
      choice = columns[at];
    }
    matched[row] = choice;
    if (choice < 0) continue;
    prices[choice] += best - second + LEAST_BID;
    if (owners[choice] >= 0) bidders.push(owners[choice]);
    owners[choice] = row;
  }
  return matched;
}
