import { hashText, mix } from "../../../corpus/hash.ts";
import { Tally } from "../../glossing/tally.ts";
import { EDGE } from "./branch.ts";

const ORDER = 6;
const CHANCE = 0.02;

/** What the words of one language sound like: each sound given the few before it. */
export class WordModel {
  private readonly tally = new Tally();

  constructor(words: readonly string[]) {
    for (const word of words.map((sounds) => sounds + EDGE)) {
      for (let at = 0; at < word.length; at++) {
        for (let order = 0, context = 1; order < ORDER; context = mix(context, word.charCodeAt(at - ++order)))
          this.tally.add(context, word[at], 1);
      }
    }
  }

  /** Of the sounds from `start` on. A whole word ends with EDGE. */
  logProbability(word: string, start = 0): number {
    let total = 0;
    for (let at = start; at < word.length; at++) {
      const sound = hashText(word, 0, at, at + 1);
      let probability = CHANCE;
      for (let order = 0, context = 1; order < ORDER; context = mix(context, word.charCodeAt(at - ++order)))
        probability = this.tally.probability(context, sound, probability);
      total += Math.log(probability);
    }
    return total;
  }
}
