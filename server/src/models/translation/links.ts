/** What an aligner gives, and the word translations that follow from it. */
import { typeCounts, type Text } from "../../corpus/text.ts";
import { transpose } from "../math/sparse.ts";
import type { Bitext } from "./bitext.ts";

/** Row `r` has `targets[k]`, for `k` from `starts[r]` up to `starts[r + 1]`. */
export interface Rows {
  readonly starts: Int32Array;
  readonly targets: Int32Array;
}

export interface SparseRows extends Rows {
  readonly probabilities: Float32Array;
}

const WEAKEST_LINK = 0.02;
/** A link this probable is proposed to people. */
export const LIKELY = 0.5;

/** A row for each source token, with its links to target tokens in order. */
export function toLinks({ source, grids }: Bitext, posteriors: Float32Array): SparseRows {
  const starts = new Int32Array(source.tokens.length + 1);
  let count = 0;
  for (let cell = 0; cell < posteriors.length; cell++) if (posteriors[cell] >= WEAKEST_LINK) count++;
  const [targets, probabilities] = [new Int32Array(count), new Float32Array(count)];
  count = 0;
  for (const { firstCell, firstSource, firstTarget, rows, columns } of grids) {
    for (let i = 0, cell = firstCell; i < rows; i++) {
      for (let j = 0; j < columns; j++, cell++) {
        if (!(posteriors[cell] >= WEAKEST_LINK)) continue;
        targets[count] = firstTarget + j;
        probabilities[count++] = posteriors[cell];
      }
      starts[firstSource + i + 1] = count;
    }
  }
  for (let token = 1; token < starts.length; token++) starts[token] = Math.max(starts[token], starts[token - 1]);
  return { starts, targets, probabilities };
}

/** A row for each source type, best first: the share of its tokens that are linked to each target type. */
export function typeTranslations(links: SparseRows, source: Text, target: Text): SparseRows {
  const sums = source.types.map(() => new Map<number, number>());
  source.tokens.forEach((type, token) => {
    for (let link = links.starts[token]; link < links.starts[token + 1]; link++) {
      const other = target.tokens[links.targets[link]];
      sums[type].set(other, (sums[type].get(other) ?? 0) + links.probabilities[link]);
    }
  });
  const counts = typeCounts(source);
  const starts = new Int32Array(source.types.length + 1);
  const targets: number[] = [];
  const probabilities: number[] = [];
  sums.forEach((row, type) => {
    let total = 0;
    for (const amount of row.values()) total += amount;
    for (const [other, amount] of [...row].sort((a, b) => b[1] - a[1])) {
      targets.push(other);
      probabilities.push(amount / Math.max(total, counts[type]));
    }
    starts[type + 1] = targets.length;
  });
  return { starts, targets: Int32Array.from(targets), probabilities: Float32Array.from(probabilities) };
}

export function likelyTargets({ starts, targets, probabilities }: SparseRows, row: number): number[] {
  const likely = [];
  for (let link = starts[row]; link < starts[row + 1]; link++)
    if (probabilities[link] >= LIKELY) likely.push(targets[link]);
  return likely;
}

/** The same links from the other side, which has `size` rows. */
export function transposed({ starts, targets, probabilities }: SparseRows, size: number): SparseRows {
  const turned = transpose({ starts, columns: targets, values: probabilities, columnCount: size });
  return { starts: turned.starts, targets: turned.columns, probabilities: turned.values };
}

/** A row for each type, listing its tokens. */
export function occurrences({ tokens, types }: Text): SparseRows {
  const starts = new Int32Array(tokens.length + 1).map((_, token) => token);
  return transposed({ starts, targets: tokens, probabilities: new Float32Array(tokens.length).fill(1) }, types.length);
}

export function rowTargets({ starts, targets }: Rows, row: number): Int32Array {
  return targets.subarray(starts[row], starts[row + 1]);
}

export function rowEntries(rows: SparseRows, row: number): [target: number, probability: number][] {
  return Array.from(rowTargets(rows, row), (target, at) => [target, rows.probabilities[rows.starts[row] + at]]);
}
