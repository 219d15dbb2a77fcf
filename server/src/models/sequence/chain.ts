/** Exact inference on a first-order chain, for HMMs and CRFs alike. Weights are products, not logs. */
import { normalize } from "../math/vectors.ts";

export interface Chain {
  readonly length: number;
  readonly states: number;
  /** The weight of state `s` at position `t` is `nodes[t * states + s]`. Zero rules the state out. */
  readonly nodes: Float64Array;
  /** From `r` to `s` is `transitions[r * (states + 1) + s]`; the extra state is the start and the end. */
  readonly transitions: Float64Array;
}

export interface StickyChain extends Chain {
  /** Entry `t` is a further weight for being in the same state at `t` as at `t - 1`. */
  readonly stickiness?: ArrayLike<number>;
}

let backward = new Float64Array(0);
let ahead = new Float64Array(0);

/**
 * Fills `marginals`, laid out like the nodes, and returns the log of the total weight.
 * Expected transitions, times `weight`, are added to `transitionCounts`.
 */
export function forwardBackward(
  chain: StickyChain,
  marginals: Float64Array,
  transitionCounts?: Float64Array,
  weight = 1,
): number {
  const { length, states, nodes, transitions, stickiness } = chain;
  const width = states + 1;
  if (length === 0) return 0;
  if (backward.length < states) [backward, ahead] = [new Float64Array(states), new Float64Array(states)];
  const [after, next] = [backward, ahead];

  let logTotal = 0;
  for (let s = 0; s < states; s++) marginals[s] = transitions[states * width + s];
  for (let t = 0, at = 0; t < length; t++, at += states) {
    if (t > 0) marginals.fill(0, at, at + states);
    for (let r = 0; t > 0 && r < states; r++) {
      const before = marginals[at - states + r];
      if (before > 0)
        for (let s = 0, row = r * width; s < states; s++) marginals[at + s] += before * transitions[row + s];
    }
    for (let s = 0; stickiness && t > 0 && s < states; s++)
      marginals[at + s] += marginals[at - states + s] * transitions[s * width + s] * (stickiness[t] - 1);
    for (let s = 0; s < states; s++) marginals[at + s] *= nodes[at + s];
    logTotal += Math.log(normalize(marginals, at, at + states));
  }

  let at = (length - 1) * states;
  for (let s = 0; s < states; s++) marginals[at + s] *= after[s] = transitions[s * width + states];
  logTotal += Math.log(normalize(marginals, at, at + states));
  if (logTotal === -Infinity) return logTotal;
  if (transitionCounts)
    for (let s = 0; s < states; s++) transitionCounts[s * width + states] += weight * marginals[at + s];
  while (at > 0) {
    for (let s = 0; s < states; s++) next[s] = after[s] * nodes[at + s];
    const extra = stickiness ? stickiness[at / states] - 1 : 0;
    at -= states;
    let total = 0;
    for (let r = 0; r < states; r++) {
      let onward = 0;
      if (marginals[at + r] > 0) {
        onward = extra * transitions[r * width + r] * next[r];
        for (let s = 0, row = r * width; s < states; s++) onward += transitions[row + s] * next[s];
      }
      after[r] = onward;
      total += onward * marginals[at + r];
    }
    for (let r = 0; r < states; r++) {
      const share = (weight * marginals[at + r]) / total;
      if (transitionCounts && share !== 0) {
        for (let s = 0, row = r * width; s < states; s++)
          transitionCounts[row + s] += share * transitions[row + s] * next[s];
        transitionCounts[r * width + r] += share * extra * transitions[r * width + r] * next[r];
      }
      marginals[at + r] *= after[r] /= total;
    }
  }
  if (transitionCounts) for (let s = 0; s < states; s++) transitionCounts[states * width + s] += weight * marginals[s];
  return logTotal;
}
