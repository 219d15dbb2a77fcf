import { readFileSync } from "node:fs";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { brackets } from "../../server/src/formats/brackets/brackets.ts";
import { labelledF1 } from "../brackets/score.ts";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";

const LONGEST_SCORED = 40;

function treesOf(text: string): Sentence[] {
  const dialect = brackets.open("", {});
  return text
    .trim()
    .split("\n")
    .map((line) => dialect.read([line]).sentence!);
}

function parseMasc(...options: string[]): ReturnType<typeof runGlossator> & { readonly f1: number } {
  const all = treesOf(readFileSync(dataPath("constituency/en-masc-test.ptb"), "utf8"));
  const gold = all.filter(({ words }) => words.length <= LONGEST_SCORED);
  const tokens = scratchFile("tokens.txt", gold.map(({ words }) => words.map(({ form }) => form).join(" ")).join("\n"));
  const measured = runGlossator(
    "parse",
    tokens,
    "--learn-from",
    dataPath("constituency/en-masc-train.ptb"),
    ...options,
  );
  return { ...measured, f1: labelledF1(treesOf(measured.stdout), gold) };
}

export default function* figures(): Iterable<Figure> {
  const { f1, cpuSeconds, peakMegabytes } = parseMasc();
  yield { measure: "Labelled F1 on MASC test, up to 40 words", ours: f1, peer: "81.2, Berkeley parser", goal: "83" };
  yield { measure: "Training and parsing, CPU seconds", ours: cpuSeconds, peer: "55, Berkeley parser", goal: "27.5" };
  yield { measure: "The same, peak megabytes", ours: peakMegabytes, goal: "1000" };
  for (const method of ["latent", "hdp", "pcfg"]) {
    const alone = parseMasc("--method", method);
    yield { measure: `Labelled F1 of ${method}`, ours: alone.f1 };
    yield { measure: "The same, CPU seconds", ours: alone.cpuSeconds };
  }
}
