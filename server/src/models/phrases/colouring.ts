import { typeCounts, type Text } from "../../corpus/text.ts";
import { CONCENTRATION, GAP_WEIGHT, SHAPE_PROBABILITY } from "./prior.ts";
import { PatternTrie } from "./trie.ts";

/** The offset of the first position in a shape. */
export function lowestBit(shape: number): number {
  return 31 - Math.clz32(shape & -shape);
}

export function highestBit(shape: number): number {
  return 31 - Math.clz32(shape);
}

export function positionsOf(first: number, shape: number): number[] {
  const positions: number[] = [];
  for (let left = shape; left !== 0; left &= left - 1) positions.push(first + lowestBit(left));
  return positions;
}

/**
 * The state of the sampler: which words share a colour, and how often each pattern is used. A colour is its first
 * position and its shape, whose bit `k` stands for the position `first + k`. The base distribution is fixed, so the
 * Dirichlet process needs only counts, and no tables.
 */
export class Colouring {
  readonly trie: PatternTrie;
  /** For each token, the first position of its colour. */
  readonly firsts: Int32Array;
  /** At the first position of each colour, its shape and its pattern. Elsewhere the shape is 0. */
  readonly shapes: Int32Array;
  readonly patterns: Int32Array;
  /** By pattern. */
  counts: Float64Array;
  colourCount = 0;
  private readonly tokens: Int32Array;
  private readonly unigram: Float64Array;

  /** Each word starts in a colour of its own. */
  constructor(
    readonly text: Text,
    readonly concentration = CONCENTRATION,
  ) {
    const { length } = (this.tokens = text.tokens);
    this.trie = new PatternTrie(text.types.length);
    this.unigram = Float64Array.from(typeCounts(text), (count) => count / length);
    this.counts = new Float64Array(text.types.length);
    this.firsts = new Int32Array(length);
    this.shapes = new Int32Array(length);
    this.patterns = new Int32Array(length);
    for (let at = 0; at < length; at++) this.add(at, 1);
  }

  add(first: number, shape: number): void {
    const pattern = this.intern(first, shape);
    for (let left = shape; left !== 0; left &= left - 1) this.firsts[first + lowestBit(left)] = first;
    this.shapes[first] = shape;
    this.patterns[first] = pattern;
    this.counts[pattern]++;
    this.colourCount++;
  }

  remove(first: number): void {
    this.shapes[first] = 0;
    this.counts[this.patterns[first]]--;
    this.colourCount--;
  }

  /** The number of the pattern that these positions spell. */
  intern(first: number, shape: number): number {
    let pattern = this.tokens[first];
    for (let left = shape & (shape - 1); left !== 0; left &= left - 1) {
      const offset = lowestBit(left);
      pattern = this.trie.extend(pattern, this.tokens[first + offset], (shape & (1 << (offset - 1))) === 0);
    }
    if (this.trie.size > this.counts.length) {
      const grown = new Float64Array(2 * this.trie.size);
      grown.set(this.counts);
      this.counts = grown;
    }
    return pattern;
  }

  /** The weight of such a colour given the others, of which it is one if `own` is 1: its pattern's, times its gaps'. */
  weight(first: number, shape: number, own: 0 | 1): number {
    const { tokens, unigram } = this;
    let pattern = tokens[first];
    let base = this.concentration * unigram[pattern];
    let gaps = 1;
    let length = 1;
    for (let left = shape & (shape - 1), previous = 0; left !== 0; left &= left - 1, length++) {
      const offset = lowestBit(left);
      const word = tokens[first + offset];
      if (pattern >= 0) pattern = this.trie.find(pattern, word, offset > previous + 1);
      base *= unigram[word];
      gaps *= GAP_WEIGHT[offset - previous - 1];
      previous = offset;
    }
    return ((pattern < 0 ? 0 : this.counts[pattern] - own) + base * SHAPE_PROBABILITY[length]) * gaps;
  }
}
