/** What the spelling of a word says, as hashed features. */
import { hashText } from "../../corpus/hash.ts";
import { fold } from "../../corpus/spelling.ts";

export const LONGEST_AFFIX = 4;

export interface Spelling {
  readonly word: number;
  readonly shape: number;
  readonly length: number;
  /** The shortest first. */
  readonly prefixes: readonly number[];
  readonly suffixes: readonly number[];
}

const [WORD, SHAPE, PREFIX, SUFFIX] = ["word", "shape", "prefix", "suffix"].map((name) => hashText(name));

/** `Aa` for "Dakar", `0.0` for "3.14". */
function shapeOf(form: string): string {
  return form
    .replace(/[\p{Ll}\p{Lo}\p{Lm}\p{M}]+/gu, "a")
    .replace(/[\p{Lu}\p{Lt}]+/gu, "A")
    .replace(/\p{N}+/gu, "0");
}

export function spellingOf(form: string): Spelling {
  const word = fold(form);
  const sizes = Array.from({ length: Math.min(word.length, LONGEST_AFFIX) }, (_, at) => at + 1);
  return {
    word: hashText(word, WORD),
    shape: hashText(shapeOf(form), SHAPE),
    length: word.length,
    prefixes: sizes.map((size) => hashText(word, PREFIX, 0, size)),
    suffixes: sizes.map((size) => hashText(word, SUFFIX, word.length - size)),
  };
}
