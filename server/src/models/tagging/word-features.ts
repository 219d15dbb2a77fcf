/** What the spelling of a word says, as hashed features. */
import { hashText } from "../../corpus/hash.ts";
import { fold, withoutAccents } from "../../corpus/spelling.ts";

const LONGEST_AFFIX = 4;
const SHORTEST_PIECE = 3;
const LONGEST_PIECE = 4;
/** Pieces are taken from no more of a word than this. */
const LONGEST_WORD = 24;

export interface Spelling {
  readonly word: number;
  /** Absent for a word of letters alone. */
  readonly shape: number | undefined;
  /** The shortest first. */
  readonly prefixes: readonly number[];
  readonly suffixes: readonly number[];
  /** Runs of letters from anywhere in the word, which find a stem or an affix that is not at the edge. */
  readonly pieces: readonly number[];
}

const [WORD, SHAPE, PREFIX, SUFFIX, PIECE] = ["word", "shape", "prefix", "suffix", "piece"].map((name) =>
  hashText(name),
);

/** `Aa-a` for "Wi-fi", `0.0` for "3.14". */
function shapeOf(form: string): string {
  return form
    .replace(/[\p{Ll}\p{Lo}\p{Lm}\p{M}]+/gu, "a")
    .replace(/[\p{Lu}\p{Lt}]+/gu, "A")
    .replace(/\p{N}+/gu, "0");
}

function piecesOf(word: string): number[] {
  const plain = withoutAccents(word.slice(0, LONGEST_WORD));
  const pieces = [];
  for (let size = SHORTEST_PIECE; size <= LONGEST_PIECE; size++)
    for (let start = 0; start + size <= plain.length; start++) pieces.push(hashText(plain, PIECE, start, start + size));
  return pieces;
}

export function spellingOf(form: string): Spelling {
  const word = fold(form);
  const [prefixes, suffixes]: number[][] = [[], []];
  for (let size = 1; size <= Math.min(word.length, LONGEST_AFFIX); size++) {
    prefixes.push(hashText(word, PREFIX, 0, size));
    suffixes.push(hashText(word, SUFFIX, word.length - size));
  }
  const shape = /^[\p{L}\p{M}]+$/u.test(form) ? undefined : hashText(shapeOf(form), SHAPE);
  return { word: hashText(word, WORD), shape, prefixes, suffixes, pieces: piecesOf(word) };
}
