import { KeyIndex } from "../math/key-index.ts";
import { lettersOf } from "./substrings.ts";

/** Respells words with one code unit for each letter, so that methods may slice and reverse them as strings. */
export class Alphabet {
  private readonly index: KeyIndex;

  constructor(keys: ArrayLike<number> = []) {
    this.index = new KeyIndex(keys);
  }

  /** Takes in the letters of these words, and respells those that are not too long to learn from. */
  learn(words: readonly string[]): string[] {
    const spellings = lettersOf(words).map((letters) => {
      for (const letter of letters) this.index.add(letter);
      return this.spell(letters);
    });
    return [...new Set(spellings)].filter((spelling) => spelling !== "");
  }

  /** Unit 0 is never used, so it can separate strings; all unknown letters become unit 1. */
  spell(letters: readonly number[]): string {
    return String.fromCharCode(...letters.map((letter) => this.index.idOf(letter) + 2));
  }

  keys(): Int32Array {
    return this.index.keys();
  }
}
