/** The `segment` and `roots` commands at their best. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dataPath, mean, runGlossator, runProgram, scratchFile, type Figure } from "../kit.ts";
import { boundaryF1, goldRows, LANGUAGES, meanAndEach, rowsOf, segmentationPath } from "../segmentation/score.ts";

const SETTINGS = [
  { labels: 0, peer: "55.8, Morfessor at its best", goal: "68" },
  { labels: 100, peer: "70.7, CRF", goal: "80" },
  { labels: 500, peer: "81.9, CRF", goal: "87" },
];
const MANY_TYPES = 100_000;
/** Training only, on types, from random splits: the setting behind the peer's better fixed figure. */
const TRAIN_MORFESSOR = `
import morfessor, random, sys
random.seed(1)
model = morfessor.BaselineModel()
model.load_data([(1, line.split()[1]) for line in open(sys.argv[1], encoding="utf8")], init_rand_split=0.5)
model.train_batch()
`;

function* boundaries(): Iterable<Figure> {
  for (const { labels, peer, goal } of SETTINGS) {
    const runs = LANGUAGES.map((language) => {
      const labelled = goldRows(language).slice(0, labels);
      const file = scratchFile("gold.tsv", labelled.map((row) => `${row.join("\t")}\n`).join(""));
      return runGlossator(
        "segment",
        segmentationPath(language, "words.txt"),
        ...(labels ? ["--learn-from", file] : []),
      );
    });
    const ours = meanAndEach(runs.map(({ stdout }, at) => boundaryF1(LANGUAGES[at], stdout)));
    yield { measure: `Boundary F1, ${labels} labelled words`, ours, peer, goal };
    if (labels > 0) continue;
    const seconds = mean(runs.map(({ cpuSeconds }) => cpuSeconds));
    yield {
      measure: "CPU seconds a language, no labels",
      ours: seconds,
      peer: morfessorTime(),
      goal: "half the peer's",
    };
  }
}

function morfessorTime(): string {
  if (spawnSync("python3", ["-c", "import morfessor"]).status !== 0) return "Morfessor is not installed";
  const runs = LANGUAGES.map((language) =>
    runProgram("python3", ["-c", TRAIN_MORFESSOR, segmentationPath(language, "words.txt")]),
  );
  return `${mean(runs.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1)}, Morfessor on types`;
}

function* roots(): Iterable<Figure> {
  const rows = rowsOf(readFileSync(dataPath("morphology/lemma/eng.verbs.tsv"), "utf8"));
  const column = (at: number): string =>
    scratchFile("list.txt", [...new Set(rows.map((row) => row[at]))].sort().join("\n"));
  const texts = ["wikinews", "onestop", "ntrex"].flatMap((name) => ["--text", dataPath(`phrases/en-${name}.txt`)]);
  const { stdout } = runGlossator("roots", column(0), "--roots", column(1), ...texts);
  const found = new Map(rowsOf(stdout).map(([word, root]) => [word, root]));
  const accuracy = (some: string[][]): number => mean(some.map(([word, root]) => (found.get(word) === root ? 100 : 0)));
  yield { measure: "Roots of English verbs, %", ours: accuracy(rows), peer: "96.0, edit distance", goal: "98" };
  for (const kind of ["concat", "spelling", "irregular"])
    yield { measure: `The same, class ${kind}`, ours: accuracy(rows.filter((row) => row[3] === kind)) };
}

/** No one list is long enough, so this joins the five. */
function manyTypes(): Figure {
  const lines = LANGUAGES.flatMap((language) => rowsOf(readFileSync(segmentationPath(language, "words.txt"), "utf8")));
  const words = [...new Set(lines.map(([, word]) => word))].slice(0, MANY_TYPES);
  const { cpuSeconds, peakMegabytes } = runGlossator("segment", scratchFile("words.txt", words.join("\n")));
  return {
    measure: `${words.length} word types`,
    ours: `${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes} MB`,
    goal: "60 s, 700 MB",
  };
}

export default function* (): Iterable<Figure> {
  yield* boundaries();
  yield* roots();
  yield manyTypes();
}
