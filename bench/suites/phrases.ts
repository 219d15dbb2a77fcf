import { readFileSync } from "node:fs";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { expressionFigures } from "../phrases/expressions.ts";
import { secondsToFirstHighlight } from "../phrases/first-highlight.ts";
import { plant } from "../phrases/plant.ts";

const ENGLISH = ["wikinews", "onestop", "ntrex"].map((name) => `phrases/en-${name}.txt`);

function linesOf(...files: string[]): string[] {
  return files.flatMap((file) => readFileSync(dataPath(file), "utf8").toLowerCase().split("\n").filter(Boolean));
}

function discover(
  lines: readonly string[],
): ReturnType<typeof runGlossator> & { recall(wanted: readonly string[]): number } {
  const measured = runGlossator("phrases", scratchFile("text.txt", lines.join("\n")), "--gappy", "--top", "200");
  const top = new Set(measured.stdout.split("\n").map((line) => line.split("\t")[1]));
  return { ...measured, recall: (wanted) => wanted.filter((pattern) => top.has(pattern)).length };
}

function* publishedFigures(): Iterable<Figure> {
  const english = discover(linesOf(...ENGLISH));
  yield {
    measure: "Published English patterns in the top 200 gappy ones",
    ours: english.recall(linesOf("phrases/gappy-patterns.en.txt")),
    peer: "18, skip-bigrams",
    goal: "28",
  };
  yield { measure: "Discovery on 458,000 words, CPU seconds", ours: english.cpuSeconds, goal: "30" };
  yield { measure: "The same, peak megabytes", ours: english.peakMegabytes, goal: "500" };
  // The tokens that the published list assumes.
  const malagasy = linesOf("parallel/bible/mg.txt", "parallel/news/mg.txt").map(
    (line) =>
      line
        .replaceAll("’", "'")
        .match(/[\p{L}\p{N}_]+'?|\S/gu)
        ?.join(" ") ?? "",
  );
  yield {
    measure: "Published Malagasy patterns in the top 200 gappy ones",
    ours: discover(malagasy).recall(linesOf("phrases/gappy-patterns.mg.txt").map((line) => line.replace("@:", ":"))),
    peer: "20, skip-bigrams",
    goal: "23",
  };
}

function* plantedFigures(): Iterable<Figure> {
  for (const name of ["ntrex", "onestop"]) {
    const { lines, patterns } = plant(linesOf(`phrases/en-${name}.txt`));
    yield {
      measure: `Patterns planted in en-${name}, of ${patterns.length}, in the top 200 gappy ones`,
      ours: discover(lines).recall(patterns),
      peer: "half, skip-bigrams",
      goal: "nine in ten",
    };
  }
}

export default async function* phrases(): AsyncIterable<Figure> {
  yield* publishedFigures();
  const firstHighlight = await secondsToFirstHighlight(linesOf(...ENGLISH));
  yield { measure: "First highlight in an editor, 458,000 words, seconds", ours: firstHighlight, goal: "3" };
  yield* plantedFigures();
  yield* expressionFigures();
}
