/** The two baselines of Das and Petrov (2011), which learn from tags carried over from a translation. */
import type { Text } from "../../../corpus/text.ts";
import { argmax, sum } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { featureHmm } from "./feature-hmm.ts";
import { columnSums, sumRows } from "./tables.ts";
import { tagDictionary, UNLABELLED, type TagDictionary, type Tagging } from "./tagging.ts";
import { tnt } from "./tnt.ts";

export interface Projected {
  readonly labels: readonly string[];
  /** At `token * labels.length + label`: the weight of the token's links to words with that label. */
  readonly votes: Float64Array;
}

/** A word's dictionary entry has the labels with at least this share. */
const LEAST_SHARE = 0.2;

/** From a row of label weights for each type. A type with no weight is left unlisted. */
export function thresholded(weights: Float64Array, labels: readonly string[]): TagDictionary {
  const width = labels.length;
  const pairs: [number, number][] = [];
  for (let type = 0, row = 0; row < weights.length; type++, row += width) {
    const least = Math.min(
      LEAST_SHARE * sum(weights, row, row + width),
      weights[row + argmax(weights, row, row + width)],
    );
    for (let label = 0; least > 0 && label < width; label++)
      if (weights[row + label] >= least) pairs.push([type, label]);
  }
  return tagDictionary(labels, weights.length / width, pairs);
}

/**
 * Direct projection (Yarowsky and Ngai 2001): TnT trained on the projected tags. The paper gives an unlinked token the
 * commonest tag; here that happens only if no token of its word is linked.
 */
export function directProjection(text: Text, { labels, votes }: Projected, run: Run): Tagging {
  const width = labels.length;
  const commonest = argmax(columnSums(votes, width));
  const ofType = sumRows(votes, width, text.tokens, text.types.length);
  const tags = text.tokens.map((type, token) => {
    const [start, end] = [token * width, (token + 1) * width];
    if (sum(votes, start, end) > 0) return argmax(votes, start, end);
    return sum(ofType, type * width, (type + 1) * width) > 0 ? UNLABELLED : commonest;
  });
  return tnt({ text, labels, tags }, text, run);
}

/** A feature HMM under a dictionary of the tags that each word's links give it. */
export function projectedDictionary(text: Text, { labels, votes }: Projected, run: Run): Tagging {
  return featureHmm(text, thresholded(sumRows(votes, labels.length, text.tokens, text.types.length), labels), run);
}
