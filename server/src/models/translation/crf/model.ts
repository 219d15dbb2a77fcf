/**
 * One direction of the latent-variable CRF of Dyer, Clark, Lavie and Smith (2011), "Unsupervised Word Alignment with
 * Arbitrary Features". It is a globally normalised model of the target sentence and its alignment, given the source and
 * the target's length. No feature joins two target words, so the sum over all target sentences is one more lattice, in
 * which each source word weighs as much as all its translations together.
 */
import type { Bitext, Grid } from "../bitext.ts";
import { JUMP_KINDS, Lattice } from "../lattice.ts";
import type { Candidates } from "./features.ts";

/** Distances from the diagonal, then first with first, and last with last. */
const DISTANCES = 8;
const [FIRSTS, LASTS, POSITIONS] = [DISTANCES, DISTANCES + 1, DISTANCES + 2];
/** Where the weights that are not a candidate's lie, after those that are. */
const [JUMPS, NO_LINK, PRUNED, DENSE] = [
  POSITIONS,
  POSITIONS + JUMP_KINDS,
  POSITIONS + JUMP_KINDS + 1,
  POSITIONS + JUMP_KINDS + 2,
];
const FIRST_JUMPS = [-4, -3, -2.5, -2, -2, -0.5, -1.5, -2.5, -4];
const [FIRST_NO_LINK, FIRST_PRUNED] = [-2, -5];

function positionKind(i: number, j: number, rows: number, columns: number): number {
  if (i === 0 && j === 0) return FIRSTS;
  if (i === rows - 1 && j === columns - 1) return LASTS;
  return Math.floor(DISTANCES * Math.sqrt(Math.abs((i + 0.5) / rows - (j + 0.5) / columns)));
}

export type AddSlope = (feature: number, slope: number) => void;

export class AlignmentCrf {
  readonly weights: Float64Array;
  /** After `loss`, it holds the posterior of target word `j` choosing source word `i` at `j * rows + i`. */
  readonly lattice: Lattice;
  private readonly dense: number;
  /** For each candidate of the sentence, its weight over its target's share; and its expected count less its seen one. */
  private readonly lifts: Float64Array;
  private readonly surplus: Float64Array;
  private readonly totals: Float64Array;
  private readonly denseLifts = new Float64Array(DENSE);
  private readonly denseSurplus = new Float64Array(DENSE);

  constructor(
    private readonly bitext: Bitext,
    private readonly candidates: Candidates,
    longest: number,
  ) {
    this.dense = Math.max(1, candidates.features.columnCount);
    this.weights = new Float64Array(this.dense + DENSE);
    this.weights.set([...FIRST_JUMPS, FIRST_NO_LINK, FIRST_PRUNED], this.dense + JUMPS);
    this.lattice = new Lattice(longest);
    this.lifts = new Float64Array(candidates.shares.length);
    this.surplus = new Float64Array(candidates.shares.length);
    this.totals = new Float64Array(bitext.source.types.length);
  }

  /** The negative log-likelihood of the target sentence, less a constant. Its gradient goes to `addSlope` in pieces. */
  loss(grid: Grid, addSlope: AddSlope): number {
    const { starts, features } = this.candidates;
    const types = new Set(this.bitext.source.tokens.subarray(grid.firstSource, grid.firstSource + grid.rows));
    for (let at = 0; at < DENSE; at++) this.denseLifts[at] = Math.exp(this.weights[this.dense + at]);
    this.denseSurplus.fill(0);
    for (const type of types) this.weighCandidates(type);
    const loss = this.expect(grid, false) - this.expect(grid, true);
    this.denseSurplus.forEach((slope, at) => addSlope(this.dense + at, slope));
    for (const type of types) {
      for (let candidate = starts[type]; candidate < starts[type + 1]; candidate++) {
        for (let at = features.starts[candidate]; at < features.starts[candidate + 1]; at++)
          addSlope(features.columns[at], this.surplus[candidate] * features.values[at]);
      }
    }
    return loss;
  }

  private weighCandidates(type: number): void {
    const { starts, features, shares } = this.candidates;
    this.totals[type] = this.denseLifts[PRUNED];
    for (let candidate = starts[type]; candidate < starts[type + 1]; candidate++) {
      let score = 0;
      for (let at = features.starts[candidate]; at < features.starts[candidate + 1]; at++)
        score += this.weights[features.columns[at]] * features.values[at];
      this.lifts[candidate] = Math.exp(score);
      this.surplus[candidate] = 0;
      this.totals[type] += this.lifts[candidate] * shares[candidate];
    }
  }

  /** Sums over the alignments of the seen target sentence, or of every one; counts the features; returns the log total. */
  private expect(grid: Grid, isSeen: boolean): number {
    const { firstCell, firstSource, rows, columns } = grid;
    const { lattice, denseLifts, lifts, totals } = this;
    const { ofCell } = this.candidates;
    const { tokens } = this.bitext.source;
    for (let i = 0, cell = firstCell; i < rows; i++) {
      for (let j = 0; j < columns; j++, cell++) {
        const lift = isSeen
          ? denseLifts[PRUNED] + (ofCell[cell] < 0 ? 0 : lifts[ofCell[cell]])
          : totals[tokens[firstSource + i]];
        lattice.weights[j * rows + i] = lift * denseLifts[positionKind(i, j, rows, columns)];
      }
    }
    lattice.nulls.fill(denseLifts[NO_LINK], 0, columns);
    for (let jump = 0; jump < (rows + 1) * JUMP_KINDS; jump++)
      lattice.jumps[jump] = denseLifts[JUMPS + (jump % JUMP_KINDS)];
    const logTotal = lattice.infer(columns, rows);
    const sign = isSeen ? -1 : 1;
    for (let jump = 0; jump < (rows + 1) * JUMP_KINDS; jump++)
      this.denseSurplus[JUMPS + (jump % JUMP_KINDS)] += sign * lattice.jumpCounts[jump];
    this.denseSurplus[NO_LINK] += sign * columns;
    for (let i = 0; i < rows; i++) this.countLinks(grid, i, isSeen);
    return logTotal;
  }

  private countLinks({ firstCell, firstSource, rows, columns }: Grid, i: number, isSeen: boolean): void {
    const { lattice, denseSurplus, surplus, lifts } = this;
    const { ofCell, starts, shares } = this.candidates;
    const pruned = this.denseLifts[PRUNED];
    let links = 0;
    for (let j = 0, cell = firstCell + i * columns; j < columns; j++, cell++) {
      const amount = (isSeen ? -1 : 1) * lattice.weights[j * rows + i];
      links += amount;
      denseSurplus[positionKind(i, j, rows, columns)] += amount;
      if (!isSeen) continue;
      const lift = ofCell[cell] < 0 ? 0 : lifts[ofCell[cell]];
      denseSurplus[PRUNED] += (amount * pruned) / (pruned + lift);
      if (lift > 0) surplus[ofCell[cell]] += (amount * lift) / (pruned + lift);
    }
    denseSurplus[NO_LINK] -= links;
    if (isSeen) return;
    const type = this.bitext.source.tokens[firstSource + i];
    const scale = links / this.totals[type];
    denseSurplus[PRUNED] += scale * pruned;
    for (let candidate = starts[type]; candidate < starts[type + 1]; candidate++)
      surplus[candidate] += scale * lifts[candidate] * shares[candidate];
  }
}
