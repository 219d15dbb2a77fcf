/** The default tagger: corrections, accuracy with no labels and with many, calibration and speed. */
import { spawnSync } from "node:child_process";
import { upos } from "../../server/src/layers/tagging/tagger.ts";
import { spanishAnalyser } from "../../server/src/models/tagging/romance.ts";
import { analyseEnglish } from "../../server/src/models/tagging/english.ts";
import { dataPath, mean, replay, runProgram, type Figure, type Replay } from "../kit.ts";
import { Gold } from "../tagging-methods/gold.ts";
import { calibrationError, errorsPer100, outcomesOf, readTagged, Session } from "../tagging/session.ts";
import { each, treebank, TRANSLATED, UNTRANSLATED } from "../tagging/treebanks.ts";

const REPLAYS = [
  { names: TRANSLATED, isTranslated: true, peer: "20.4, CRFsuite", goal: "10.2" },
  { names: UNTRANSLATED, isTranslated: false, peer: "15.5, CRFsuite", goal: "12.4" },
  { names: ["nhi_itml"], isTranslated: true, peer: "12.2, CRFsuite", goal: "8.5" },
  { names: ["bej_autogramm"], isTranslated: true, peer: "14.6, CRFsuite", goal: "10.2" },
];
const EWT_DEV = "treebanks/en_ewt-ud-dev.conllu";

function* replays(): Iterable<Figure> {
  const all: Replay[] = [];
  for (const { names, isTranslated, peer, goal } of REPLAYS) {
    const runs = names.map((name) => replay(treebank(name), ...(isTranslated ? [] : ["--no-translation"])));
    const measure = `Corrections per 100 words, ${names.join(" ")}, ${isTranslated ? "with" : "no"} translations`;
    yield { measure, ours: each(runs.map((run) => run.correctionsPer100.upos)), peer, goal };
    all.push(...runs);
  }
  const worst = (figure: (run: Replay) => number): number => Math.max(...all.map(figure));
  yield { measure: "First hints, worst, s", ours: worst((run) => run.firstHintSeconds), goal: "2" };
  yield { measure: "All evidence ready, worst, s", ours: worst((run) => run.readySeconds), goal: "15" };
  yield { measure: "Hints after a fix, p95, worst, ms", ours: worst((run) => run.hintMs.p95), goal: "50" };
  yield { measure: "Memory, worst, MB", ours: worst((run) => run.peakMegabytes), goal: "500" };
}

async function calibration(): Promise<Figure> {
  const outcomes = [];
  for (const { names, isTranslated } of REPLAYS)
    for (const name of names)
      outcomes.push(...(await new Session(readTagged(treebank(name), isTranslated)).replay(upos.model)));
  return { measure: "Expected calibration error", ours: calibrationError(outcomes).toFixed(3), goal: "0.03" };
}

function* withoutLabels(): Iterable<Figure> {
  const corpora = TRANSLATED.map((name) => new Gold(treebank(name)));
  const tags = corpora.map((gold) => gold.annotate([], true).tags);
  const accuracy = (tagSet: 17 | 12): string => each(corpora.map((gold, at) => gold.accuracy(tags[at], tagSet)));
  yield { measure: "Accuracy with translations and no labels, 17 tags", ours: accuracy(17), goal: "80" };
  yield { measure: "The same with 12 tags", ours: accuracy(12), peer: "83.4, Das and Petrov, on other text" };
}

async function* translationTaggers(): AsyncIterable<Figure> {
  for (const [name, analyse] of [["en_pud", analyseEnglish] as const, ["es_pud", await spanishAnalyser()] as const]) {
    const hits = readTagged(treebank(name), false).flatMap(({ words }) =>
      analyse(words.map(({ form }) => form)).map(({ tag }, at) => 100 * Number(tag === words[at].values.upos)),
    );
    yield { measure: `Accuracy of the bundled tagger on ${name}`, ours: mean(hits) };
  }
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function crfSuite():
  { accuracy: number; trainSeconds: number; wordsPerSecond: number; cpuSeconds: number } | undefined {
  if (spawnSync("python3", ["-c", "import pycrfsuite"]).status !== 0) return undefined;
  const files = [EWT_DEV, treebank("en_ewt")].map((file) => dataPath(file));
  return JSON.parse(runProgram("python3", [dataPath("../tools/peers.py"), "batch", ...files]).stdout);
}

async function* supervised(): AsyncIterable<Figure> {
  const peer = crfSuite();
  const [training, test] = [EWT_DEV, treebank("en_ewt")].map((file) => readTagged(file, false));
  const started = cpuSeconds();
  const adviser = await new Session([...training, ...test], "crf").train(upos.model, training.length);
  const trained = cpuSeconds();
  const outcomes = test.flatMap((sentence) => outcomesOf(adviser, sentence));
  const speed = Math.round(outcomes.length / (cpuSeconds() - trained));
  const beside = (figure: number | undefined): string | undefined => peer && `${figure}, CRFsuite`;
  yield {
    measure: "EWT dev to test, crf",
    ours: 100 - errorsPer100(outcomes),
    peer: beside(peer?.accuracy),
    goal: "92.5",
  };
  yield { measure: "Its training, CPU s", ours: trained - started, peer: beside(peer?.trainSeconds), goal: "half" };
  yield { measure: "Its words tagged per CPU s", ours: speed, peer: beside(peer?.wordsPerSecond), goal: "twice" };
  const gold = new Gold(treebank("en_ewt"));
  for (const method of [["--method", "crf"], []]) {
    const run = gold.annotate(["--learn-from", dataPath(EWT_DEV), ...method]);
    const ours = `${gold.accuracy(run.tags).toFixed(2)} in ${run.cpuSeconds.toFixed(1)} CPU s`;
    const whole = peer && `${peer.accuracy} in ${peer.cpuSeconds} CPU s, CRFsuite`;
    yield { measure: `The whole command, ${method[1] ?? "default"}`, ours, peer: whole };
  }
}

export default async function* tagging(): AsyncIterable<Figure> {
  yield* supervised();
  yield* replays();
  yield await calibration();
  yield* withoutLabels();
  yield* translationTaggers();
}
