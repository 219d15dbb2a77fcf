import { fold, graphemes, withoutAccents } from "../../../corpus/spelling.ts";
import { Vocabulary } from "../../../corpus/text.ts";

/** Length, aspiration and the like belong to the letter before. */
const MODIFIER = /^[:ːˑʰʷʲˠˤ]$/;
/** Codes below this are left free, to stand for the edges of a word. */
const FIRST_CODE = 2;

/** Spells words with one code unit for each sound, so that models can treat them as plain strings. */
export class Sounds {
  private readonly sounds = new Vocabulary();

  encode(form: string): string {
    const parts: string[] = [];
    for (const letter of graphemes(fold(form)))
      parts.push(MODIFIER.test(letter) ? (parts.pop() ?? "") + letter : letter);
    return parts.map((sound) => String.fromCharCode(FIRST_CODE + this.sounds.add(sound))).join("");
  }

  decode(word: string): string {
    return Array.from(word, (code) => this.sounds.items[code.charCodeAt(0) - FIRST_CODE] ?? "").join("");
  }

  /** The letter that a sound is written with, bare of marks. */
  letterOf(code: string): string {
    return withoutAccents(this.decode(code))[0];
  }
}
