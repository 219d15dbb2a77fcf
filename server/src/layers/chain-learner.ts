/** A linear-chain CRF on the shared learner: one item for each position, then items that score the transitions. */
import { hashText, mix } from "../corpus/hash.ts";
import { softmax } from "../models/math/vectors.ts";
import { forwardBackward, type StickyChain } from "../models/sequence/chain.ts";
import type { Example, Items } from "./learner.ts";

/** In place of a state, at a position where nothing is decided. */
export const UNDECIDED = -1;

type Stickiness = StickyChain["stickiness"];

const [FROM_STATE, FROM_START, TO_END] = ["from state", "from start", "to end"].map((name) => hashText(name));

/** Call this after the last position's item. It adds an item for each state, one for the start and one for the end. */
export function addTransitions(items: Items, states: number, amount = 1): void {
  for (let row = 0; row < states + 2; row++) {
    items.add(row < states ? mix(FROM_STATE, row) : row === states ? FROM_START : TO_END, amount);
    items.endItem();
  }
}

/** Working space, which each call overwrites. */
let space = new Float64Array(0);

interface Work extends StickyChain {
  /** Laid out like the nodes and the transitions. */
  readonly spareMarginals: Float64Array;
  readonly counts: Float64Array;
}

function chainOf(scores: Float64Array, states: number, stickiness: Stickiness): Work {
  const length = scores.length / states - (states + 2);
  const [size, width] = [length * states, states + 1];
  const needed = 2 * (size + width * width);
  if (space.length < needed) space = new Float64Array(2 * needed);
  const [nodes, spareMarginals] = [space.subarray(0, size), space.subarray(size, 2 * size)];
  const transitions = space.subarray(2 * size, 2 * size + width * width);
  const counts = space.subarray(2 * size + width * width, needed).fill(0);
  for (let at = 0; at < size; at++) nodes[at] = scores[at];
  for (let at = 0; at < size; at += states) softmax(nodes, at, at + states);
  for (let from = 0; from <= states; from++) {
    for (let to = 0; to < states; to++) transitions[from * width + to] = Math.exp(scores[size + from * states + to]);
    if (from < states) transitions[from * width + states] = Math.exp(scores[size + width * states + from]);
  }
  return { length, states, nodes, transitions, stickiness, spareMarginals, counts };
}

const LEAST_WEIGHT = 1e-150;

function keepOnlyDecided({ nodes, states }: Work, decided: ArrayLike<number>): void {
  for (let t = 0; t < decided.length; t++) {
    if (decided[t] === UNDECIDED) continue;
    for (let s = 0, at = t * states; s < states; s++, at++)
      nodes[at] = s === decided[t] ? Math.max(nodes[at], LEAST_WEIGHT) : 0;
  }
}

/** The chance of each state at each position, given the decided ones. */
export function chainMarginals(
  scores: Float64Array,
  states: number,
  decided: ArrayLike<number>,
  stickiness?: Stickiness,
): Float64Array {
  const chain = chainOf(scores, states, stickiness);
  const marginals = new Float64Array(chain.nodes.length);
  keepOnlyDecided(chain, decided);
  forwardBackward(chain, marginals);
  return marginals;
}

/** The likelihood of the decided states, summed over all that the other positions may be. */
export function chainLoss(states: number, decided: ArrayLike<number>, stickiness?: Stickiness): Example["loss"] {
  return (scores) => {
    const chain = chainOf(scores, states, stickiness);
    const { counts, spareMarginals: agreeing } = chain;
    const [size, width] = [agreeing.length, states + 1];
    const logAll = forwardBackward(chain, scores, counts);
    keepOnlyDecided(chain, decided);
    const logAgreeing = forwardBackward(chain, agreeing, counts, -1);
    for (let at = 0; at < size; at++) scores[at] -= agreeing[at];
    for (let from = 0; from <= states; from++) {
      for (let to = 0; to < states; to++) scores[size + from * states + to] = counts[from * width + to];
      if (from < states) scores[size + width * states + from] = counts[from * width + states];
    }
    return logAll - logAgreeing;
  };
}
