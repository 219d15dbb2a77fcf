/** First-order sequence models over word types: their expected counts, and the HMM trained by EM (Merialdo 1994). */
import { sentenceCount, type Text } from "../../../corpus/text.ts";
import type { Run } from "../../run.ts";
import { forwardBackward } from "../../sequence/chain.ts";
import { columnSums, normalizeRows } from "./tables.ts";
import type { TagDictionary, Tagging } from "./tagging.ts";

/** Probabilities, unnormalised weights or counts, as the case may be. */
export interface Hmm {
  readonly states: number;
  /** Laid out as in a `Chain`. */
  readonly transitions: Float64Array;
  /** At `type * states + state`. */
  readonly emissions: Float64Array;
}

/** Changes the weights of one token's states, which start at `nodes[at]`. */
export type Constraint = (token: number, nodes: Float64Array, at: number) => void;

export interface Pass {
  /** Expected counts are added to these. */
  readonly counts?: Hmm;
  readonly constrain?: Constraint;
  /** Receives the marginals of a sentence's tokens, in an array that is then reused. */
  readonly visit?: (firstToken: number, marginals: Float64Array) => void;
}

export function emptyHmm(states: number, typeCount: number): Hmm {
  return { states, transitions: new Float64Array((states + 1) ** 2), emissions: new Float64Array(typeCount * states) };
}

/** Runs forward-backward over every sentence, and returns the log of the text's total weight. */
export function passOver(text: Text, { states, transitions, emissions }: Hmm, pass: Pass): number {
  const { tokens, starts } = text;
  const { counts, constrain, visit } = pass;
  let [nodes, marginals] = [new Float64Array(0), new Float64Array(0)];
  let total = 0;
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    const first = starts[sentence];
    const length = starts[sentence + 1] - first;
    if (nodes.length < length * states)
      [nodes, marginals] = [new Float64Array(2 * length * states), new Float64Array(2 * length * states)];
    for (let t = 0, at = 0; t < length; t++, at += states) {
      for (let s = 0, row = tokens[first + t] * states; s < states; s++) nodes[at + s] = emissions[row + s];
      constrain?.(first + t, nodes, at);
    }
    total += forwardBackward({ length, states, nodes, transitions }, marginals, counts?.transitions);
    for (let t = 0, at = 0; counts && t < length; t++, at += states)
      for (let s = 0, row = tokens[first + t] * states; s < states; s++) counts.emissions[row + s] += marginals[at + s];
    visit?.(first, marginals.subarray(0, length * states));
  }
  return total;
}

/** The posterior of each token's state. */
export function tagWith(text: Text, hmm: Hmm, labels: readonly string[]): Tagging {
  const probabilities = new Float32Array(text.tokens.length * hmm.states);
  passOver(text, hmm, { visit: (first, marginals) => probabilities.set(marginals, first * hmm.states) });
  return { labels, probabilities };
}

/** Turns counts into probabilities, in place. A state that emits nothing stays so. */
export function normalizeHmm(hmm: Hmm): Hmm {
  const { states, transitions, emissions } = hmm;
  normalizeRows(transitions, states + 1);
  const scales = columnSums(emissions, states).map((total) => (total > 0 ? 1 / total : 0));
  for (let row = 0; row < emissions.length; row += states)
    for (let s = 0; s < states; s++) emissions[row + s] *= scales[s];
  return hmm;
}

const EM_ITERATIONS = 50;
const SMOOTHING = 0.01;
/** States that the dictionary does not tell apart would stay alike for ever without it. */
export const STARTING_NOISE = 0.1;

export function emHmm(text: Text, { labels, allowed }: TagDictionary, run: Run): Tagging {
  const smoothing = (): Hmm => {
    const counts = emptyHmm(labels.length, text.types.length);
    counts.transitions.fill(SMOOTHING);
    for (let at = 0; at < allowed.length; at++) counts.emissions[at] = SMOOTHING * allowed[at];
    return counts;
  };
  let hmm = smoothing();
  hmm.emissions.forEach((_, at) => (hmm.emissions[at] *= 1 + STARTING_NOISE * run.random.uniform()));
  for (let iteration = 0; iteration < EM_ITERATIONS; iteration++) {
    const counts = smoothing();
    run.report(iteration / EM_ITERATIONS, passOver(text, hmm, { counts }));
    hmm = normalizeHmm(counts);
  }
  return tagWith(text, hmm, labels);
}
