/**
 * Goldsmith's (2001) description length of a list of stems, a list of suffixes and the signatures that join them.
 * Each word counts once, which makes the length of the corpus the same under every morphology, so it is left out.
 */
import { addTo, listUnder } from "./tallies.ts";

export interface Signature {
  readonly suffixes: readonly string[];
  readonly stems: readonly string[];
}

/** A word, and the length of its stem. */
export type Cut = readonly [word: string, stemLength: number];

const SEPARATOR = "\0";

export class Morphology {
  /** In bits, kept current as words move. */
  length = 0;
  readonly stemLengths = new Map<string, number>();
  readonly suffixesOfStem = new Map<string, string[]>();
  readonly wordsOfSuffix = new Map<string, number>();
  private readonly stemsOfSignature = new Map<string, number>();
  private readonly words: number;
  private readonly bitsPerLetter: number;

  /** A stem that is one of the `complex` words, and is split as such, costs a pointer in place of its letters. */
  constructor(
    cuts: readonly Cut[],
    private readonly complex: ReadonlySet<string> = new Set(),
  ) {
    this.words = cuts.length;
    this.bitsPerLetter = Math.log2(new Set(cuts.flatMap(([word]) => word.split(""))).size + 1);
    for (const cut of cuts) this.move(cut);
  }

  signatures(): Signature[] {
    const stems = new Map<string, string[]>();
    for (const [stem, suffixes] of this.suffixesOfStem) listUnder(stems, suffixes.join(SEPARATOR), stem);
    return Array.from(stems, ([key, members]) => ({ suffixes: key.split(SEPARATOR), stems: members }));
  }

  /** Makes the changes if together they shorten the description. */
  attempt(cuts: readonly Cut[]): void {
    const before = this.length;
    const undo = cuts.map(([word]): Cut => [word, this.stemLengths.get(word) ?? word.length]);
    for (const cut of cuts) this.move(cut);
    if (this.length >= before - 1e-6) for (const cut of undo) this.move(cut);
  }

  private move([word, stemLength]: Cut): void {
    const old = this.stemLengths.get(word);
    if (old === stemLength) return;
    if (old !== undefined) this.change(word.slice(0, old), word.slice(old), -1);
    this.change(word.slice(0, stemLength), word.slice(stemLength), 1);
    this.stemLengths.set(word, stemLength);
  }

  private change(stem: string, suffix: string, by: 1 | -1): void {
    const before = this.suffixesOfStem.get(stem) ?? [];
    const after = by > 0 ? [...before, suffix].sort() : before.filter((other) => other !== suffix);
    this.countStem(stem, before, -1);
    this.countStem(stem, after, 1);
    if (after.length > 0) this.suffixesOfStem.set(stem, after);
    else this.suffixesOfStem.delete(stem);
    this.length -= this.suffixCost(suffix);
    addTo(this.wordsOfSuffix, suffix, by);
    this.length += this.suffixCost(suffix);
  }

  private countStem(stem: string, suffixes: readonly string[], by: 1 | -1): void {
    if (suffixes.length === 0) return;
    const isPointer = suffixes[0] !== "" && this.complex.has(stem);
    const spelling = isPointer ? this.pointer(1) : stem.length * this.bitsPerLetter;
    const key = suffixes.join(SEPARATOR);
    this.length += by * (spelling + this.pointer(suffixes.length)) - this.signatureCost(key, suffixes.length);
    addTo(this.stemsOfSignature, key, by);
    this.length += this.signatureCost(key, suffixes.length);
  }

  private suffixCost(suffix: string): number {
    const words = this.wordsOfSuffix.get(suffix);
    return words ? suffix.length * this.bitsPerLetter + this.pointer(words) : 0;
  }

  /** The pointer to it, the sizes of its two lists, and the pointers to its suffixes. */
  private signatureCost(key: string, suffixes: number): number {
    const stems = this.stemsOfSignature.get(key);
    return stems ? this.pointer(stems * suffixes) + Math.log2(stems * suffixes) + suffixes * Math.log2(suffixes) : 0;
  }

  private pointer(words: number): number {
    return Math.log2(this.words / words);
  }
}
