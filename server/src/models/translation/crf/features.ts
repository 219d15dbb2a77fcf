/** The translations that the CRF may choose for each source word, and their features. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { typeCounts } from "../../../corpus/text.ts";
import { KeyIndex } from "../../math/key-index.ts";
import { sparseMatrix, type Entry, type SparseMatrix } from "../../math/sparse.ts";
import type { Bitext, Guidance } from "../bitext.ts";
import { pairLikeness } from "../likeness.ts";
import { indexPairs, listedPairs } from "../pairs.ts";
import { cut, stemOf } from "../word-shapes.ts";

export interface Candidates {
  /** The candidates of source type `s` are those from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: Int32Array;
  /** For each cell, its candidate, or -1 if the pair was pruned. */
  readonly ofCell: Int32Array;
  /** For each candidate, its target's share of the target text. */
  readonly shares: Float32Array;
  /** A row for each candidate. */
  readonly features: SparseMatrix;
}

export interface Knowledge {
  /** The simpler model's posterior for each cell. */
  readonly posteriors: Float32Array;
  readonly dictionary: Guidance["dictionary"];
  /** The class of each type. */
  readonly sourceClasses: Int32Array;
  readonly targetClasses: Int32Array;
}

const MOST_CANDIDATES = 20;
const LEAST_LINKS = 0.02;
const AFFIX_LETTERS = 3;
const [SIMPLER, PAIR, STEMS, CLASSES, IDENTICAL, PREFIX, SUFFIX, ALIKE, LISTED, LINKS] = Array(10).keys();
/** The one feature whose weight starts at 1, so that training starts near the simpler model. */
export const SIMPLER_MODEL_FEATURE = 0;

export function findCandidates(bitext: Bitext, knowledge: Knowledge): Candidates {
  const { source, target } = bitext;
  const pairs = indexPairs(bitext);
  const links = new Float32Array(pairs.targets.length);
  for (let cell = 0; cell < pairs.ofCell.length; cell++) links[pairs.ofCell[cell]] += knowledge.posteriors[cell] ** 2;
  const [alike, listed] = [pairLikeness(pairs), listedPairs(pairs, knowledge.dictionary, (word) => word)];
  const [sourceCounts, targetCounts] = [typeCounts(source), typeCounts(target)];
  const index = new KeyIndex([SIMPLER]);

  const featuresOf = (type: number, pair: number, share: number): Entry[] => {
    const [word, other] = [source.types[type], target.types[pairs.targets[pair]]];
    const isLong = Math.min(word.length, other.length) > AFFIX_LETTERS;
    const features: [key: number, amount: number | boolean][] = [
      [SIMPLER, Math.log((links[pair] + LEAST_LINKS) / (sourceCounts[type] + 1) / share)],
      [mix(LINKS, Math.min(4, Math.round(Math.log2(links[pair])))), 1],
      [mix(PAIR, pair), sourceCounts[type] > 1],
      [hashText(stemOf(word), hashText(stemOf(other), STEMS)), sourceCounts[type] > 1],
      [mix(mix(CLASSES, knowledge.sourceClasses[type]), knowledge.targetClasses[pairs.targets[pair]]), 1],
      [IDENTICAL, word === other],
      [PREFIX, isLong && cut(word, AFFIX_LETTERS) === cut(other, AFFIX_LETTERS)],
      [SUFFIX, isLong && cut(word, -AFFIX_LETTERS) === cut(other, -AFFIX_LETTERS)],
      [ALIKE, alike[pair] ** 2],
      [LISTED, listed.has(pair)],
    ];
    return features.flatMap(([key, amount]): Entry[] => (amount ? [[index.add(key), Number(amount)]] : []));
  };

  const candidateOfPair = new Int32Array(links.length).fill(-1);
  const starts = new Int32Array(source.types.length + 1);
  const shares: number[] = [];
  function* rows(): Iterable<Entry[]> {
    for (let type = 0; type < source.types.length; starts[++type] = shares.length) {
      const kept: number[] = [];
      for (let pair = pairs.starts[type]; pair < pairs.starts[type + 1]; pair++)
        if (links[pair] >= LEAST_LINKS || alike[pair] > 0.6 || listed.has(pair)) kept.push(pair);
      for (const pair of kept.sort((a, b) => links[b] - links[a]).slice(0, MOST_CANDIDATES)) {
        const share = targetCounts[pairs.targets[pair]] / target.tokens.length;
        candidateOfPair[pair] = shares.push(share) - 1;
        yield featuresOf(type, pair, share);
      }
    }
  }
  const features = sparseMatrix(rows());
  return {
    starts,
    features,
    shares: Float32Array.from(shares),
    ofCell: pairs.ofCell.map((pair) => candidateOfPair[pair]),
  };
}
