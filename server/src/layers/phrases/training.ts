/** Learns from the decided sentences which candidates are expressions. */
import { expressionsOf } from "../../corpus/expressions.ts";
import { decisions } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Random } from "../../models/math/random.ts";
import { logAdd } from "../../models/math/vectors.ts";
import { tally } from "../../models/math/tally.ts";
import { partOf, type Run } from "../../models/run.ts";
import { Items, Learner, type Example, type Weights } from "../learner.ts";
import { Proposer, type Candidate } from "./candidates.ts";
import type { Discovered } from "./discovery.ts";
import { Features, PRIOR_WEIGHTS, type History } from "./features.ts";
import { framesOf, type Frames } from "./frames.ts";
import { Lexicon, type Entry } from "./lexicon.ts";
import { read, useOf, type Reading } from "./reading.ts";
import { keyOf, usualLemmas, type UsualLemmas } from "./units.ts";
import { isRejectedHere } from "./values.ts";

export interface Trained {
  readonly lemmas: UsualLemmas;
  readonly entries: readonly Entry[];
  readonly frames: Frames;
  /** The commonest first. */
  readonly categories: readonly string[];
  readonly weights: Weights;
}

interface Judged extends Candidate {
  readonly isRight: boolean;
}

const PASSES = 4;
const RATE = 0.2;
/** With this many candidates the rate is halved, so that the first few cannot overturn the prior weights. */
const PRIOR_CANDIDATES = 100;
/** The lexicon takes in every sentence, but the weights are fitted to the last so many. */
const MOST_SENTENCES = 6000;

/** Each candidate is right or wrong by itself. */
export function logisticLoss(areRight: readonly boolean[]): Example["loss"] {
  return (scores) =>
    areRight.reduce((loss, isRight, at) => {
      const score = scores[at];
      const normaliser = logAdd(0, score);
      scores[at] = Math.exp(score - normaliser) - (isRight ? 1 : 0);
      return loss + normaliser - (isRight ? score : 0);
    }, 0);
}

function isComplete(sentence: Sentence): boolean {
  return !decisions(sentence, "mwe").includes(undefined);
}

/** The candidates that a decision bears on. */
function judge({ sentence }: Reading, candidates: readonly Candidate[], categories: readonly string[]): Judged[] {
  const right = new Set(expressionsOf(sentence).map(({ words }) => words.join()));
  const decided = decisions(sentence, "mwe");
  return candidates.flatMap((candidate) => {
    const { words } = candidate;
    const isDecided = words.some((word) => decided[word] !== undefined) || isRejectedHere(sentence, words, categories);
    return isDecided ? { ...candidate, isRight: right.has(words.join()) } : [];
  });
}

/** A sentence must not learn from its own decisions, or every expression in it would look known. */
function historyElsewhere(reading: Reading, entry: Entry | undefined, judged: readonly Judged[]): History {
  if (!entry) return { uses: [], refusals: 0 };
  const uses = [...entry.uses];
  for (const expression of expressionsOf(reading.sentence)) {
    if (keyOf(reading.units, expression.words) !== entry.key) continue;
    const own = useOf(reading, expression);
    uses.splice(
      uses.findIndex(({ spelling, tags }) => spelling === own.spelling && tags === own.tags),
      1,
    );
  }
  return { uses, refusals: entry.refusals - judged.filter((other) => other.entry === entry && !other.isRight).length };
}

function without(sentence: Sentence, fields: readonly string[]): Sentence {
  const emptied = Object.fromEntries(fields.map((field) => [field, undefined]));
  return { ...sentence, words: sentence.words.map((word) => ({ ...word, values: { ...word.values, ...emptied } })) };
}

/** A sentence with a tree or fine tags is also learned without them, since the next may have none. */
function examplesOf(reading: Reading, judged: readonly Judged[], random: Random): Example[] {
  const proposed = judged
    .map((candidate) => ({ candidate, history: historyElsewhere(reading, candidate.entry, judged) }))
    .filter(({ candidate: { phrase, frame }, history }) => phrase ?? frame ?? history.uses.length > 0);
  const loss = logisticLoss(proposed.map(({ candidate }) => candidate.isRight));
  const { sentence } = reading;
  const isRich = sentence.words.some(({ values }) => (values.head ?? values.xpos) !== undefined);
  return (isRich ? [sentence, without(sentence, random.below(2) ? ["head"] : ["head", "xpos"])] : [sentence]).map(
    (seen) => {
      const items = new Items();
      const features = new Features({ ...reading, sentence: seen }, items);
      for (const { candidate, history } of proposed) features.add(candidate, history);
      return { items, loss };
    },
  );
}

/** Only complete sentences teach the weights: what people single out to accept or reject is no fair sample. */
function fit(judged: readonly (readonly [Reading, readonly Judged[]])[], run: Run): Weights {
  const learner = new Learner({ width: 1 });
  for (const [key, weight] of PRIOR_WEIGHTS) learner.setPrior(key, weight);
  const complete = judged.filter(([{ sentence }]) => isComplete(sentence)).slice(-MOST_SENTENCES);
  const candidateCount = complete.reduce((count, [, { length }]) => count + length, 0);
  const rate = (RATE * candidateCount) / (candidateCount + PRIOR_CANDIDATES);
  const lessons = complete.flatMap(([reading, candidates], nth, { length }) => {
    run.report(nth / length / 2);
    return examplesOf(reading, candidates, run.random).map((example) => learner.lessonOf(example));
  });
  for (let pass = 0; pass < PASSES; pass++) {
    run.report((1 + pass / PASSES) / 2);
    for (const lesson of run.random.shuffle(lessons)) learner.step(lesson, rate);
  }
  return learner.toWeights();
}

export function train(sentences: readonly Sentence[], discovered: Discovered | undefined, run: Run): Trained {
  const lemmas = discovered?.lemmas ?? usualLemmas(sentences);
  const readings = sentences.map((sentence) => read(sentence, lemmas));
  const lexicon = new Lexicon();
  for (const reading of readings)
    for (const expression of expressionsOf(reading.sentence))
      lexicon.add(reading.units, expression, useOf(reading, expression));
  const entries = [...lexicon.entries.values()];
  const named = entries.flatMap(({ uses }) => uses.flatMap(({ category }) => category ?? []));
  const categories = tally(named).map(([category]) => category);
  // Only complete sentences show how often such tags are no expression.
  const frames = framesOf(
    readings
      .filter(({ sentence }) => isComplete(sentence))
      .flatMap(({ sentence, tags }) => expressionsOf(sentence).map((expression) => ({ ...expression, tags }))),
  );
  const proposer = new Proposer(lexicon, frames, discovered);
  const judged = readings.map((reading, nth) => {
    run.report(nth / readings.length / 3);
    return [reading, judge(reading, proposer.propose(reading), categories)] as const;
  });
  for (const { entry, isRight } of judged.flatMap(([, candidates]) => candidates))
    if (entry && !isRight) entry.refusals++;
  return { lemmas, entries, frames, categories, weights: fit(judged, partOf(run, 1 / 3, 1)) };
}
