import { readFileSync } from "node:fs";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { splitLines } from "../../server/src/formats/lines.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { alignSentences } from "../../server/src/models/sentence-alignment/align.ts";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { multiwordScores } from "../raw-text/multiwords.ts";
import { tokenF1 } from "../raw-text/scores.ts";
import { scrollThrough } from "../raw-text/scrolling.ts";

const LABELLED_WORDS = 2000;
const DROPPED_SHARE = 0.05;
const SLIP_TRIALS = 100;

function linesOf(file: string): string[] {
  return splitLines(readFileSync(dataPath(file), "utf8"));
}

/** A treebank's first 2,000 words, and the rest. */
function parted(name: string): [Sentence[], Sentence[]] {
  const text = readFileSync(dataPath(`treebanks/${name}-ud-test.conllu`), "utf8");
  const sentences = new Document(conllu, text).sentencesOrFail(name);
  let words = 0;
  const count = sentences.findIndex((sentence) => (words += sentence.words.length) >= LABELLED_WORDS) + 1;
  return [sentences.slice(0, count), sentences.slice(count)];
}

function fileOf(lines: readonly string[][], separator: string): string {
  return scratchFile("text.txt", lines.map((words) => `${words.join(separator)}\n`).join(""));
}

function tokenized(gold: readonly string[][], ...options: string[]): { score: number; cpuSeconds: number } {
  const { stdout, cpuSeconds } = runGlossator("tokenize", fileOf(gold, ""), ...options);
  return {
    score: tokenF1(
      gold,
      splitLines(stdout).map((line) => line.split(" ")),
    ),
    cpuSeconds,
  };
}

function* phonemes(): Generator<Figure> {
  const gold = linesOf("morphology/wordseg/br-phono.txt").map((line) => line.trim().split(" "));
  const methods = [
    { method: undefined, goal: "80, in 20 s" },
    { method: "hdp", peer: "72.3, published", goal: "72.3" },
    { method: "dp", peer: "53.8, published" },
    { method: "mdl", peer: "68.2, MBDP-1, published" },
  ];
  for (const { method, ...references } of methods) {
    const { score, cpuSeconds } = tokenized(gold, ...(method ? ["--method", method] : []));
    const ours = `${score.toFixed(1)}, in ${cpuSeconds.toFixed(1)} CPU s`;
    yield { measure: `br-phono, token F1, ${method ?? "default"}`, ours, ...references };
  }
}

function* chinese(): Generator<Figure> {
  const [labelled, gold] = parted("zh_pud").map((part) =>
    part.map(({ words }) => words.flatMap(({ form }) => form.split(" "))),
  );
  const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  const byIcu = gold.map((words) => Array.from(segmenter.segment(words.join("")), ({ segment }) => segment));
  const peer = `${tokenF1(gold, byIcu).toFixed(2)}, Intl.Segmenter`;
  yield { measure: "Chinese PUD, token F1, no labels", ours: tokenized(gold).score, peer };
  const ours = tokenized(gold, "--learn-from", fileOf(labelled, " ")).score;
  yield { measure: "Chinese PUD, token F1, 2,000 labelled words", ours, peer };
}

function* multiwords(): Generator<Figure> {
  for (const name of ["nhi_itml", "id_pud", "es_pud", "wo_wtb"]) {
    const [ours, commonest] = multiwordScores(...parted(name));
    const peer = `${commonest.toFixed(2)}, most frequent earlier split`;
    yield { measure: `${name}, F1 of multiword tokens after 2,000 words`, ours, peer };
  }
}

function* sentencePairs(): Generator<Figure> {
  for (const language of ["mg", "fi"]) {
    const random = new Random(1);
    const [ours, theirs] = [language, "en"].map((code) =>
      linesOf(`parallel/news/${code}.txt`).flatMap((text, line) =>
        random.uniform() < DROPPED_SHARE ? [] : { text, line },
      ),
    );
    const beads = alignSentences(
      ours.map(({ text }) => text),
      theirs.map(({ text }) => text),
    );
    const right = beads.filter(
      (bead) => bead.sourceCount + bead.targetCount === 2 && ours[bead.source].line === theirs[bead.target].line,
    );
    const wanted = ours.filter(({ line }) => theirs.some((other) => other.line === line));
    const [precision, recall] = [beads, wanted].map(({ length }) => ((100 * right.length) / length).toFixed(1));
    const measure = `Sentence pairs in ${language} and en news, 5% of lines dropped from each: precision, recall`;
    yield { measure, ours: `${precision}, ${recall}` };
  }
}

/** Excerpts of the news as they are, and with one line of the translation dropped and one added up to four lines on. */
function* slips(): Generator<Figure> {
  const [ours, theirs] = ["mg", "en"].map((code) => linesOf(`parallel/news/${code}.txt`));
  for (const length of [5, 40, 300]) {
    const random = new Random(1);
    let [noticed, doubted] = [0, 0];
    for (let trial = 0; trial < SLIP_TRIALS; trial++) {
      const start = random.below(ours.length - length);
      const [text, translation] = [ours, theirs].map((lines) => lines.slice(start, start + length));
      const doubtsIn = (lines: string[]): number =>
        length - alignSentences(text, lines).filter(({ isSure }) => isSure).length;
      const slipped = 1 + random.below(4);
      const first = random.below(length - slipped);
      const usual = doubtsIn(translation);
      const edited = translation.toSpliced(first + slipped + 1, 0, theirs[start + length]).toSpliced(first, 1);
      noticed += Number(doubtsIn(edited) > usual);
      doubted += usual / length;
    }
    const shares = [noticed, doubted].map((count) => ((100 * count) / SLIP_TRIALS).toFixed(1));
    yield {
      measure: `${length} lines of mg and en news: % of slips reported, % of right pairs doubted`,
      ours: shares.join(", "),
    };
  }
}

async function* testament(): AsyncGenerator<Figure> {
  const seen = await scrollThrough(dataPath("parallel/bible/mg.txt"), dataPath("parallel/bible/en.txt"), "mg");
  const text = "Malagasy New Testament as plain text";
  yield { measure: `${text}: first hints, s`, ours: seen.firstHintSeconds, goal: "2" };
  yield { measure: `${text}: first hints, CPU s`, ours: seen.firstHintCpuSeconds };
  yield { measure: `${text}: hints while scrolling, p95 ms`, ours: seen.hintMsP95, goal: "16" };
  yield { measure: `${text}: hints while scrolling, mean CPU ms`, ours: seen.hintCpuMs };
  yield { measure: `${text}: peak MB`, ours: seen.peakMegabytes, goal: "600" };
}

export default async function* rawText(): AsyncGenerator<Figure> {
  yield* phonemes();
  yield* chinese();
  yield* multiwords();
  yield* sentencePairs();
  yield* slips();
  yield* testament();
}
