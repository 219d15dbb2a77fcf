/** A linear-chain CRF on the shared learner: one item for each position, then items that score the transitions. */
import { hashText, mix } from "../corpus/hash.ts";
import { softmax } from "../models/math/vectors.ts";
import { forwardBackward, type Chain } from "../models/sequence/chain.ts";
import type { Example, Items } from "./learner.ts";

/** In place of a state, at a position where nothing is decided. */
export const UNDECIDED = -1;

const [FROM_STATE, FROM_START, TO_END] = ["from state", "from start", "to end"].map((name) => hashText(name));

/** The feature whose weight for output `s` scores the step from `state` to `s`. */
export function transitionKey(state: number): number {
  return mix(FROM_STATE, state);
}

/** Call this after the last position's item. */
export function addTransitions(items: Items, states: number, amount = 1): void {
  for (let row = 0; row < states + 2; row++) {
    items.add(row < states ? transitionKey(row) : row === states ? FROM_START : TO_END, amount);
    items.endItem();
  }
}

/** Calls `visit` with each transition's place in a `Chain`'s table, and the place of its score among the last items. */
function eachTransition(states: number, visit: (inChain: number, inScores: number) => void): void {
  for (let from = 0; from <= states; from++)
    for (let to = 0; to < states; to++) visit(from * (states + 1) + to, from * states + to);
  for (let from = 0; from < states; from++) visit(from * (states + 1) + states, (states + 1) * states + from);
}

function chainOf(scores: Float64Array, states: number): Chain {
  const length = scores.length / states - (states + 2);
  const nodes = scores.slice(0, length * states);
  for (let at = 0; at < nodes.length; at += states) softmax(nodes, at, at + states);
  const transitions = new Float64Array((states + 1) ** 2);
  eachTransition(states, (inChain, inScores) => (transitions[inChain] = Math.exp(scores[nodes.length + inScores])));
  return { length, states, nodes, transitions };
}

function keepOnlyDecided({ nodes, states }: Chain, decided: ArrayLike<number>): void {
  for (let t = 0; t < decided.length; t++) {
    if (decided[t] === UNDECIDED) continue;
    const weight = Math.max(nodes[t * states + decided[t]], Number.MIN_VALUE ** 0.5);
    nodes.fill(0, t * states, (t + 1) * states)[t * states + decided[t]] = weight;
  }
}

/** The chance of each state at each position, given the decided ones. */
export function chainMarginals(scores: Float64Array, states: number, decided: ArrayLike<number>): Float64Array {
  const chain = chainOf(scores, states);
  const marginals = new Float64Array(chain.nodes.length);
  keepOnlyDecided(chain, decided);
  forwardBackward(chain, marginals);
  return marginals;
}

/** The likelihood of the decided states, summed over all that the other positions may be. */
export function chainLoss(states: number, decided: ArrayLike<number>): Example["loss"] {
  return (scores) => {
    const chain = chainOf(scores, states);
    const size = chain.nodes.length;
    const [counts, agreeing] = [new Float64Array(chain.transitions.length), new Float64Array(size)];
    const logAll = forwardBackward(chain, scores, counts);
    keepOnlyDecided(chain, decided);
    const logAgreeing = forwardBackward(chain, agreeing, counts, -1);
    for (let at = 0; at < size; at++) scores[at] -= agreeing[at];
    eachTransition(states, (inChain, inScores) => (scores[size + inScores] = counts[inChain]));
    return logAll - logAgreeing;
  };
}
