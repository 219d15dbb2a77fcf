import { readFileSync } from "node:fs";
import { splitLines } from "../../server/src/formats/lines.ts";
import { editDistance } from "../../server/src/models/sequence/edit-distance.ts";
import { dataPath, isInstalled, mean, replay, runGlossator, runProgram, scratchFile, type Figure } from "../kit.ts";
import { goldDictionary, scoreLexicon, seedPairs } from "../translation/comparable.ts";
import { align, linesOf, PAIRS, type Pair } from "../translation/error-rate.ts";

/** Error rates of grow-diag-final-and or intersection, whichever is lower, and CPU seconds, as recorded with the data. */
const EFLOMAL = { es: [20.3, 15.7], hu: [40.7, 12.2], fr: [7.7, 19.4] };

function rowsOf(text: string): string[][] {
  return splitLines(text).map((line) => line.split("\t"));
}

/** The peers' input: `source ||| target`, in lower case. */
function joinedFile(pair: Pair): string {
  const targets = linesOf(`align/en-${pair}.tgt`);
  const lines = linesOf(`align/en-${pair}.src`).map((line, at) => `${line} ||| ${targets[at]}\n`);
  return scratchFile("pairs.txt", lines.join("").toLowerCase());
}

function eflomalSeconds(pair: Pair): string {
  if (!isInstalled("eflomal-align")) return `${EFLOMAL[pair][1]}, eflomal as recorded`;
  const outputs = ["-f", scratchFile("forward", ""), "-r", scratchFile("reverse", "")];
  return `${runProgram("eflomal-align", ["-i", joinedFile(pair), ...outputs, "--overwrite"]).cpuSeconds.toFixed(1)}, eflomal`;
}

function fastAlignSeconds(): string {
  if (!isInstalled("fast_align")) return "9.2, fast_align as recorded";
  const options = ["-i", joinedFile("fr"), "-d", "-o", "-v"];
  const [forward, reverse] = [options, [...options, "-r"]].map((args) => runProgram("fast_align", args).cpuSeconds);
  return `${(forward + reverse).toFixed(1)}, fast_align`;
}

function* alignmentFigures(): Iterable<Figure> {
  const results = PAIRS.map((pair) => ({ pair, ...align(pair) }));
  for (const { pair, errorRate: ours, cpuSeconds, peakMegabytes } of results) {
    yield {
      measure: `Alignment error rate, en-${pair}`,
      ours,
      peer: `${EFLOMAL[pair][0]}, eflomal`,
      goal: pair === "es" ? "17" : undefined,
    };
    yield { measure: "The same, CPU seconds", ours: cpuSeconds, peer: eflomalSeconds(pair), goal: "half" };
    if (pair === "fr") yield { measure: "The same, peak megabytes", ours: peakMegabytes, goal: "500" };
  }
  yield {
    measure: "Alignment error rate, mean",
    ours: mean(results.map((result) => result.errorRate)),
    peer: "22.9, eflomal",
    goal: "15.7",
  };
  for (const method of ["agreement", "crf"]) {
    for (const pair of PAIRS) {
      const { errorRate: ours, cpuSeconds } = align(pair, "--method", method);
      yield { measure: `Error rate of --method ${method}, en-${pair}`, ours, peer: `${EFLOMAL[pair][0]}, eflomal` };
      if (method === "agreement" && pair === "fr")
        yield { measure: "The same, CPU seconds", ours: cpuSeconds, peer: fastAlignSeconds(), goal: "half" };
    }
  }
}

function* comparableFigures(): Iterable<Figure> {
  const gold = goldDictionary(linesOf("dict/en-es.tsv"));
  const files = ["en", "es"].map((language) => dataPath(`parallel/comparable/${language}.txt`));
  const seeds = seedPairs(gold, readFileSync(files[0], "utf8"), readFileSync(files[1], "utf8"));
  const dictionary = scratchFile("seeds.tsv", seeds.map((pair) => pair.join("\t")).join("\n"));
  const { stdout, cpuSeconds } = runGlossator("lexicon", ...files, "--comparable", "--dictionary", dictionary);
  const { right, unlike } = scoreLexicon(rowsOf(stdout), gold, seeds);
  yield {
    measure: "Lexicon from unrelated text, right of 1,000",
    ours: right,
    peer: "436, edit distance",
    goal: "700",
  };
  yield { measure: "Of those, differing in over 60% of their letters", ours: unlike, goal: "100" };
  yield { measure: "The same, CPU seconds", ours: cpuSeconds, goal: "60" };
}

function reconstructLatin(isHidden: (row: number) => boolean): number[] {
  const [header, ...rows] = linesOf("cognates/romance-spelling.tsv").map((line) => line.split("\t"));
  const table = [header, ...rows.map((row, at) => (isHidden(at) ? row.with(0, "") : row))];
  const file = scratchFile("table.tsv", table.map((row) => row.join("\t")).join("\n"));
  const filled = rowsOf(runGlossator("cognates", file, "--reconstruct", "latin").stdout).slice(1);
  return rows.flatMap(([latin], at) => (isHidden(at) ? editDistance(latin, filled[at][0]) : []));
}

function* cognateFigures(): Iterable<Figure> {
  const distances = reconstructLatin((row) => row % 5 === 2);
  const exact = 100 * mean(distances.map((distance) => Number(distance === 0)));
  yield {
    measure: "Latin, one row in five hidden: edit distance",
    ours: mean(distances).toFixed(2),
    peer: "3.08, copying a daughter",
    goal: "1.1",
  };
  yield { measure: "The same, percent exact", ours: exact, peer: "1", goal: "45" };
}

export default function* translation(): Iterable<Figure> {
  yield* alignmentFigures();
  yield* comparableFigures();
  yield* cognateFigures();
  const { correctionsPer100 } = replay("treebanks/bej_autogramm-ud-test.conllu", "--layers", "gloss");
  yield {
    measure: "Beja glosses, corrections per 100 words",
    ours: correctionsPer100.gloss,
    peer: "42.8, most frequent earlier gloss",
    goal: "32",
  };
}
