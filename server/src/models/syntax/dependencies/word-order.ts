/**
 * On which side each tag has its head, read off the tags alone. Martínez Alonso, Agić, Plank and Søgaard (2017),
 * "Parsing Universal Dependencies without training", do this for adpositions.
 */
import { UD_TAGS } from "../../tagging/universal.ts";
import { NOUN, PUNCT, tagNumber, type Tags, type WordOrder } from "./preferences.ts";

/** A leaf that opens clauses and never closes them has its head to the right. */
const BY_EDGES = ["ADP", "SCONJ", "DET", "PART"].map(tagNumber);
const BY_NOUNS = ["ADJ"].map(tagNumber);
const PRIOR_COUNT = 3;
const STRONGEST = 2;

export function wordOrderOf(sentences: readonly Tags[]): WordOrder {
  const [before, after] = [new Float32Array(UD_TAGS.length), new Float32Array(UD_TAGS.length)];
  for (const tags of sentences) {
    tags.forEach((tag, word) => {
      const [left, right] = [tags[word - 1] ?? PUNCT, tags[word + 1] ?? PUNCT];
      if (BY_EDGES.includes(tag) ? left === PUNCT : BY_NOUNS.includes(tag) && right === NOUN) before[tag]++;
      if (BY_EDGES.includes(tag) ? right === PUNCT : BY_NOUNS.includes(tag) && left === NOUN) after[tag]++;
    });
  }
  return before.map((count, tag) =>
    Math.max(-STRONGEST, Math.min(STRONGEST, Math.log((count + PRIOR_COUNT) / (after[tag] + PRIOR_COUNT)))),
  );
}
