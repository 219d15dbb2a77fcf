import { dot } from "../../math/vectors.ts";

/** A vector for each word, flat. */
export interface Points {
  readonly width: number;
  readonly values: Float64Array;
}

export function pointOf({ width, values }: Points, word: number): Float64Array {
  return values.subarray(word * width, (word + 1) * width);
}

/** Scales each vector to length one, in place. */
export function onSphere(points: Points): Points {
  for (let word = 0; word * points.width < points.values.length; word++) {
    const point = pointOf(points, word);
    const length = Math.sqrt(dot(point, point)) || 1;
    for (let at = 0; at < point.length; at++) point[at] /= length;
  }
  return points;
}

/** Fills `out` with the dot product of one vector and each of the points. Four at a time, as it is the slowest loop. */
export function dotWithEach(point: Float64Array, { width, values }: Points, out: Float64Array): void {
  let word = 0;
  for (let from = 0; word + 4 <= out.length; word += 4, from += 4 * width) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let k = 0, at = from; k < width; k++, at++) {
      const value = point[k];
      a += value * values[at];
      b += value * values[at + width];
      c += value * values[at + 2 * width];
      d += value * values[at + 3 * width];
    }
    out[word] = a;
    out[word + 1] = b;
    out[word + 2] = c;
    out[word + 3] = d;
  }
  for (; word < out.length; word++) out[word] = dot(point, pointOf({ width, values }, word));
}

/** The positions of the largest scores, best first. */
export function largest(scores: Float64Array, most: number): number[] {
  const best: number[] = [];
  for (let at = 0, least = -Infinity; at < scores.length; at++) {
    if (scores[at] <= least) continue;
    let rank = Math.min(best.length, most - 1);
    for (; rank > 0 && scores[best[rank - 1]] < scores[at]; rank--) best[rank] = best[rank - 1];
    best[rank] = at;
    if (best.length === most) least = scores[best[most - 1]];
  }
  return best;
}
