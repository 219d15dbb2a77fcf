/** Runs a tagger's tasks in this process, for the figures that the command line does not give. */
import { readFileSync } from "node:fs";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import type { Adviser } from "../../server/src/layers/layer.ts";
import type { Evidence, Setup, Task } from "../../server/src/layers/task.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { taskGraph } from "../../server/src/workspace/training/result.ts";
import { dataPath } from "../kit.ts";

export type Tagger = Task<unknown, Adviser>;

export interface Outcome {
  readonly probability: number;
  readonly isRight: boolean;
}

const REPLAYED_WORDS = 2000;
const SENTENCES_PER_REFIT = 10;
const SETUP: Setup = { language: "und", methods: {}, resources: [], hasHelpers: false, annotating: ["upos"] };

/** A treebank's words and tags, and its translations if asked. */
export function readTagged(file: string, withTranslations: boolean): Sentence[] {
  const sentences = new Document(conllu, readFileSync(dataPath(file), "utf8")).sentencesOrFail(file);
  return sentences.map(({ words, comments }) => ({
    words: words.map(({ form, values: { upos } }) => ({ form, values: { upos } })),
    comments: comments.filter((comment) => withTranslations && /^text(_en|\[spa\])$/.test(comment.key)),
  }));
}

function untagged({ words, comments }: Sentence): Sentence {
  return { words: words.map(({ form }) => ({ form, values: {} })), comments };
}

export function outcomesOf(adviser: Adviser, gold: Sentence): Outcome[] {
  return adviser.suggest!(untagged(gold), "upos", { neighbour: () => undefined }).map(({ word, choices: [best] }) => ({
    probability: best.probability,
    isRight: best.value === gold.words[word].values.upos,
  }));
}

export class Session {
  private readonly views = new Map<string, unknown>();
  private readonly setup: Setup;

  constructor(
    private readonly gold: readonly Sentence[],
    method?: string,
  ) {
    this.setup = { ...SETUP, methods: { upos: method } };
  }

  /** Trains on the first sentences. Evidence that reads no tags is computed once. */
  async train(tagger: Tagger, count: number): Promise<Adviser> {
    const view = <View>({ name }: Task<unknown, View>): View => this.views.get(name) as View;
    const evidence: Evidence = { need: view, use: view };
    for (const task of taskGraph([tagger], this.setup)) {
      const readsTags = task.learnsFrom?.includes("upos");
      if (!readsTags && this.views.has(task.name)) continue;
      const sentences = readsTags ? this.gold.slice(0, count) : task.takesAllSentences ? this.gold.map(untagged) : [];
      const input = { setup: this.setup, evidence, sentences, helpers: [], resources: {} };
      this.views.set(task.name, task.open(await task.compute(input, quietRun()), evidence));
    }
    return view(tagger);
  }

  /** The same annotator as `replay.mjs`. */
  async replay(tagger: Tagger): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (let done = 0; outcomes.length < REPLAYED_WORDS; done += SENTENCES_PER_REFIT) {
      const adviser = await this.train(tagger, done);
      for (const sentence of this.gold.slice(done, done + SENTENCES_PER_REFIT)) {
        if (outcomes.length >= REPLAYED_WORDS) break;
        outcomes.push(...outcomesOf(adviser, sentence));
        adviser.learn!(sentence, untagged(sentence));
      }
    }
    return outcomes;
  }
}

export function errorsPer100(outcomes: readonly Outcome[]): number {
  return (100 * outcomes.filter(({ isRight }) => !isRight).length) / outcomes.length;
}

/** The mean gap between confidence and accuracy, over ten bins of equal width. */
export function calibrationError(outcomes: readonly Outcome[]): number {
  const gaps = new Float64Array(10);
  for (const { probability, isRight } of outcomes)
    gaps[Math.min(Math.floor(10 * probability), 9)] += probability - Number(isRight);
  return gaps.reduce((total, gap) => total + Math.abs(gap), 0) / outcomes.length;
}
