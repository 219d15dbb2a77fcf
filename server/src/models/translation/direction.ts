import type { Text } from "../../corpus/text.ts";
import type { Grid } from "./bitext.ts";
import { Jumps } from "./jumps.ts";
import { Lattice } from "./lattice.ts";

const DIAGONAL_TENSION = 2;

/** The word order half of one directional aligner, in which each word of one side chooses a word of `states`. */
export class Direction {
  readonly lattice: Lattice;
  readonly jumps: Jumps;

  constructor(states: Text, largestGrid: number) {
    this.lattice = new Lattice(largestGrid);
    this.jumps = new Jumps(states.tokens, states.types.length);
  }

  /** Turns the lattice's weights into posteriors under the HMM, and returns the log-likelihood. */
  inferWithJumps(firstState: number, steps: number, states: number): number {
    this.jumps.fill(this.lattice, firstState, states);
    const logLikelihood = this.lattice.infer(steps, states);
    this.jumps.collect(this.lattice, firstState, states);
    return logLikelihood;
  }

  /** The same, with each word choosing alone and preferring the diagonal (Dyer, Chahuneau and Smith 2013). */
  inferNearDiagonal(steps: number, states: number): number {
    const { weights, nulls } = this.lattice;
    const growth = Math.exp(DIAGONAL_TENSION / states);
    let logLikelihood = 0;
    for (let t = 0, first = 0; t < steps; t++, first += states) {
      let rising = Math.exp(DIAGONAL_TENSION * (0.5 / states - (t + 0.5) / steps));
      let priors = 0;
      let total = 0;
      for (let cell = first; cell < first + states; cell++, rising *= growth) {
        const prior = rising < 1 ? rising : 1 / rising;
        priors += prior;
        total += weights[cell] *= prior;
      }
      total += nulls[t] * priors;
      for (let cell = first, scale = 1 / total; cell < first + states; cell++) weights[cell] *= scale;
      logLikelihood += Math.log(total / priors);
    }
    return logLikelihood;
  }
}

/** Runs both directions on a grid: in `forward` source words choose, and in `reverse` target words do. */
export function inferBoth(forward: Direction, reverse: Direction, grid: Grid, withJumps: boolean): number {
  const { firstSource, firstTarget, rows, columns } = grid;
  return withJumps
    ? forward.inferWithJumps(firstTarget, rows, columns) + reverse.inferWithJumps(firstSource, columns, rows)
    : forward.inferNearDiagonal(rows, columns) + reverse.inferNearDiagonal(columns, rows);
}
