/** Splits, glosses, lemmas and features: the corrections of a replayed annotator, and glossing in bulk. */
import { readFileSync } from "node:fs";
import { dataPath, mean, replay, runGlossator, scratchFile, type Figure } from "../kit.ts";

/** For each file, the CRF peer's corrections per 100 words in each layer. */
const INTERLINEAR = {
  "morphology/igt/lez.train.txt": { mseg: 25.97, mgloss: 41.41 },
  "morphology/igt/ddo.train.txt": { mseg: 25.9, mgloss: 56.19 },
  "morphology/igt/usp.train.txt": { mseg: 21.44, mgloss: 35.73 },
};
const TREEBANKS = {
  "treebanks/de_pud-ud-test.conllu": { lemma: 13.33, feats: 42.22 },
  "treebanks/fi_pud-ud-test.conllu": { lemma: 37.39, feats: 36.74 },
  "treebanks/tr_pud-ud-test.conllu": { lemma: 30.68, feats: 36.63 },
  "treebanks/wo_wtb-ud-test.conllu": { lemma: 9.3, feats: 20.14 },
};
const GOALS = { mseg: 17.1, mgloss: 31.1, lemma: 17, feats: 27.1 };
/** Track 1 of the SIGMORPHON 2023 shared task, on its test files and with its whole training files. */
const SHARED_TASK_BEST = { lez: 78.78, ddo: 80.96, usp: 73.39, git: 21.09 };

function* replayFigures<Layer extends keyof typeof GOALS>(
  files: Record<string, Record<Layer, number>>,
  layers: readonly Layer[],
): Iterable<Figure> {
  const runs = Object.entries(files).map(([file, peer]) => ({
    name: /\w+(?=[.-][^/]*$)/.exec(file)![0],
    peer,
    ...replay(file, "--layers", layers.join(",")),
  }));
  for (const layer of layers) {
    for (const { name, peer, correctionsPer100 } of runs)
      yield {
        measure: `Corrections per 100 words: ${layer}, ${name}`,
        ours: correctionsPer100[layer],
        peer: `${peer[layer]}, CRF`,
      };
    yield {
      measure: `Corrections per 100 words: ${layer}, mean`,
      ours: mean(runs.map(({ correctionsPer100 }) => correctionsPer100[layer])),
      peer: `${mean(runs.map(({ peer }) => peer[layer])).toFixed(1)}, CRF`,
      goal: String(GOALS[layer]),
    };
  }
  yield {
    measure: `Hints while annotating ${layers.join(" and ")}, slowest file's p95 in ms`,
    ours: Math.max(...runs.map(({ hintMs }) => hintMs.p95)),
  };
}

/** The words of each sentence's gloss line. */
function glossesIn(text: string): string[][] {
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((sentence) => /^\\g (.*)/m.exec(sentence)?.[1].trim().split(/\s+/) ?? []);
}

function* bulkFigures(): Iterable<Figure> {
  for (const [language, best] of Object.entries(SHARED_TASK_BEST)) {
    const [train, dev] = ["train", "dev"].map((part) =>
      readFileSync(dataPath(`morphology/igt/${language}.${part}.txt`), "utf8"),
    );
    const blank = scratchFile("dev.igt", dev.replace(/^\\[mgp] .*\n/gm, ""));
    const { stdout, cpuSeconds } = runGlossator(
      "annotate",
      blank,
      "--layers",
      "mseg,mgloss",
      "--learn-from",
      scratchFile("train.igt", train),
    );
    const found = glossesIn(stdout);
    const hits = glossesIn(dev).flatMap((glosses, sentence) =>
      glosses.map((gloss, word) => Number(gloss === found[sentence][word])),
    );
    yield {
      measure: `Word glosses right in ${language}.dev, %`,
      ours: 100 * mean(hits),
      peer: `${best}, the shared task's best`,
    };
    yield { measure: "The same, CPU seconds", ours: cpuSeconds };
  }
}

export default function* morphology(): Iterable<Figure> {
  yield* replayFigures(INTERLINEAR, ["mseg", "mgloss"]);
  yield* replayFigures(TREEBANKS, ["lemma"]);
  yield* replayFigures(TREEBANKS, ["feats"]);
  yield* bulkFigures();
}
