import { hashText, mix } from "../../corpus/hash.ts";
import type { Tally } from "./tally.ts";

const LETTERS = hashText("spelling");
const ANY_LETTER = 1 / 25;
const MOST_REMEMBERED = 10_000;

/** No letter before it, one, and two. Past either end of the text is a letter of its own. */
function contextsAt(text: string, at: number): [number, number, number] {
  const previous = mix(LETTERS, text.charCodeAt(at - 1) | 0);
  return [LETTERS, previous, mix(previous, text.charCodeAt(at - 2) | 0)];
}

/** What a new morpheme is likely to look like: trigrams of the letters of known ones. */
export class Spelling {
  private readonly remembered = new Map<string, number>();

  constructor(private readonly tally: Tally) {}

  count(text: string, amount: 1 | -1): void {
    this.remembered.clear();
    for (let at = 0; at <= text.length; at++)
      for (const context of contextsAt(text, at)) this.tally.add(context, text.charAt(at), amount);
  }

  probability(text: string): number {
    let total = this.remembered.get(text);
    if (total !== undefined) return total;
    total = 1;
    for (let at = 0; at <= text.length; at++) {
      const letter = hashText(text, 0, at, Math.min(at + 1, text.length));
      const [none, one, two] = contextsAt(text, at);
      const paired = this.tally.probability(one, letter, this.tally.probability(none, letter, ANY_LETTER));
      // There are few stems to count, so trigrams get only half the say.
      total *= (paired + this.tally.probability(two, letter, paired)) / 2;
    }
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    this.remembered.set(text, total);
    return total;
  }
}
