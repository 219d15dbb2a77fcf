/** What the split learner sees of a word: an item for each place between letters, and one for each possible morph. */
import { mix } from "../../corpus/hash.ts";
import type { Branch, BranchingView } from "../../models/morphology/harris.ts";
import type { LexiconView } from "../../models/morphology/lexicon.ts";
import { PREFIX, STEM, SUFFIX, type Segmenter } from "../../models/morphology/segmenter.ts";
import { LONGEST_MORPH } from "../../models/morphology/substrings.ts";
import { Items } from "../learner.ts";

/** The learner works with any of these, or with none. */
export interface SplitEvidence {
  readonly lexicon?: LexiconView;
  readonly branching?: BranchingView;
  /** Further opinions; each must keep its place in the list. */
  readonly others?: readonly (Segmenter | undefined)[];
}

/** How many labelled words have the morph with this key. */
export type MorphCounts = (key: number) => number;

const enum Feature {
  Bias = 1,
  Before,
  After,
  Across,
  Shape,
  Odds,
  Branch,
  Completion,
  Morph,
  Length,
  Known,
  Lexicon,
  Word,
  Frequency,
}

const LONGEST_CONTEXT = 4;
const WORD_EDGE = 1;
const LEAST_CHANCE = 0.02;
const ODDS_SCALE = 0.5;
/** The completions of a beginning that more words share say little about any of them. */
const MOST_WORDS_OF_A_STEM = 200;
/** More words than this begin with a short word by accident. */
const MANY_WORDS = 30;

/** With no labels, the learner follows the lexicon's boundaries. */
export const PRIOR_WEIGHTS = [[mix(Feature.Odds, 0), 1 / ODDS_SCALE]];

/** 0 for none, and then one step for each doubling. */
function magnitude(count: number): number {
  return 32 - Math.clz32(Math.round(count));
}

/** Item `at - 1` is for a boundary before letter `at`. The morphs follow, in order of start and then of end. */
export function splitItems(
  form: string,
  letters: readonly number[],
  evidence: SplitEvidence,
  known: MorphCounts,
): Items {
  const items = new Items();
  const { lexicon, branching, others = [] } = evidence;
  const opinions = [lexicon, ...others].map((segmenter) => segmenter?.boundaries(form));
  const sides = branching ? [branching.successors(letters), branching.predecessors(letters)] : [];
  const shape = letters.map((letter) => (branching?.vowels.has(letter) ? 2 : 3));
  for (let at = 1; at < letters.length; at++) {
    items.add(Feature.Bias);
    addContexts(items, letters, at);
    addShapes(items, shape, at);
    opinions.forEach((chances, source) => chances && addOpinion(items, source, chances[at]));
    sides.forEach((branches, side) => addBranch(items, side, branches[at], branches[side ? at + 1 : at - 1]));
    items.endItem();
  }
  for (let start = 0; start < letters.length; start++) {
    for (let end = start + 1, key = 0; end <= Math.min(letters.length, start + LONGEST_MORPH); end++) {
      key = mix(key, letters[end - 1]);
      const place = (start === 0 ? 1 : 0) + (end === letters.length ? 2 : 0);
      addMorph(items, key, end - start, place, evidence, known(key));
      items.endItem();
    }
  }
  return items;
}

function addContexts(items: Items, letters: readonly number[], at: number): void {
  let [before, after]: number[] = [Feature.Before, Feature.After];
  for (let size = 1; size <= LONGEST_CONTEXT; size++) {
    if (at - size >= -1) items.add((before = mix(before, letters[at - size] ?? WORD_EDGE)));
    if (at + size <= letters.length + 1) items.add((after = mix(after, letters[at + size - 1] ?? WORD_EDGE)));
    if (size > 2) continue;
    items.add(mix(mix(Feature.Across, before), letters[at]));
    if (size === 2) items.add(mix(mix(Feature.Across, after), letters[at - 1]));
  }
}

/** The pattern of vowels and consonants around a place. */
function addShapes(items: Items, shape: readonly number[], at: number): void {
  for (let size = 1, key: number = Feature.Shape; size <= 2; size++) {
    items.add(mix(mix(key, 0), shape[at - size] ?? WORD_EDGE));
    items.add((key = mix(mix(key, shape[at - size] ?? WORD_EDGE), shape[at + size - 1] ?? WORD_EDGE)));
  }
}

function addOpinion(items: Items, source: number, chance: number): void {
  items.add(mix(Feature.Odds, source), ODDS_SCALE * Math.log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE)));
}

function addBranch(items: Items, side: number, here: Branch, before: Branch): void {
  const kind = mix(Feature.Branch, side);
  items.add(mix(kind, 0), here.entropy / 2);
  items.add(mix(kind, 1), (here.entropy - before.entropy) / 2);
  items.add(mix(kind, 2), Math.log((here.variety + 1) / (before.variety + 1)));
  items.add(mix(kind, 3), Math.log((here.words + 1) / (before.words + 1)) / 2);
  items.add(mix(kind, 4), Math.log(here.variety + 1));
  if (here.count > 0) items.add(mix(kind, here.words > MANY_WORDS ? 5 : 6));
  if (here.variety <= 1) items.add(mix(kind, 7));
  if (here.words >= MOST_WORDS_OF_A_STEM) return;
  for (let bits = here.completions; bits !== 0; bits &= bits - 1)
    items.add(mix(mix(Feature.Completion, side), bits & -bits), 0.5);
}

/** `place` tells whether the morph starts the word, ends it, or both. */
function addMorph(
  items: Items,
  key: number,
  length: number,
  place: number,
  { lexicon, branching }: SplitEvidence,
  labelled: number,
): void {
  const size = Math.min(length, 4);
  items.add(mix(Feature.Morph, key));
  if (length <= LONGEST_CONTEXT) items.add(mix(mix(Feature.Morph, key), place));
  items.add(mix(mix(Feature.Length, place), Math.min(length, 8)));
  if (labelled > 0) {
    items.add(mix(Feature.Known, size));
    items.add(Feature.Known, Math.log(labelled) / 2);
  }
  if (lexicon) {
    const asStem = lexicon.countOf(key, STEM);
    const asAffix = lexicon.countOf(key, place === 1 ? PREFIX : SUFFIX);
    if (asStem > 0) items.add(mix(mix(Feature.Lexicon, STEM), size), Math.log1p(asStem) / 2);
    if (asAffix > 0) items.add(mix(mix(Feature.Lexicon, SUFFIX), mix(size, place)), Math.log1p(asAffix) / 4);
  }
  const count = branching?.countOf(key) ?? 0;
  if (count > 0) {
    items.add(mix(mix(Feature.Word, place), size));
    items.add(mix(Feature.Frequency, size), magnitude(count) / 10);
  }
}
