/** Tags carried from the words of translations to the words that they are linked with. */
import { typeCounts, type Text } from "../../corpus/text.ts";
import { addScaled, normalize } from "../math/vectors.ts";
import type { SparseRows } from "../translation/links.ts";
import { COUNTERPART_TAGS } from "./kinds.ts";
import { UD_TAGS, wordSet } from "./universal.ts";

/** One translation: a row of links for each token of the corpus, and a tag and a kind for each token of its own. */
export interface LinkedTags {
  readonly links: SparseRows;
  readonly tags: Int8Array;
  readonly kinds: Int8Array;
}

const IS_CONTENT = UD_TAGS.map((tag) => wordSet("NOUN VERB ADJ ADV PROPN NUM").has(tag));
const PUNCT = UD_TAGS.indexOf("PUNCT");

/** A word linked to "in the house" is a noun: beside a content word, function words count for only this much. */
const BESIDE_CONTENT = 0.3;

/** Fills `shares` with each UD tag's share of the token's links. They sum to the result, which is at most one. */
export function projectToken(sides: readonly LinkedTags[], token: number, shares: Float32Array): number {
  shares.fill(0);
  let total = 0;
  for (const { links, tags, kinds } of sides) {
    const { starts, targets, probabilities } = links;
    let content = 0;
    for (let at = starts[token]; at < starts[token + 1]; at++)
      if (IS_CONTENT[tags[targets[at]]]) content = Math.min(content + probabilities[at], 1);
    for (let at = starts[token]; at < starts[token + 1]; at++) {
      const tag = tags[targets[at]];
      // Punctuation is known by sight, so a link to it can only mislead.
      if (tag === PUNCT) continue;
      const weight = probabilities[at] * (IS_CONTENT[tag] ? 1 : 1 - content * (1 - BESIDE_CONTENT));
      addScaled(shares, COUNTERPART_TAGS[kinds[targets[at]]], weight);
      total += weight;
    }
  }
  if (total > 1) normalize(shares);
  return Math.min(total, 1);
}

/** A word of the translation that is linked this often has a counterpart in the language. */
const SHARE_WITH_COUNTERPART = 0.7;
const STRAY_POWER = 3;
const UNSEEN_LINKS = 5;

/** Weakens the links to words that mostly go unlinked, such as "the" in a language with no articles. */
export function weakenStrayLinks(links: SparseRows, target: Text): SparseRows {
  const { targets, probabilities } = links;
  const counts = typeCounts(target);
  const linked = new Float32Array(counts.length).fill(UNSEEN_LINKS);
  targets.forEach((token, at) => (linked[target.tokens[token]] += probabilities[at]));
  const trust = linked.map((total, type) => Math.min(total / counts[type] / SHARE_WITH_COUNTERPART, 1) ** STRAY_POWER);
  return {
    ...links,
    probabilities: probabilities.map((probability, at) => probability * trust[target.tokens[targets[at]]]),
  };
}

export interface StrongestLink<Side> {
  readonly side: Side;
  readonly target: number;
  readonly probability: number;
}

export function strongestLink<Side extends LinkedTags>(
  sides: readonly Side[],
  token: number,
): StrongestLink<Side> | undefined {
  let best: StrongestLink<Side> | undefined;
  for (const side of sides) {
    const { starts, targets, probabilities } = side.links;
    let bestWeight = best?.probability ?? 0;
    for (let at = starts[token]; at < starts[token + 1]; at++) {
      const weight = probabilities[at] * (IS_CONTENT[side.tags[targets[at]]] ? 1 : 1 - BESIDE_CONTENT);
      if (weight <= bestWeight) continue;
      best = { side, target: targets[at], probability: probabilities[at] };
      bestWeight = weight;
    }
  }
  return best;
}
