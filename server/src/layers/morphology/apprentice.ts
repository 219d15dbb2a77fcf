/**
 * How the morphological layers learn. Each keeps counts of the decisions, which propose candidates, and a learner that
 * ranks them. The learner meets each sentence before its decisions are counted, so it finds out how far the counts can
 * be trusted on words that are new. A refit is the same lessons again, in the corpus's order.
 */
import { decision, decisions, hasDecision } from "../../corpus/fields.ts";
import { hashText } from "../../corpus/hash.ts";
import type { Sentence, Word } from "../../corpus/sentence.ts";
import type { Tally, TallyData } from "../../models/glossing/tally.ts";
import type { Run } from "../../models/run.ts";
import type { Example, Learner, Weights } from "../learner.ts";

export interface Trained {
  readonly tally: TallyData;
  readonly weights: Weights;
}

/** The weights settle long before this many words, so only the last are practised on. */
const MOST_PRACTISED_WORDS = 30_000;
/** Before the last of these words, a word with the same decisions is counted only a few times. */
const MOST_WORDS_IN_FULL = 60_000;
const MOST_EARLY_REPEATS = 2;
/** In words. A longer sentence would hold up the editor, so only a refit practises on it. */
export const LONGEST_SENTENCE = 500;
const RATE = 0.2;

export interface Practice {
  /** In a refit, how many words are still to come. */
  readonly wordsLeft: number;
  /** False for a word whose decisions were practised on before. */
  isNew(word: number): boolean;
}

export abstract class Apprentice {
  constructor(
    protected readonly tally: Tally,
    protected readonly learner: Learner,
  ) {}

  /** The fields that it learns from. */
  protected abstract readonly fields: readonly string[];
  /** One example for each choice that the sentence's decisions settle. */
  protected abstract examples(sentence: Sentence, practice: Practice): Iterable<Example>;
  protected abstract count(sentence: Sentence, amount: 1 | -1): void;

  train(sentences: readonly Sentence[], run: Run): Trained {
    let wordsLeft = sentences.reduce((total, { words }) => total + words.length, 0);
    const repeats = new Map<number, number>();
    sentences.forEach((sentence, at) => {
      run.report(at / sentences.length);
      wordsLeft -= sentence.words.length;
      if (wordsLeft < MOST_PRACTISED_WORDS) this.practise(sentence, { wordsLeft, isNew: () => true });
      this.remember(wordsLeft < MOST_WORDS_IN_FULL ? sentence : this.withoutRepeats(sentence, repeats));
    });
    return { tally: this.tally.toData(), weights: this.learner.toWeights() };
  }

  /** Returns whether there was anything to learn. */
  learn(sentence: Sentence, before: Sentence | undefined): boolean {
    const [was, is] = [before && this.decisionsIn(before), this.decisionsIn(sentence)];
    if (was === is) return false;
    if (was) this.count(before!, -1);
    if (is) {
      const isNew = (word: number): boolean =>
        before?.words[word]?.form !== sentence.words[word].form ||
        this.fields.some((field) => decision(before, word, field) !== decision(sentence, word, field));
      if (sentence.words.length <= LONGEST_SENTENCE) this.practise(sentence, { wordsLeft: 0, isNew });
      this.remember(sentence);
    }
    return true;
  }

  private practise(sentence: Sentence, practice: Practice): void {
    for (const example of this.examples(sentence, practice)) this.learner.stepOnce(example, RATE);
  }

  private remember(sentence: Sentence): void {
    this.tally.tick();
    this.count(sentence, 1);
  }

  /** Blanks the words that have been counted often enough, so that the counts grow with the vocabulary alone. */
  private withoutRepeats(sentence: Sentence, repeats: Map<number, number>): Sentence {
    const words = sentence.words.map(({ form, values }, at): Word => {
      const decided = this.fields.map((field) => decision(sentence, at, field));
      const key = decided.reduce((hash, value) => hashText(value ?? "", hash), hashText(form));
      const times = repeats.get(key) ?? 0;
      repeats.set(key, times + 1);
      const kept = { ...values };
      this.fields.forEach((field, kind) => (kept[field] = times < MOST_EARLY_REPEATS ? decided[kind] : undefined));
      return { form, values: kept };
    });
    return { words, comments: [] };
  }

  private decisionsIn(sentence: Sentence): string | undefined {
    if (!this.fields.some((field) => hasDecision(sentence, field))) return undefined;
    const forms = sentence.words.map(({ form }) => form);
    return JSON.stringify([forms, this.fields.map((field) => decisions(sentence, field))]);
  }
}
