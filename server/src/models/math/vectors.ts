/** Arithmetic on stretches of flat arrays. */
export type Floats = Float32Array | Float64Array;

export function sum(values: ArrayLike<number>, start = 0, end = values.length): number {
  let total = 0;
  for (let at = start; at < end; at++) total += values[at];
  return total;
}

export function dot(a: Floats, b: Floats): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** `target += factor * source` */
export function addScaled(target: Floats, source: Floats, factor: number): void {
  for (let at = 0; at < target.length; at++) target[at] += factor * source[at];
}

/** The position of the largest value, counted from `start`. */
export function argmax(values: ArrayLike<number>, start = 0, end = values.length): number {
  let best = start;
  for (let at = start + 1; at < end; at++) if (values[at] > values[best]) best = at;
  return best - start;
}

/** Scales the stretch to sum to one, unless it is all zero, and returns its former sum. */
export function normalize(values: Floats, start = 0, end = values.length): number {
  const total = sum(values, start, end);
  if (total > 0) for (let at = start, scale = 1 / total; at < end; at++) values[at] *= scale;
  return total;
}

/** Turns scores into probabilities in place, and returns the log of the normaliser. */
export function softmax(scores: Floats, start = 0, end = scores.length): number {
  const top = scores[start + argmax(scores, start, end)];
  for (let at = start; at < end; at++) scores[at] = Math.exp(scores[at] - top);
  return top + Math.log(normalize(scores, start, end));
}

export function logAdd(a: number, b: number): number {
  const top = Math.max(a, b);
  return top === -Infinity ? top : top + Math.log1p(Math.exp(-Math.abs(a - b)));
}
