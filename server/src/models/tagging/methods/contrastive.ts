/**
 * Contrastive estimation (Smith and Eisner 2005): a globally normalised model that makes each sentence likely among its
 * neighbours. It has tag bigrams where the paper has trigrams.
 */
import { sentenceCount, sentenceTokens, type Text } from "../../../corpus/text.ts";
import type { Run } from "../../run.ts";
import { forwardBackward } from "../../sequence/chain.ts";
import { LatticeSums } from "../../sequence/word-lattice.ts";
import { passOver, tagWith } from "./hmm.ts";
import { fitWeights, type Loss } from "./log-linear.ts";
import { latticeOf, NODES_PER_WORD, type Change } from "./neighbourhoods.ts";
import { featureMatrix, spellingFeatures } from "./spelling.ts";
import { columnSums } from "./tables.ts";
import type { TagDictionary, Tagging } from "./tagging.ts";

const CHANGES = {
  del1word: ["delete-word"],
  trans1: ["transpose"],
  delortrans1: ["delete-word", "transpose"],
  del1subseq: ["delete-stretch"],
} as const satisfies Record<string, readonly Change[]>;

export type Neighbourhood = keyof typeof CHANGES | "length";

export const NEIGHBOURHOODS = [...Object.keys(CHANGES), "length"] as readonly Neighbourhood[];

const L2 = 3;
const ITERATIONS = 60;

function sentencesOf(text: Text): Int32Array[] {
  const all = Array.from({ length: sentenceCount(text) }, (_, sentence) => sentenceTokens(text, sentence));
  return all.filter(({ length }) => length > 0);
}

/** The log weight of the neighbourhoods in lattices. */
function latticeTotal(sentences: readonly Int32Array[], changes: readonly Change[], longest: number): Loss {
  const lattices = sentences.map((sentence) => latticeOf(sentence, changes));
  let sums: LatticeSums | undefined;
  return (weights, counts) => {
    sums ??= new LatticeSums(weights.states, (longest + 1) * NODES_PER_WORD);
    let total = 0;
    for (const lattice of lattices) total += sums.total(lattice, weights, counts);
    return total;
  };
}

/** The log weight of all sentences of each length. Any word may stand anywhere, so one chain serves for a length. */
function lengthTotal(sentences: readonly Int32Array[], longest: number): Loss {
  const withLength = new Int32Array(longest + 1);
  for (const { length } of sentences) withLength[length]++;
  return ({ states, transitions, emissions }, counts) => {
    const anyWord = columnSums(emissions, states);
    const nodes = Float64Array.from({ length: longest * states }, (_, at) => anyWord[at % states]);
    const marginals = new Float64Array(nodes.length);
    const visits = new Float64Array(states);
    let total = 0;
    withLength.forEach((count, length) => {
      if (count === 0) return;
      total += count * forwardBackward({ length, states, nodes, transitions }, marginals, counts.transitions, count);
      for (let at = 0; at < length * states; at++) visits[at % states] += count * marginals[at];
    });
    const shares = visits.map((count, s) => count && count / anyWord[s]);
    for (let row = 0; row < emissions.length; row += states)
      for (let s = 0; s < states; s++) counts.emissions[row + s] += shares[s] * emissions[row + s];
    return total;
  };
}

export function contrastiveLoss(text: Text, neighbourhood: Neighbourhood): Loss {
  const sentences = sentencesOf(text);
  const longest = sentences.reduce((most, { length }) => Math.max(most, length), 0);
  const neighbours =
    neighbourhood === "length"
      ? lengthTotal(sentences, longest)
      : latticeTotal(sentences, CHANGES[neighbourhood], longest);
  return (weights, slopes) => {
    const observed = passOver(text, weights, { counts: slopes });
    for (const table of [slopes.emissions, slopes.transitions])
      for (let at = 0; at < table.length; at++) table[at] *= -1;
    return neighbours(weights, slopes) - observed;
  };
}

export function contrastive(text: Text, dictionary: TagDictionary, neighbourhood: Neighbourhood, run: Run): Tagging {
  const features = featureMatrix(text.types.map(spellingFeatures));
  const model = { features, dictionary, l2: L2 };
  return tagWith(text, fitWeights(model, contrastiveLoss(text, neighbourhood), ITERATIONS, run), dictionary.labels);
}
