/**
 * Tagging with the help of other languages' treebanks (Cohen, Das and Smith 2011). A coarse feature HMM, whose
 * transitions from each tag are a learned mixture of the helpers', is fitted to the raw text. It is then the start of
 * a feature HMM with transitions of its own. Beyond the paper, the helpers also lend the tags that go with a word's
 * shape and frequency, which holds each state to its meaning.
 */
import { sentenceCount, typeCounts, type Text } from "../../../corpus/text.ts";
import { minimize, type Objective } from "../../math/lbfgs.ts";
import { normalize, softmax } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { hmmLoss } from "./feature-hmm.ts";
import { emptyHmm, normalizeHmm, tagWith, type Hmm } from "./hmm.ts";
import { fitWeights, objectiveOf, parameterCount, type LogLinear } from "./log-linear.ts";
import { featureMatrix, shapeOf, spellingFeatures } from "./spelling.ts";
import { normalizeRows } from "./tables.ts";
import { UNLABELLED, type LabelledText, type TagDictionary, type Tagging } from "./tagging.ts";

const TRANSITION_SMOOTHING = 0.1;
const KIND_SMOOTHING = 0.01;
const L2 = 30;
const COARSE_ITERATIONS = 20;
const FINE_ITERATIONS = 20;
/** Shares of the text that part rare words from common ones, and those from function words. */
const FREQUENCY_BANDS = [0.0003, 0.001, 0.004];
const SHORT_WORD = 3;

function transitionsOf({ text, labels, tags }: LabelledText): Float64Array {
  const edge = labels.length;
  const counts = new Float64Array((edge + 1) ** 2).fill(TRANSITION_SMOOTHING);
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    let before = edge;
    for (const tag of [...tags.subarray(text.starts[sentence], text.starts[sentence + 1]), edge]) {
      if (before !== UNLABELLED && tag !== UNLABELLED) counts[before * (edge + 1) + tag]++;
      before = tag;
    }
  }
  normalizeRows(counts, edge + 1);
  return counts;
}

/** What can be said of each type in any language. */
function kindsOf(text: Text): string[] {
  return Array.from(typeCounts(text), (count, type) => {
    const shape = shapeOf(text.types[type]);
    if (shape !== "plain") return shape;
    const band = FREQUENCY_BANDS.filter((share) => count - 1 > share * text.tokens.length).length;
    return `${band} ${band > 0 && text.types[type].length <= SHORT_WORD}`;
  });
}

/** Each word's count, shared out as the helpers share out words of its kind. */
function emissionsByKind(text: Text, helpers: readonly LabelledText[], states: number): Float64Array {
  const tagsOfKind = new Map(kindsOf(text).map((kind) => [kind, new Float64Array(states).fill(KIND_SMOOTHING)]));
  for (const { text: other, tags } of helpers) {
    const kinds = kindsOf(other);
    tags.forEach((tag, token) => {
      const counts = tagsOfKind.get(kinds[other.tokens[token]]);
      if (counts && tag !== UNLABELLED) counts[tag]++;
    });
  }
  for (const counts of tagsOfKind.values()) normalize(counts);
  const [kinds, counts] = [kindsOf(text), typeCounts(text)];
  const emissions = new Float64Array(kinds.length * states);
  kinds.forEach((kind, type) =>
    emissions.set(
      tagsOfKind.get(kind)!.map((share) => share * counts[type]),
      type * states,
    ),
  );
  return emissions;
}

/** Sets each row of `mixed` from the row's scores for the helpers, and returns the helpers' shares. */
function mix(mixed: Float64Array, tables: readonly Float64Array[], scores: Float64Array): Float64Array {
  const width = scores.length / tables.length;
  const shares = scores.slice();
  mixed.fill(0);
  for (let r = 0; r < width; r++) {
    softmax(shares, r * tables.length, (r + 1) * tables.length);
    tables.forEach((table, helper) => {
      for (let at = r * width; at < (r + 1) * width; at++) mixed[at] += shares[r * tables.length + helper] * table[at];
    });
  }
  return shares;
}

/**
 * The coarse model's loss. Its parameters are the emission weights, then a score for each tag and helper.
 * It leaves the mixture in the transitions of the model's base.
 */
export function mixtureObjective(
  text: Text,
  model: LogLinear & { base: Hmm },
  tables: readonly Float64Array[],
): Objective {
  const objective = objectiveOf(model, hmmLoss(text));
  const mixed = model.base.transitions;
  const width = model.base.states + 1;
  const [inner, innerGradient] = [new Float64Array(parameterCount(model)), new Float64Array(parameterCount(model))];
  const first = inner.length - mixed.length;
  return (point, gradient) => {
    const shares = mix(mixed, tables, point.subarray(first));
    inner.set(point.subarray(0, first));
    const value = objective(inner, innerGradient.fill(0));
    gradient.set(innerGradient.subarray(0, first));
    shares.forEach((share, score) => {
      const [row, table] = [Math.floor(score / tables.length) * width, tables[score % tables.length]];
      for (let at = row; at < row + width; at++)
        gradient[first + score] += innerGradient[first + at] * share * (table[at] / mixed[at] - 1);
    });
    return value;
  };
}

/** The helpers have the dictionary's labels. */
export function tagByHelpers(
  text: Text,
  dictionary: TagDictionary,
  helpers: readonly LabelledText[],
  run: Run,
): Tagging {
  const states = dictionary.labels.length;
  const tables = helpers.map(transitionsOf);
  const base = { ...emptyHmm(states, 0), emissions: emissionsByKind(text, helpers, states) };
  const model = { features: featureMatrix(text.types.map(spellingFeatures)), dictionary, base, l2: L2 };
  const emissionWeights = model.features.columnCount * states;
  const coarse = new Float64Array(emissionWeights + (states + 1) * tables.length);
  minimize(mixtureObjective(text, model, tables), coarse, { iterations: COARSE_ITERATIONS }, partOf(run, 0, 0.5));
  mix(base.transitions, tables, coarse.subarray(emissionWeights));
  const start = new Float64Array(parameterCount(model));
  start.set(coarse.subarray(0, emissionWeights));
  const weights = fitWeights(model, hmmLoss(text), FINE_ITERATIONS, partOf(run, 0.5, 1), start);
  return tagWith(text, normalizeHmm(weights), dictionary.labels);
}
