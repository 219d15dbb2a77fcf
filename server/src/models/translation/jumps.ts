import { normalize } from "../math/vectors.ts";
import { JUMP_KINDS, jumpKind, REACH, type Lattice } from "./lattice.ts";

/** Far back, three back … three ahead, far ahead: before training, the next word is the likeliest. */
const FIRST_GUESS = [2, 0.5, 0.7, 1, 1, 5, 2, 1, 2];
/** A word needs about this many jumps before its own habits outweigh those of all words. */
const SMOOTHING = 20;

/** How far the alignment jumps, given the word that it leaves (He 2007). */
export class Jumps {
  /** A row for each type, and a last one for the start of the sentence. */
  private readonly weights: Float64Array;
  private readonly counts: Float64Array;

  constructor(
    private readonly tokens: Int32Array,
    private readonly types: number,
  ) {
    this.weights = new Float64Array((types + 1) * JUMP_KINDS).map((_, at) => FIRST_GUESS[at % JUMP_KINDS]);
    this.counts = new Float64Array(this.weights.length);
  }

  /** Gives the lattice the probabilities for the sentence that starts at token `first`. */
  fill({ jumps }: Lattice, first: number, states: number): void {
    const { weights } = this;
    for (let place = 0, row = 0; place <= states; place++, row += JUMP_KINDS) {
      const from = this.rowOf(first, place);
      const lowest = jumpKind(1 - place);
      const highest = jumpKind(states + 1 - place);
      let total = 0;
      for (let kind = lowest; kind <= highest; kind++) total += weights[from + kind];
      for (let kind = 0, scale = 1 / total; kind < JUMP_KINDS; kind++)
        jumps[row + kind] = kind >= lowest && kind <= highest ? weights[from + kind] * scale : 0;
      jumps[row] /= Math.max(1, place - REACH - 1);
      jumps[row + JUMP_KINDS - 1] /= Math.max(1, states + 1 - place - REACH);
    }
  }

  collect({ jumpCounts }: Lattice, first: number, states: number): void {
    const { counts } = this;
    for (let place = 0, row = 0; place <= states; place++, row += JUMP_KINDS) {
      const from = this.rowOf(first, place);
      for (let kind = 0; kind < JUMP_KINDS; kind++) counts[from + kind] += jumpCounts[row + kind];
    }
  }

  update(): void {
    const { counts, weights } = this;
    const overall = Float64Array.from(FIRST_GUESS);
    for (let at = 0; at < counts.length; at++) overall[at % JUMP_KINDS] += counts[at];
    normalize(overall);
    for (let at = 0; at < counts.length; at++) weights[at] = counts[at] + SMOOTHING * overall[at % JUMP_KINDS];
    counts.fill(0);
  }

  private rowOf(first: number, place: number): number {
    return (place === 0 ? this.types : this.tokens[first + place - 1]) * JUMP_KINDS;
  }
}
