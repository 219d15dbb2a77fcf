/** Words as letters, and their substrings as integers. A letter is a grapheme, so no split falls inside one. */
import { hashText, mix } from "../../corpus/hash.ts";
import { fold, graphemes } from "../../corpus/spelling.ts";
import { KeyIndex } from "../math/key-index.ts";

/** Longer words are not learned from, and are left whole. */
export const LONGEST_WORD = 64;
export const LONGEST_MORPH = 20;

const keyOfLetter = new Map<string, number>();

/** Equal for letters that differ only in case or in Unicode normal form. */
export function letterKeys(letters: readonly string[]): number[] {
  return letters.map((letter) => {
    let key = keyOfLetter.get(letter);
    // Lower case has two sigmas, and only the letter's place in the word chooses between them.
    if (key === undefined) keyOfLetter.set(letter, (key = hashText(fold(letter).replace("ς", "σ"))));
    return key;
  });
}

/** The letter keys of each word; empty for one that is too long. */
export function lettersOf(words: readonly string[]): number[][] {
  return words.map((word) => {
    const letters = graphemes(word);
    return letters.length > LONGEST_WORD ? [] : letterKeys(letters);
  });
}

export function substringKey(letters: ArrayLike<number>, start = 0, end = letters.length): number {
  let key = 0;
  for (let at = start; at < end; at++) key = mix(key, letters[at]);
  return key;
}

/** Numbers every substring of a list of words, up to the length of the longest morph. */
export class Substrings {
  readonly index = new KeyIndex();
  readonly letters: readonly (readonly number[])[];
  private readonly ids: Int32Array;
  private readonly firsts: Int32Array;

  constructor(words: readonly string[]) {
    this.letters = lettersOf(words);
    this.firsts = new Int32Array(words.length + 1);
    this.letters.forEach(
      ({ length }, word) => (this.firsts[word + 1] = this.firsts[word] + (length * (length + 1)) / 2),
    );
    this.ids = new Int32Array(this.firsts[words.length]);
    this.letters.forEach((letters, word) => {
      for (let start = 0; start < letters.length; start++) {
        for (let end = start + 1, key = 0; end <= Math.min(letters.length, start + LONGEST_MORPH); end++)
          this.ids[this.placeOf(word, start, end)] = this.index.add((key = mix(key, letters[end - 1])));
      }
    });
  }

  idOf(word: number, start: number, end: number): number {
    return this.ids[this.placeOf(word, start, end)];
  }

  private placeOf(word: number, start: number, end: number): number {
    return this.firsts[word] + ((end * (end - 1)) >> 1) + start;
  }
}
