/** How the work and the models are doing. */
import { decision, decisions } from "../../corpus/fields.ts";
import type { Layer } from "../../layers/layer.ts";
import { sum } from "../../models/math/vectors.ts";
import {
  nextUsefulRequest,
  progressRequest,
  tablesRequest,
  trainingNotification,
  trialRequest,
} from "../../protocol.ts";
import type { Hit, LayerProgress, Progress, Trial } from "../../protocol.ts";
import type { Corpus } from "../../workspace/corpus.ts";
import { methodsOf } from "../../workspace/layer-choice.ts";
import { eachInSlices } from "../../workspace/slices.ts";
import { decidedFields, withImpliedDone } from "../../workspace/snapshot.ts";
import { eachHeldOut } from "../../workspace/study/held-out.ts";
import { usefulSentences, usefulWord } from "../../workspace/study/usefulness.ts";
import type { Member } from "../../workspace/workspace.ts";
import type { Session } from "../session.ts";
import { hitOf } from "./search.ts";

const SHORTEST_RUN = 25;
const MOST_RUNS = 40;
const TRIAL_FOLDS = 3;
const EXAMPLES_IN_A_CELL = 50;

function fixesOf(corpus: Corpus, layer: string): Omit<LayerProgress, "name" | "title" | "decidedWords"> {
  const fixes = corpus.scorecard.fixes(layer).map(Number);
  const runLength = SHORTEST_RUN * Math.max(Math.ceil(fixes.length / SHORTEST_RUN / MOST_RUNS), 1);
  const shareOf = (run: number): number => sum(fixes, run * runLength, (run + 1) * runLength) / runLength;
  return {
    judged: fixes.length,
    fixed: sum(fixes),
    runLength,
    fixShares: Array.from({ length: fixes.length / runLength }, (_, run) => shareOf(run)),
  };
}

async function progressOf(corpus: Corpus): Promise<Progress> {
  const layers = corpus.shown.filter(({ isAcceptedAlone }) => !isAcceptedAlone);
  const decided = layers.map(() => 0);
  let words = 0;
  await eachInSlices((await corpus.snapshot()).entries, ({ sentence, complete }) => {
    words += sentence.words.length;
    layers.forEach(({ name }, at) => {
      if (decidedFields(sentence).includes(name))
        decided[at] += decisions(withImpliedDone(sentence, complete), name).filter(Boolean).length;
    });
  });
  return {
    words,
    layers: layers.map(({ name, title }, at) => ({ name, title, decidedWords: decided[at], ...fixesOf(corpus, name) })),
    methods: Object.fromEntries(layers.map((layer) => [layer.name, methodsOf(layer)])),
    isPaused: corpus.trainer?.isPaused ?? false,
    tasks: corpus.trainer?.activities.map(({ task, progress }) => ({ title: task.title, done: progress?.done })) ?? [],
    objective: corpus.trainer?.objective,
  };
}

async function trialOf(
  { corpus, file }: Member,
  index: number,
  layer: Layer,
  method: string | undefined,
  isCancelled: () => boolean,
): Promise<Trial> {
  const current = file.passages.at(index)?.sentence;
  const cells = new Map<string, { decided: string; suggested: string; count: number; hits: Hit[] }>();
  let here: Trial["here"] = [];
  const study = { layers: [layer], methods: method ? { [layer.name]: method } : {}, folds: TRIAL_FOLDS, isCancelled };
  await eachHeldOut(corpus, { ...study, alsoVisits: (sentence) => sentence === current }, (advice, uri) => {
    const guesses = new Map(advice.unprompted(layer).map(({ word, choices }) => [word, choices[0].value]));
    if (advice.sentence === current) here = current.words.map((_, word) => guesses.get(word) ?? null);
    for (const word of advice.sentence.words.keys()) {
      const [decided, suggested = "–"] = [decision(advice.understood, word, layer.name), guesses.get(word)];
      if (decided === undefined) continue;
      const key = `${decided}\t${suggested}`;
      const cell = cells.get(key) ?? cells.set(key, { decided, suggested, count: 0, hits: [] }).get(key)!;
      if (++cell.count <= EXAMPLES_IN_A_CELL)
        cell.hits.push(
          hitOf(uri, advice.passage, advice.index, [word, word + 1], `${decided}, taken for ${suggested}`),
        );
    }
  });
  const confusions = [...cells.values()].sort((a, b) => b.count - a.count);
  const right = sum(confusions.map(({ decided, suggested, count }) => (decided === suggested ? count : 0)));
  return { here, right, total: sum(confusions.map(({ count }) => count)), confusions };
}

export function serveInspection({ connection, workspace }: Session): void {
  connection.onRequest(progressRequest, ({ uri }) => {
    const corpus = workspace.get(uri)?.corpus;
    return corpus ? progressOf(corpus) : null;
  });
  connection.onNotification(trainingNotification, ({ uri, order }) => {
    const corpus = workspace.get(uri)?.corpus;
    corpus?.trainer?.setPaused(order === "pause");
    if (order === "retrain") corpus?.retrain();
  });
  connection.onRequest(
    tablesRequest,
    ({ uri }) => workspace.get(uri)?.corpus.advisers.flatMap((adviser) => adviser.tables?.() ?? []) ?? [],
  );
  connection.onRequest(trialRequest, ({ uri, index, layer: name, method }, token) => {
    const member = workspace.get(uri);
    const layer = member?.corpus.shown.find((shown) => shown.name === name);
    return layer ? trialOf(member!, index, layer, method, () => token.isCancellationRequested) : null;
  });
  connection.onRequest(nextUsefulRequest, async ({ uri, unit }) => {
    const { corpus, file } = workspace.get(uri) ?? {};
    if (!corpus || !file) return null;
    const { passages } = file;
    const best =
      unit === "word"
        ? await usefulWord(corpus, file)
        : (await usefulSentences(corpus, file, 1)).map((index) => ({ index, word: 0 })).at(0);
    return best && passages === file.passages ? passages[best.index].layout().form(best.word).start : null;
  });
}
