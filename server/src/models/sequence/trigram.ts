/** Exact marginals on a second-order chain in which each position has only a few possible states. */
import { normalize } from "../math/vectors.ts";

export interface Candidates {
  readonly states: readonly number[];
  readonly weights: readonly number[];
}

/** `transition(a, b, c)` weighs `c` after `a` and `b`; `edge` stands twice before the start and once after the end. */
export function trigramMarginals(
  positions: readonly Candidates[],
  edge: number,
  transition: (a: number, b: number, c: number) => number,
): Float64Array[] {
  const boundary = { states: [edge], weights: [1] };
  const padded = [boundary, boundary, ...positions, boundary];
  /** Visits each way of going from a pair of states that ends before `t` to a pair that ends at `t`. */
  const eachStep = (t: number, visit: (from: number, to: number, weight: number) => void): void => {
    const [first, second, { states, weights }] = [padded[t - 2].states, padded[t - 1].states, padded[t]];
    for (let a = 0; a < first.length; a++)
      for (let b = 0; b < second.length; b++)
        for (let c = 0; c < states.length; c++)
          visit(a * second.length + b, b * states.length + c, transition(first[a], second[b], states[c]) * weights[c]);
  };
  const forward = padded.map(({ states }, t) => new Float64Array(states.length * (padded[t - 1]?.states.length ?? 1)));
  forward[1][0] = 1;
  for (let t = 2; t < padded.length; t++) {
    eachStep(t, (from, to, weight) => (forward[t][to] += forward[t - 1][from] * weight));
    normalize(forward[t]);
  }
  const marginals = positions.map(({ states }) => new Float64Array(states.length));
  let after = forward[padded.length - 1].map(() => 1);
  for (let t = padded.length - 1; t > 2; t--) {
    const before = new Float64Array(forward[t - 1].length);
    eachStep(t, (from, to, weight) => (before[from] += weight * after[to]));
    normalize(before);
    const marginal = marginals[t - 3];
    before.forEach((weight, pair) => (marginal[pair % marginal.length] += weight * forward[t - 1][pair]));
    normalize(marginal);
    after = before;
  }
  return marginals;
}
