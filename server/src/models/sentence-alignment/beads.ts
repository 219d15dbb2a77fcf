/** Monotone alignment of two lists of sentences within a band, as a path of "beads" (Gale and Church 1993). */
import { logAdd } from "../math/vectors.ts";

/** How many sentences a bead takes from each side. The long gaps make a missing chapter cheaper than its verses. */
export const SHAPES: readonly (readonly [source: number, target: number])[] = [
  [1, 1],
  [1, 0],
  [0, 1],
  [2, 1],
  [1, 2],
  [3, 1],
  [1, 3],
  [4, 1],
  [1, 4],
  [8, 0],
  [0, 8],
];

export interface Bead {
  readonly source: number;
  readonly sourceCount: number;
  readonly target: number;
  readonly targetCount: number;
  /** Its place in `SHAPES`. */
  readonly shape: number;
  /** The log of how much likelier its sentences are as translations than as strangers. */
  readonly evidence: number;
  readonly probability: number;
}

/** After `i` source sentences, a path has passed from `low[i]` to `high[i]` target sentences. */
export interface Band {
  readonly low: Int32Array;
  readonly high: Int32Array;
}

export type BeadEvidence = (source: number, sourceCount: number, target: number, targetCount: number) => number;

/** A path that is this much less likely than another into the same cell adds nothing to the sum. */
const NEGLIGIBLE = 12;

function sumOfLogs(a: number, b: number): number {
  return a - b > NEGLIGIBLE ? a : b - a > NEGLIGIBLE ? b : logAdd(a, b);
}

/** Where each row of the band starts in a flat table. The last entry is the table's size. */
export function rowStarts({ low, high }: Band): Int32Array {
  const rows = new Int32Array(low.length + 1);
  for (let i = 0; i < low.length; i++) rows[i + 1] = rows[i] + high[i] - low[i] + 1;
  return rows;
}

/** The best path, each bead with its probability over all paths. `priors` has a log probability for each of the first shapes. */
export function alignBeads(band: Band, priors: Float64Array, evidenceOf: BeadEvidence): Bead[] {
  const { low, high } = band;
  const last = low.length - 1;
  const rows = rowStarts(band);
  const size = rows[last + 1];
  const [sources, targets] = [0, 1].map((side) => Int32Array.from(SHAPES, (shape) => shape[side]));
  const cell = (i: number, j: number): number =>
    i < 0 || i > last || j < low[i] || j > high[i] ? -1 : rows[i] + j - low[i];
  const evidence = (i: number, j: number, shape: number): number =>
    sources[shape] > 0 && targets[shape] > 0 ? evidenceOf(i, sources[shape], j, targets[shape]) : 0;
  const [best, forward, backward] = [0, 1, 2].map(() => new Float64Array(size).fill(-Infinity));
  const cameBy = new Uint8Array(size);

  best[0] = forward[0] = backward[size - 1] = 0;
  for (let i = 0, here = 0; i <= last; i++) {
    for (let j = low[i]; j <= high[i]; j++, here++) {
      for (let shape = 0; shape < priors.length; shape++) {
        const from = cell(i - sources[shape], j - targets[shape]);
        if (from < 0) continue;
        const score = priors[shape] + evidence(i - sources[shape], j - targets[shape], shape);
        forward[here] = sumOfLogs(forward[here], forward[from] + score);
        if (best[from] + score <= best[here]) continue;
        best[here] = best[from] + score;
        cameBy[here] = shape;
      }
    }
  }
  for (let i = last, here = size - 1; i >= 0; i--) {
    for (let j = high[i]; j >= low[i]; j--, here--) {
      for (let shape = 0; shape < priors.length; shape++) {
        const to = cell(i + sources[shape], j + targets[shape]);
        if (to >= 0) backward[here] = sumOfLogs(backward[here], backward[to] + priors[shape] + evidence(i, j, shape));
      }
    }
  }

  const beads: Bead[] = [];
  for (let source = last, target = high[last]; source > 0 || target > 0;) {
    const end = cell(source, target);
    const shape = cameBy[end];
    const [sourceCount, targetCount] = SHAPES[shape];
    [source, target] = [source - sourceCount, target - targetCount];
    const own = evidence(source, target, shape);
    const probability = Math.exp(forward[cell(source, target)] + priors[shape] + own + backward[end] - backward[0]);
    beads.push({ source, sourceCount, target, targetCount, shape, evidence: own, probability });
  }
  return beads.reverse();
}
