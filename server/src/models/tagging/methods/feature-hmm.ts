/**
 * An HMM whose emissions and transitions are locally normalised log-linear models, trained by L-BFGS on the marginal
 * likelihood itself: Berg-Kirkpatrick et al. (2010), "Painless Unsupervised Learning with Features".
 */
import type { Text } from "../../../corpus/text.ts";
import { sum } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { normalizeHmm, passOver, tagWith } from "./hmm.ts";
import { fitWeights, type Loss } from "./log-linear.ts";
import { featureMatrix, spellingFeatures } from "./spelling.ts";
import { columnSums } from "./tables.ts";
import type { TagDictionary, Tagging } from "./tagging.ts";

const L2 = 1;
const ITERATIONS = 60;

/** The negative log-likelihood of the text. */
export function hmmLoss(text: Text): Loss {
  return (weights, counts) => {
    const { states, transitions, emissions } = normalizeHmm(weights);
    const likelihood = passOver(text, weights, { counts });
    const emitted = columnSums(counts.emissions, states);
    for (let row = 0; row < emissions.length; row += states)
      for (let s = 0; s < states; s++)
        counts.emissions[row + s] = emitted[s] * emissions[row + s] - counts.emissions[row + s];
    for (let row = 0; row < transitions.length; row += states + 1) {
      const left = sum(counts.transitions, row, row + states + 1);
      for (let at = row; at <= row + states; at++)
        counts.transitions[at] = left * transitions[at] - counts.transitions[at];
    }
    return -likelihood;
  };
}

export function featureHmm(text: Text, dictionary: TagDictionary, run: Run): Tagging {
  const model = { features: featureMatrix(text.types.map(spellingFeatures)), dictionary, l2: L2 };
  return tagWith(text, normalizeHmm(fitWeights(model, hmmLoss(text), ITERATIONS, run)), dictionary.labels);
}
