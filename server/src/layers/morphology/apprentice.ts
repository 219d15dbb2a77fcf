/**
 * How the morphological layers learn. Each keeps counts of the decisions, which propose candidates, and a learner that
 * ranks them. The learner meets each sentence before its decisions are counted, so it finds out how far the counts can
 * be trusted on words that are new. A refit is the same lessons again, in the corpus's order.
 */
import { decisions, hasDecision } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Tally, TallyData } from "../../models/glossing/tally.ts";
import type { Run } from "../../models/run.ts";
import type { Example, Learner, Weights } from "../learner.ts";

export interface Trained {
  readonly tally: TallyData;
  readonly weights: Weights;
}

/** Every decision is counted, but the weights settle long before this many, so only the last are practised on. */
const MOST_PRACTISED_WORDS = 30_000;
const RATE = 0.2;

export abstract class Apprentice {
  constructor(
    protected readonly tally: Tally,
    protected readonly learner: Learner,
  ) {}

  /** The fields that it learns from. */
  protected abstract readonly fields: readonly string[];
  /** One example for each choice that the sentence's decisions settle. */
  protected abstract examples(sentence: Sentence): Iterable<Example>;
  protected abstract count(sentence: Sentence, amount: 1 | -1): void;

  train(sentences: readonly Sentence[], run: Run): Trained {
    let wordsLeft = sentences.reduce((total, { words }) => total + words.length, 0);
    sentences.forEach((sentence, at) => {
      run.report(at / sentences.length);
      wordsLeft -= sentence.words.length;
      if (wordsLeft < MOST_PRACTISED_WORDS) this.practise(sentence);
      this.remember(sentence);
    });
    return { tally: this.tally.toData(), weights: this.learner.toWeights() };
  }

  /** Returns whether there was anything to learn. */
  learn(sentence: Sentence, before: Sentence | undefined): boolean {
    const [was, is] = [before && this.decisionsIn(before), this.decisionsIn(sentence)];
    if (was === is) return false;
    if (was) this.count(before!, -1);
    if (is) {
      this.practise(sentence);
      this.remember(sentence);
    }
    return true;
  }

  private practise(sentence: Sentence): void {
    for (const example of this.examples(sentence)) this.learner.step(this.learner.lessonOf(example), RATE);
  }

  private remember(sentence: Sentence): void {
    this.tally.tick();
    this.count(sentence, 1);
  }

  private decisionsIn(sentence: Sentence): string | undefined {
    if (!this.fields.some((field) => hasDecision(sentence, field))) return undefined;
    const forms = sentence.words.map(({ form }) => form);
    return JSON.stringify([forms, this.fields.map((field) => decisions(sentence, field))]);
  }
}
