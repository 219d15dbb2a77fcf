import { expect, test } from "vitest";
import { SplitLearner, splitLoss } from "../../server/src/layers/morphology/split-learner.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { Morphology, type Cut } from "../../server/src/models/morphology/description-length.ts";
import { harrisSegmenter, learnBranching } from "../../server/src/models/morphology/harris.ts";
import { learnLexicon, lexiconSegmenter } from "../../server/src/models/morphology/lexicon.ts";
import { letterKeys } from "../../server/src/models/morphology/substrings.ts";
import { findVowels } from "../../server/src/models/morphology/vowels.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { Lattice } from "../../server/src/models/sequence/lattice.ts";
import { expectTrueGradient } from "../support/gradient.ts";

const listOf = (words: string[]) => ({ words, counts: words.map(() => 1) });
const STEMS = "som pik lim chez fung andik tembe imb ruk pend fik jeng kumbuk saidi tafut uliz chuku anguk".split(" ");
const VERBS = STEMS.flatMap((stem) => ["ni", "tu", "wa"].flatMap((who) => ["a", "eni"].map((end) => who + stem + end)));

test("the lexicon gives categories to the morphs of an unseen word, and ranks distinct splits", () => {
  const lexicon = lexiconSegmenter(learnLexicon(listOf(VERBS.filter((word) => word !== "tufungeni")), quietRun()));
  const splits = lexicon.splits("Tufungeni", 4);
  expect(splits[0].morphs).toEqual([
    { text: "Tu", category: "prefix" },
    { text: "fung", category: "stem" },
    { text: "eni", category: "suffix" },
  ]);
  expect(new Set(splits.map(({ morphs }) => morphs.map(({ text }) => text).join())).size).toBe(splits.length);
  expect(splits.reduce((total, { probability }) => total + probability, 0)).toBeLessThan(1 + 1e-9);
  expect(lexicon.boundaries("tufungeni")[2]).toBeGreaterThanOrEqual(splits[0].probability - 1e-6);
});

test("successor variety and entropy count the end of a word as a letter", () => {
  const harris = harrisSegmenter(learnBranching(listOf(["read", "reads", "reader", "reading", "red"])));
  const branches = harris.successors(letterKeys([..."reads"]));
  expect(branches.map(({ variety }) => variety)).toEqual([1, 1, 2, 1, 4, 1]);
  expect(branches[4].entropy).toBeCloseTo(2);
});

test("vowels are found from their neighbours", () => {
  expect([...findVowels(["banana", "kimono", "salami", "domino"].map((word) => [...word]))].sort()).toEqual([
    "a",
    "i",
    "o",
  ]);
});

test("a repair is kept only if it shortens the description, whose length stays exact", () => {
  const words = ["walk", "jump", "laugh"].flatMap((stem) => ["ed", "ing", "s"].map((suffix) => [stem, suffix]));
  const whole = words.map(([stem, suffix]): Cut => [stem + suffix, stem.length + suffix.length]);
  const split = words.map(([stem, suffix]): Cut => [stem + suffix, stem.length]);
  const morphology = new Morphology(whole);
  morphology.attempt(split);
  morphology.attempt(whole);
  expect(morphology.signatures()).toEqual([{ suffixes: ["ed", "ing", "s"], stems: ["walk", "jump", "laugh"] }]);
  expect(morphology.length).toBeCloseTo(new Morphology(split).length);
});

test("the split learner's gradient is true", () => {
  const random = new Random(1);
  const [boundaries, spans] = [4, 15];
  expectTrueGradient(
    (point, gradient) => {
      gradient.set(point);
      return splitLoss(new Lattice(), [2, 3, 5], gradient);
    },
    Float64Array.from({ length: boundaries + spans }, () => random.uniform() - 0.5),
  );
});

test("the split learner learns from decisions alone, with no evidence", () => {
  const decided = STEMS.slice(1).map((stem) => ["tu", stem, "eni"]);
  const learner = new SplitLearner({}, SplitLearner.fit(decided, {}, quietRun()));
  expect(learner.splits("tusomeni")[0].morphs.map(({ text }) => text)).toEqual(["tu", "som", "eni"]);
});
