/** Dependency trees: accuracy from 2,000 words and from none, corrections, calibration and speed. */
import { withValue } from "../../server/src/corpus/sentence.ts";
import { head } from "../../server/src/layers/syntax/dependencies/layers.ts";
import { stripped, Treebank, TREE_FIELDS, type Scores } from "../dependencies/treebank.ts";
import { dataPath, mean, replay, type Figure } from "../kit.ts";
import { calibrationError, Session } from "../tagging/session.ts";
import { each, treebank } from "../tagging/treebanks.ts";

const SUPERVISED = ["de_pud", "wo_wtb"];
const UNSUPERVISED = ["de_pud", "es_pud", "id_pud", "wo_wtb"];
/** English PUD is no helper, since it holds the gold trees of the translations. */
const ENGLISH = "treebanks/en_ewt-ud-dev.conllu";
const TRAINING_WORDS = 2000;
const TEST_SENTENCES = 200;
const ALONE = { neighbour: () => undefined };

function column(runs: readonly Scores[], name: keyof Scores): string {
  return each(runs.map((run) => run[name]));
}

function* fromFewTrees(): Iterable<Figure> {
  const cases = [
    { tags: "given tags", given: ["upos"], peer: "64.8, UDPipe", goal: "71" },
    { tags: "its own tags", given: [], peer: "49.9, UDPipe", goal: "58" },
  ];
  for (const { tags, given, peer, goal } of cases) {
    const runs = SUPERVISED.map((name) => {
      const gold = new Treebank(name);
      const training = gold.fileOf(gold.first(TRAINING_WORDS).map((sentence) => stripped(sentence, TREE_FIELDS)));
      return gold.score(gold.sentences.slice(-TEST_SENTENCES), given, ["--learn-from", training]);
    });
    yield { measure: `LAS after 2,000 words, ${tags}, de wo`, ours: column(runs, "las"), peer, goal };
    yield { measure: "Its UAS", ours: column(runs, "uas") };
    yield { measure: "Its CPU s", ours: column(runs, "cpuSeconds"), peer: "24, UDPipe's training", goal: "6" };
  }
}

function helpersOf(name: string): string[] {
  const others = UNSUPERVISED.filter((other) => other !== name).map(treebank);
  return [ENGLISH, ...others].flatMap((file) => ["--helper", dataPath(file)]);
}

function* fromNoTrees(): Iterable<Figure> {
  const cases = [
    { title: "four helpers", args: helpersOf, peer: "62.1, Cohen, Das and Smith, on other text", goal: "70" },
    { title: "the method helpers", args: (name: string) => [...helpersOf(name), "--method", "helpers"] },
    { title: "no helper", args: () => [] },
    { title: "the method dmv", args: () => ["--method", "dmv"], peer: "about 32, the better chain" },
  ];
  const corpora = UNSUPERVISED.map((name) => new Treebank(name));
  for (const { title, args, peer, goal } of cases) {
    const runs = corpora.map((gold, at) => gold.score(gold.sentences, ["upos"], args(UNSUPERVISED[at])));
    yield { measure: `UAS to 10 words, no trees, ${title}, de es id wo`, ours: column(runs, "shortUas"), peer, goal };
    yield { measure: "At all lengths, with punctuation", ours: column(runs, "uas") };
    yield { measure: "Its LAS", ours: column(runs, "las") };
  }
}

function* projected(): Iterable<Figure> {
  const gold = new Treebank("id_pud");
  for (const isTranslated of [false, true]) {
    const { uas, las } = gold.score(gold.sentences, ["upos"], ["--helper", dataPath(ENGLISH)], isTranslated);
    const measure = `UAS and LAS, no trees, an English helper, ${isTranslated ? "with" : "no"} translations, id`;
    yield { measure, ours: `${uas.toFixed(1)} and ${las.toFixed(1)}` };
  }
}

function* replays(): Iterable<Figure> {
  const runs = SUPERVISED.map((name) => replay(treebank(name), "--layers", TREE_FIELDS.join()));
  for (const layer of TREE_FIELDS) {
    const ours = each(runs.map((run) => run.correctionsPer100[layer]));
    yield { measure: `Corrections per 100 words, ${layer}, de wo`, ours };
  }
  yield { measure: "Hints after a sentence, p95, ms", ours: each(runs.map((run) => run.hintMs.p95)) };
}

async function* inProcess(): AsyncIterable<Figure> {
  const gold = new Treebank("de_pud");
  const test = gold.sentences.slice(-TEST_SENTENCES);
  const sentences = gold.sentences.map((sentence) => stripped(sentence, TREE_FIELDS));
  const parser = { ...head.model, learnsFrom: TREE_FIELDS };
  const adviser = await new Session(sentences).train(parser, gold.first(TRAINING_WORDS).length);
  for (const layer of ["head", "deprel"]) {
    const outcomes = test.flatMap((sentence) =>
      adviser.suggest!(stripped(sentence, []), layer, ALONE).map(({ word, choices: [best] }) => ({
        probability: best.probability,
        isRight: best.value === sentence.words[word].values[layer],
      })),
    );
    yield { measure: `Expected calibration error, ${layer}, de`, ours: calibrationError(outcomes).toFixed(3) };
  }
  const long = gold.sentences.filter(({ words }) => words.length >= 40 && words.length <= 42);
  const times = long.map((sentence) => {
    const before = stripped(sentence, []);
    const fixed = withValue(before, 0, "head", sentence.words[0].values.head);
    const started = process.cpuUsage();
    adviser.learn!(fixed, before);
    for (const layer of ["head", "deprel"]) adviser.suggest!(fixed, layer, ALONE);
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000;
  });
  yield { measure: "Learning one arc and re-decoding 40 words, CPU ms", ours: mean(times), goal: "30" };
}

export default async function* dependencies(): AsyncIterable<Figure> {
  yield* fromFewTrees();
  yield* inProcess();
  yield* replays();
  yield* fromNoTrees();
  yield* projected();
}
