/**
 * Sequence models whose weights come from features of word types. The parameters are a weight for each feature and
 * state, then one for each transition. The feature HMM and the contrastive MRF differ only in how they normalise.
 */
import { minimize, type Objective } from "../../math/lbfgs.ts";
import { multiply, multiplyTransposed, type SparseMatrix } from "../../math/sparse.ts";
import { addScaled } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { emptyHmm, STARTING_NOISE, type Hmm } from "./hmm.ts";
import type { TagDictionary } from "./tagging.ts";

export interface LogLinear {
  readonly features: SparseMatrix;
  readonly dictionary: TagDictionary;
  /** Fixed factors on the weights: the model when all parameters are zero. */
  readonly base?: Hmm;
  /** The loss gains half of this times the squared parameters. */
  readonly l2: number;
}

/**
 * Returns the loss under these weights, which it may normalise in place, and fills `slopes`, which arrives as zeros,
 * with the loss's gradient by the log of each weight.
 */
export type Loss = (weights: Hmm, slopes: Hmm) => number;

export function parameterCount({ features, dictionary: { labels } }: LogLinear): number {
  return features.columnCount * labels.length + (labels.length + 1) ** 2;
}

function fillWeights(weights: Hmm, { features, dictionary: { allowed }, base }: LogLinear, point: Float64Array): Hmm {
  const { states, emissions, transitions } = weights;
  multiply(features, point, states, emissions.fill(0));
  for (let at = 0; at < emissions.length; at++)
    emissions[at] = allowed[at] ? Math.exp(emissions[at]) * (base ? base.emissions[at] : 1) : 0;
  for (let at = 0, first = features.columnCount * states; at < transitions.length; at++)
    transitions[at] = Math.exp(point[first + at]) * (base ? base.transitions[at] : 1);
  return weights;
}

function emptyWeights({ dictionary }: LogLinear): Hmm {
  return emptyHmm(dictionary.labels.length, dictionary.isListed.length);
}

export function objectiveOf(model: LogLinear, loss: Loss): Objective {
  const [weights, slopes] = [emptyWeights(model), emptyWeights(model)];
  return (point, gradient) => {
    slopes.emissions.fill(0);
    slopes.transitions.fill(0);
    let value = loss(fillWeights(weights, model, point), slopes);
    multiplyTransposed(model.features, slopes.emissions, slopes.states, gradient);
    gradient.set(slopes.transitions, model.features.columnCount * slopes.states);
    addScaled(gradient, point, model.l2);
    for (let at = 0; at < point.length; at++) value += (model.l2 / 2) * point[at] ** 2;
    // An overflow must not pass for a good step.
    return Number.isFinite(value) ? value : Infinity;
  };
}

/** Zeros, unless nothing else tells the states apart. */
function startingPoint(model: LogLinear, run: Run): Float64Array {
  const noise = model.base || model.dictionary.isListed.includes(1) ? 0 : STARTING_NOISE;
  return Float64Array.from({ length: parameterCount(model) }, () => noise && noise * (run.random.uniform() - 0.5));
}

/** The weights, not normalised, that minimise the loss. */
export function fitWeights(
  model: LogLinear,
  loss: Loss,
  iterations: number,
  run: Run,
  point = startingPoint(model, run),
): Hmm {
  minimize(objectiveOf(model, loss), point, { iterations }, run);
  return fillWeights(emptyWeights(model), model, point);
}
