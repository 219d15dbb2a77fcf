/**
 * How the morphological layers learn. Each keeps counts of the decisions, which propose candidates, and a learner that
 * ranks them. The learner is trained on each sentence as it looked before its decisions were counted, so it finds out
 * how far the counts can be trusted on words that are new.
 */
import { decisions, hasDecision } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Tally, TallyData } from "../../models/glossing/tally.ts";
import { partOf, type Run } from "../../models/run.ts";
import type { Example, Learner, Weights } from "../learner.ts";

export interface Trained {
  readonly tally: TallyData;
  readonly weights: Weights;
}

/** Every decision is counted, but the weights settle long before this many, so only the last are practised on. */
const MOST_PRACTISED_WORDS = 20_000;
const PASSES = 2;
const RATE = 0.2;

export abstract class Apprentice {
  constructor(
    protected readonly tally: Tally,
    protected readonly learner: Learner,
  ) {}

  /** The fields that it learns from. */
  protected abstract readonly fields: readonly string[];
  /** One example for each choice that the sentence's decisions settle. */
  protected abstract examples(sentence: Sentence): Example[];
  protected abstract count(sentence: Sentence, amount: 1 | -1): void;

  train(sentences: readonly Sentence[], run: Run): Trained {
    const lessons = Array.from(this.practise(sentences, partOf(run, 0, 0.8)), (example) =>
      this.learner.lessonOf(example),
    );
    for (let pass = 0; pass < PASSES; pass++) {
      run.report(0.8 + (0.2 * pass) / PASSES);
      for (const lesson of lessons) this.learner.step(lesson, RATE);
    }
    return { tally: this.tally.toData(), weights: this.learner.toWeights() };
  }

  /** Returns whether there was anything to learn. */
  learn(sentence: Sentence, before: Sentence | undefined): boolean {
    const [was, is] = [before && this.decisionsIn(before), this.decisionsIn(sentence)];
    if (was === is) return false;
    if (was) this.count(before!, -1);
    if (!is) return true;
    for (const example of this.examples(sentence)) this.learner.step(this.learner.lessonOf(example), RATE);
    this.tally.tick();
    this.count(sentence, 1);
    return true;
  }

  private decisionsIn(sentence: Sentence): string | undefined {
    if (!this.fields.some((field) => hasDecision(sentence, field))) return undefined;
    return JSON.stringify([
      sentence.words.map(({ form }) => form),
      this.fields.map((field) => decisions(sentence, field)),
    ]);
  }

  private *practise(sentences: readonly Sentence[], run: Run): Iterable<Example> {
    let wordsLeft = sentences.reduce((total, { words }) => total + words.length, 0);
    for (const [at, sentence] of sentences.entries()) {
      run.report(at / sentences.length);
      wordsLeft -= sentence.words.length;
      if (wordsLeft < MOST_PRACTISED_WORDS) yield* this.examples(sentence);
      this.tally.tick();
      this.count(sentence, 1);
    }
  }
}
