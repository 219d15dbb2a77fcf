import { LRUCache } from "lru-cache";
import type { Sentence } from "../corpus/sentence.ts";
import { sentenceKey } from "./corpus-text.ts";
import type { Surroundings } from "./layer.ts";

/** Where the last decision is, from a sentence that the user is likely to decide next. */
const NEAR = [-1, 1];
const SENTENCES_KEPT = 200;
const MOST_LESSONS_MISSED = 20;

/**
 * Keeps what was worked out for each sentence. Working out a whole screen again after every decision would hold up the
 * editor, so only the sentences beside it are; the others wait for the refit, or until the user comes near.
 */
export class Recall<Result> {
  private readonly known = new LRUCache<Sentence, { readonly result: Result; readonly lessons: number }>({
    max: SENTENCES_KEPT,
  });
  private lessons = 0;
  private lastTaught = 0;

  constructor(private readonly workOut: (sentence: Sentence) => Result) {}

  taught(sentence: Sentence): void {
    this.lessons++;
    this.lastTaught = sentenceKey(sentence);
  }

  get(sentence: Sentence, surroundings: Surroundings): Result {
    let known = this.known.get(sentence);
    const missed = known ? this.lessons - known.lessons : 0;
    if (!known || missed > MOST_LESSONS_MISSED || (missed > 0 && this.isNear(surroundings)))
      this.known.set(sentence, (known = { result: this.workOut(sentence), lessons: this.lessons }));
    return known.result;
  }

  private isNear(surroundings: Surroundings): boolean {
    return NEAR.some((offset) => {
      const neighbour = surroundings.neighbour(offset);
      return neighbour !== undefined && sentenceKey(neighbour) === this.lastTaught;
    });
  }
}
