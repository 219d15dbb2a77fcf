import { readFileSync } from "node:fs";
import { dataPath, f1, mean } from "../kit.ts";

/** The gold lines before this may serve as labels; the rest are the test. */
const FIRST_TEST_LINE = 500;
export const LANGUAGES = ["eng", "tur", "ces", "kat", "hbo"];

export function rowsOf(text: string): string[][] {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
}

export function segmentationPath(language: string, name: string): string {
  return dataPath("morphology/segmentation", `${language}.${name}`);
}

export function goldRows(language: string): string[][] {
  return rowsOf(readFileSync(segmentationPath(language, "gold.tsv"), "utf8"));
}

function cutsOf(split: string): number[] {
  let end = 0;
  return split
    .split(" ")
    .slice(0, -1)
    .map((morph) => (end += morph.length));
}

/** Micro-averaged over the boundaries inside the test words. */
export function boundaryF1(language: string, output: string): number {
  const splits = new Map(rowsOf(output).map(([word, split]) => [word, split]));
  let [right, found, wanted] = [0, 0, 0];
  for (const [word, gold] of goldRows(language).slice(FIRST_TEST_LINE)) {
    const [ours, theirs] = [cutsOf(splits.get(word) ?? word), cutsOf(gold)];
    right += ours.filter((cut) => theirs.includes(cut)).length;
    found += ours.length;
    wanted += theirs.length;
  }
  return f1(right, found, wanted);
}

/** `scores` are in the order of the languages. */
export function meanAndEach(scores: readonly number[]): string {
  return `${mean(scores).toFixed(1)} (${scores.map((score, at) => `${LANGUAGES[at]} ${score.toFixed(1)}`).join(", ")})`;
}
