import { mix } from "../../corpus/hash.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { KeyIndex } from "../math/key-index.ts";

/** Words in order, each a type, with `GAP` wherever one or more other words come between. */
export type Pattern = readonly number[];

export const GAP = -1;

/** The rising positions of a pattern's words in a text or a sentence. */
export type Occurrence = readonly number[];

/** The positions, with `GAP` between those that are not neighbours. */
export function withGaps(occurrence: Occurrence): number[] {
  return occurrence.flatMap((at, nth) => (nth > 0 && at > occurrence[nth - 1] + 1 ? [GAP, at] : at));
}

export function patternAt(tokens: ArrayLike<number>, occurrence: Occurrence): Pattern {
  return withGaps(occurrence).map((at) => (at === GAP ? GAP : tokens[at]));
}

/** The stretches of other words inside an occurrence. */
export function gapsOf(occurrence: Occurrence): { readonly start: number; readonly end: number }[] {
  return occurrence
    .slice(1)
    .flatMap((end, nth) => (end > occurrence[nth] + 1 ? { start: occurrence[nth] + 1, end } : []));
}

export function wordsOf(pattern: Pattern): number[] {
  return pattern.filter((word) => word !== GAP);
}

/** Whether it starts or ends with a punctuation mark, as pairs of brackets and quotes do. */
export function isPunctuated(pattern: Pattern, types: readonly string[]): boolean {
  return isPunctuation(types[pattern[0]]) || isPunctuation(types[pattern[pattern.length - 1]]);
}

export function spell(pattern: Pattern, types: readonly string[]): string {
  return pattern.map((word) => (word === GAP ? "__" : types[word])).join(" ");
}

const FILTER_SIZE = 2 ** 16;

/** Numbers patterns. The pattern of one word has the number of its type; a longer one extends a shorter one. */
export class PatternTrie {
  private readonly index = new KeyIndex();
  /** One bit for each key's low bits. Most searches fail, and this small table fails them without a cache miss. */
  private readonly mayHold = new Int32Array(FILTER_SIZE);
  private readonly parents: number[] = [];
  /** The last word, doubled, plus one if a gap comes before it. */
  private readonly steps: number[] = [];

  constructor(private readonly typeCount: number) {}

  get size(): number {
    return this.typeCount + this.parents.length;
  }

  /** The pattern that extends `parent` by one word, or -1 if it has no number. */
  find(parent: number, word: number, afterGap: boolean): number {
    const step = 2 * word + (afterGap ? 1 : 0);
    for (let key = mix(parent, step); ; key = (key + 1) | 0) {
      if ((this.mayHold[(key >>> 5) & (FILTER_SIZE - 1)] & (1 << key)) === 0) return -1;
      const id = this.index.idOf(key);
      if (id < 0) return -1;
      if (this.parents[id] === parent && this.steps[id] === step) return this.typeCount + id;
    }
  }

  extend(parent: number, word: number, afterGap: boolean): number {
    const known = this.find(parent, word, afterGap);
    if (known >= 0) return known;
    const step = 2 * word + (afterGap ? 1 : 0);
    let key = mix(parent, step);
    while (this.index.idOf(key) >= 0) key = (key + 1) | 0;
    this.mayHold[(key >>> 5) & (FILTER_SIZE - 1)] |= 1 << key;
    this.parents.push(parent);
    this.steps.push(step);
    return this.typeCount + this.index.add(key);
  }

  add(pattern: Pattern): number {
    return pattern.reduce((id, word, at) => (word === GAP ? id : this.extend(id, word, pattern[at - 1] === GAP)));
  }

  patternOf(id: number): Pattern {
    if (id < this.typeCount) return [id];
    const step = this.steps[id - this.typeCount];
    return [...this.patternOf(this.parents[id - this.typeCount]), ...(step & 1 ? [GAP] : []), step >> 1];
  }
}
