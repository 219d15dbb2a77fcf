/** How much a pattern would interest a linguist. The model's own counts put `the __ of` first. */
import type { Text } from "../../corpus/text.ts";
import { tally } from "../math/tally.ts";
import { logAdd, sum } from "../math/vectors.ts";
import { gapsOf, type Occurrence } from "./trie.ts";

export interface Merit {
  /** For each word after the first, the log of how much more often it comes than chance would bring it that near. */
  readonly cohesion: number;
  /** The share of its rarest word's tokens that are in this pattern. */
  readonly loyalty: number;
  readonly usefulness: number;
}

/** Repeats within one of this many equal parts of the text count less: they are topics, more than constructions. */
const PARTS = 300;
/** So many occurrences could be an accident. */
const ACCIDENTS = 1.5;
/** Cohesion counts from about here, and up to a point past which it only reflects how rare the words are. */
const WEAK_COHESION = 1;
const GREATEST_STRENGTH = 4;
/** A pattern is discounted once even its rarest word makes up this share of the text. */
const COMMON_SHARE = 0.005;
/** What a pattern loses if its gaps always hold the same words. */
const FIXED_FILLER_DISCOUNT = 0.7;

function spreadCount(occurrences: readonly Occurrence[], words: number): number {
  const byPart = tally(occurrences.map(([first]) => Math.floor((PARTS * first) / words)));
  return sum(byPart.map(([, count]) => Math.sqrt(count)));
}

function openness(occurrences: readonly Occurrence[], tokens: Int32Array): number {
  if (gapsOf(occurrences[0]).length === 0) return 1;
  const [[, commonest]] = tally(occurrences.map((each) => tokens.subarray(each[0], each.at(-1)).join()));
  return 1 - (FIXED_FILLER_DISCOUNT * commonest) / occurrences.length;
}

export function judge(occurrences: readonly Occurrence[], { tokens }: Text, wordCounts: Int32Array): Merit {
  const shares = occurrences[0].map((at) => wordCounts[tokens[at]] / tokens.length);
  const joins = shares.length - 1;
  const logGaps = occurrences.flatMap(gapsOf).map(({ start, end }) => Math.log(end - start));
  const logChance = sum(shares.map(Math.log)) + sum(logGaps) / occurrences.length;
  const cohesion = (Math.log(occurrences.length / tokens.length) - logChance) / joins;
  const strength = Math.min(logAdd(0, cohesion - WEAK_COHESION), GREATEST_STRENGTH);
  const support = Math.max(spreadCount(occurrences, tokens.length) - ACCIDENTS, Number.EPSILON);
  const rarest = Math.min(...shares);
  const commonness = (1 + rarest / COMMON_SHARE) ** 2;
  return {
    cohesion,
    loyalty: occurrences.length / tokens.length / rarest,
    usefulness: (support * strength * openness(occurrences, tokens)) / commonness / Math.sqrt(joins),
  };
}
