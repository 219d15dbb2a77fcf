/**
 * The rules of the affix grammar, as the transitions of a lattice:
 *
 *     word → prefixes? base suffixes?     prefixes → prefix+     base → prefix* stem+ suffix*     suffixes → suffix+
 *
 * Each of a word's three parts is either reused whole, in one span, or built afresh from morphs.
 */
import { PREFIX, STEM, SUFFIX } from "./segmenter.ts";
import type { Span } from "../sequence/lattice.ts";

export const [PREFIXES, BASE, SUFFIXES] = [0, 1, 2];
export const PARTS = 3;

/** The first three states are the parts, reused whole; the others are morphs within a part. */
export const [OUTER_PREFIX, INNER_PREFIX, ROOT, INNER_SUFFIX, OUTER_SUFFIX] = [3, 4, 5, 6, 7];
export const STATES = 8;
export const PART_OF = [PREFIXES, BASE, SUFFIXES, PREFIXES, BASE, BASE, BASE, SUFFIXES];
export const CATEGORY_OF = [PREFIX, STEM, SUFFIX, PREFIX, PREFIX, STEM, SUFFIX, SUFFIX];

const EDGE = STATES;
const WIDTH = STATES + 1;

/** Derivation and compounding inside a base must earn their place, or they take over the job of spelling. */
const DERIVATION = 0.1;
const COMPOUNDING = 0.3;

/** Within a part: the state before, the state after, and a fixed weight. */
const STEPS = [
  [EDGE, OUTER_PREFIX, 1],
  [OUTER_PREFIX, OUTER_PREFIX, 1],
  [OUTER_PREFIX, EDGE, 1],
  [EDGE, INNER_PREFIX, DERIVATION],
  [EDGE, ROOT, 1],
  [INNER_PREFIX, INNER_PREFIX, DERIVATION],
  [INNER_PREFIX, ROOT, 1],
  [ROOT, ROOT, COMPOUNDING],
  [ROOT, INNER_SUFFIX, DERIVATION],
  [ROOT, EDGE, 1],
  [INNER_SUFFIX, INNER_SUFFIX, DERIVATION],
  [INNER_SUFFIX, EDGE, 1],
  [EDGE, OUTER_SUFFIX, 1],
  [OUTER_SUFFIX, OUTER_SUFFIX, 1],
  [OUTER_SUFFIX, EDGE, 1],
];

export class Rules {
  /** For the lattice of a whole word. */
  readonly ofWord = new Float64Array(WIDTH ** 2);
  /** For the lattice of each part alone. */
  readonly ofPart = Array.from({ length: PARTS }, () => new Float64Array(WIDTH ** 2));
  private readonly stepCounts = new Int32Array(WIDTH ** 2);

  /** Counts the steps that build a part from these morphs. */
  count(morphs: readonly Span[], by: number): void {
    let before = EDGE;
    for (const { state } of morphs) {
      this.stepCounts[before * WIDTH + state] += by;
      before = state;
    }
    this.stepCounts[before * WIDTH + EDGE] += by;
  }

  /** For each part, `presence` is the chance that a word has it, and `novelty` the chance that it is built afresh. */
  update(presence: readonly number[], novelty: readonly number[]): void {
    // The steps out of an edge compete only with those of their own part.
    const ruleOf = (before: number, after: number): number => (before === EDGE ? PART_OF[after] : before);
    const totals = new Float64Array(STATES);
    for (const [before, after] of STEPS) totals[ruleOf(before, after)] += this.stepCounts[before * WIDTH + after] + 1;
    for (const [before, after, weight] of STEPS) {
      const step = before * WIDTH + after;
      this.ofPart[PART_OF[Math.min(before, after)]][step] =
        (weight * (this.stepCounts[step] + 1)) / totals[ruleOf(before, after)];
    }
    for (let before = 0; before < WIDTH; before++)
      for (let after = 0; after < WIDTH; after++)
        this.ofWord[before * WIDTH + after] = this.wordStep(before, after, presence, novelty);
  }

  private wordStep(before: number, after: number, presence: readonly number[], novelty: readonly number[]): number {
    const [from, to] = [PART_OF[before] ?? -1, PART_OF[after] ?? PARTS];
    if (from >= to) return from === to ? this.ofPart[from][before * WIDTH + after] : 0;
    let weight = presence[to] ?? 1;
    for (let skipped = from + 1; skipped < to; skipped++) weight *= 1 - presence[skipped];
    if (before >= PARTS && before !== EDGE) weight *= this.ofPart[from][before * WIDTH + EDGE];
    if (after >= PARTS && after !== EDGE) weight *= novelty[to] * this.ofPart[to][EDGE * WIDTH + after];
    return weight;
  }
}
