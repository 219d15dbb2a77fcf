/** The README's figures, measured again. The run fails if one has worsened. */
import { readFileSync } from "node:fs";
import { mean, replay, runGlossator, type Figure } from "../kit.ts";
import { boundaryF1, LANGUAGES, segmentationPath } from "../segmentation/score.ts";
import { treebank, TRANSLATED, UNTRANSLATED } from "../tagging/treebanks.ts";
import { align, PAIRS } from "../translation/error-rate.ts";

/** A replay's figure moves a little with the moments at which refits arrive. */
const TOLERANCE = 0.03;
const GLOSSED = ["lez", "ddo", "usp"];

function tagCorrections(names: readonly string[], ...args: string[]): number[] {
  return names.map((name) => replay(treebank(name), ...args).correctionsPer100.upos);
}

const HEADLINES = [
  { measure: "Tags, six languages with translations", take: () => tagCorrections(TRANSLATED) },
  { measure: "Tags, four languages without", take: () => tagCorrections(UNTRANSLATED, "--no-translation") },
  {
    measure: "Morpheme glosses, three languages",
    take: () =>
      GLOSSED.map(
        (code) => replay(`morphology/igt/${code}.train.txt`, "--layers", "mseg,mgloss").correctionsPer100.mgloss,
      ),
  },
  { measure: "Word alignment error rate, three pairs", take: () => PAIRS.map((pair) => align(pair).errorRate) },
  {
    measure: "Morpheme boundary F1 with no labels, five languages",
    take: () =>
      LANGUAGES.map((code) => boundaryF1(code, runGlossator("segment", segmentationPath(code, "words.txt")).stdout)),
    isHigherBetter: true,
  },
];

function statedFigure(measure: string): number {
  const rows = readFileSync("README.md", "utf8").split("\n");
  const stated = Number(rows.find((row) => row.startsWith(`| ${measure} |`))?.split("|")[2]);
  if (Number.isNaN(stated)) throw new Error(`The README states no figure for "${measure}".`);
  return stated;
}

export default function* headline(): Iterable<Figure> {
  for (const { measure, take, isHigherBetter } of HEADLINES) {
    const [stated, ours] = [statedFigure(measure), mean(take())];
    const holds = isHigherBetter ? ours >= stated * (1 - TOLERANCE) : ours <= stated * (1 + TOLERANCE);
    if (!holds) process.exitCode = 1;
    yield { measure, ours, goal: `${stated}, as in the README${holds ? "" : ": WORSE"}` };
  }
}
