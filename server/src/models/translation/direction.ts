import type { Text } from "../../corpus/text.ts";
import { LONGEST_SENTENCE, type Grid, type Guidance } from "./bitext.ts";
import { Jumps } from "./jumps.ts";
import { Lattice } from "./lattice.ts";

const DIAGONAL_TENSION = 2;
const FIXED_LINK_WEIGHT = 1e6;

/** The word order half of one directional aligner, in which each word of one side chooses a word of `states`. */
class Direction {
  readonly lattice = new Lattice(LONGEST_SENTENCE);
  readonly jumps: Jumps;

  constructor(states: Text) {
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

/** Both directions. The caller fills in the weights of their lattices, and `infer` turns them into posteriors. */
export class Directions {
  /** Source words choose, so the lattice is laid out like the grid. */
  readonly forward: Direction;
  /** Target words choose, so the lattice is the grid transposed. */
  readonly reverse: Direction;

  /** Jumps depend on the types of these texts. */
  constructor(
    source: Text,
    target: Text,
    private readonly fixed: Guidance["fixed"],
  ) {
    this.forward = new Direction(target);
    this.reverse = new Direction(source);
  }

  infer(grid: Grid, order: "diagonal" | "jumps"): number {
    const { forward, reverse } = this;
    const { firstSource, firstTarget, rows, columns } = grid;
    this.setFixedCells(grid, FIXED_LINK_WEIGHT);
    const logLikelihood =
      order === "jumps"
        ? forward.inferWithJumps(firstTarget, rows, columns) + reverse.inferWithJumps(firstSource, columns, rows)
        : forward.inferNearDiagonal(rows, columns) + reverse.inferNearDiagonal(columns, rows);
    this.setFixedCells(grid, 1);
    return logLikelihood;
  }

  updateJumps(): void {
    this.forward.jumps.update();
    this.reverse.jumps.update();
  }

  private setFixedCells({ firstSource, rows, columns }: Grid, linked: number): void {
    for (let i = 0; this.fixed?.size && i < rows; i++) {
      const positions = this.fixed.get(firstSource + i);
      for (let j = 0; positions && j < columns; j++) {
        const weight = positions.includes(j) ? linked : 0;
        this.forward.lattice.weights[i * columns + j] = this.reverse.lattice.weights[j * rows + i] = weight;
      }
    }
  }
}
