import { hashText, mix } from "../../corpus/hash.ts";
import { NumberMemo } from "./memo.ts";
import type { Tally } from "./tally.ts";

const LETTERS = hashText("spelling");
const ANY_LETTER = 1 / 25;

/** Past either end of the text is a letter of its own. */
function letterAt(text: string, at: number): number {
  return at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
}

/** No letter before it, one, and two. */
function contextsAt(text: string, at: number): [number, number, number] {
  const previous = mix(LETTERS, letterAt(text, at - 1));
  return [LETTERS, previous, mix(previous, letterAt(text, at - 2))];
}

/** What a new morpheme is likely to look like: trigrams of the letters of known ones. */
export class Spelling {
  private readonly remembered = new NumberMemo();

  constructor(private readonly tally: Tally) {}

  count(text: string, amount: 1 | -1): void {
    this.remembered.clear();
    for (let at = 0; at <= text.length; at++)
      for (const context of contextsAt(text, at)) this.tally.add(context, text.charAt(at), amount);
  }

  probability(text: string): number {
    let total = 1;
    for (let at = 0; at <= text.length; at++) {
      const trigram = mix(mix(mix(0, letterAt(text, at - 2)), letterAt(text, at - 1)), letterAt(text, at));
      total *= this.remembered.get(trigram) || this.remembered.set(trigram, this.letterProbability(text, at));
    }
    return total;
  }

  private letterProbability(text: string, at: number): number {
    const letter = hashText(text, 0, at, Math.min(at + 1, text.length));
    const [none, one, two] = contextsAt(text, at);
    const paired = this.tally.probability(one, letter, this.tally.probability(none, letter, ANY_LETTER));
    // There are few stems to count, so trigrams get only half the say.
    return (paired + this.tally.probability(two, letter, paired)) / 2;
  }
}
