/**
 * Two HMM aligners trained to agree: Liang, Taskar and Klein (2006), "Alignment by Agreement". Each direction counts
 * the product of the two posteriors of a link. We start from a diagonal prior in place of Model 1, cut words to stems,
 * let jumps depend on the word, and add counts for like spellings and dictionary entries.
 */
import type { Text } from "../../corpus/text.ts";
import { normalize } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { cellCount, respelled, roundsFor, type Bitext, type Grid, type Guidance } from "./bitext.ts";
import { Directions } from "./direction.ts";
import { NEGLIGIBLE } from "./lattice.ts";
import { pairLikeness } from "./likeness.ts";
import { indexPairs, listedPairs, type Pairs } from "./pairs.ts";
import { stemOf } from "./word-shapes.ts";

const DIAGONAL_CELLS = 10e6;
const JUMP_CELLS = 15e6;
const NULL_ODDS = 0.1;
const SMOOTHING = 0.001;
const DICTIONARY_COUNT = 1;

function priorCounts(pairs: Pairs, { dictionary }: Guidance): Float32Array {
  const counts = pairLikeness(pairs).map((alike) => (alike > 0.5 ? alike ** 4 : 0));
  for (const pair of listedPairs(pairs, dictionary, stemOf)) counts[pair] = DICTIONARY_COUNT;
  return counts;
}

/** One side's share of the translation tables. */
class Side {
  /** One over the links that each type has. */
  readonly scales: Float64Array;
  readonly nullWeights: Float64Array;
  readonly nullCounts: Float64Array;

  constructor(readonly text: Text) {
    this.scales = new Float64Array(text.types.length);
    this.nullWeights = new Float64Array(text.types.length);
    this.nullCounts = new Float64Array(text.types.length);
  }

  /** `scales` holds the types' link counts on entry. */
  update(otherTypes: number): void {
    const { scales, nullCounts, nullWeights } = this;
    for (let type = 0; type < scales.length; type++) {
      scales[type] = 1 / (scales[type] + SMOOTHING * otherTypes);
      nullWeights[type] = Math.max(0, nullCounts[type]) + SMOOTHING;
    }
    normalize(nullWeights);
    for (let type = 0; type < scales.length; type++) nullWeights[type] *= NULL_ODDS;
    nullCounts.fill(0);
  }
}

class AgreementModel {
  readonly posteriors: Float32Array;
  readonly pairs: Pairs;
  private readonly priors: Float32Array;
  private readonly weights: Float32Array;
  private readonly counts: Float32Array;
  private readonly source: Side;
  private readonly target: Side;
  readonly directions: Directions;

  constructor(bitext: Bitext, guidance: Guidance) {
    this.pairs = indexPairs(bitext, respelled(bitext.source, stemOf), respelled(bitext.target, stemOf));
    this.priors = priorCounts(this.pairs, guidance);
    this.weights = new Float32Array(this.priors.length);
    this.counts = new Float32Array(this.priors.length).fill(0.05);
    this.posteriors = new Float32Array(cellCount(bitext));
    this.source = new Side(this.pairs.source);
    this.target = new Side(this.pairs.target);
    this.directions = new Directions(this.pairs.source, this.pairs.target, guidance.fixed);
  }

  maximise(): void {
    const { source, target, weights, counts, priors } = this;
    const { starts, targets } = this.pairs;
    source.scales.fill(0);
    target.scales.fill(0);
    for (let type = 0; type < source.scales.length; type++) {
      for (let pair = starts[type]; pair < starts[type + 1]; pair++) {
        const count = counts[pair] + priors[pair];
        weights[pair] = count + SMOOTHING;
        source.scales[type] += count;
        target.scales[targets[pair]] += count;
      }
    }
    counts.fill(0);
    source.update(target.scales.length);
    target.update(source.scales.length);
    this.directions.updateJumps();
  }

  expect(grid: Grid, order: "diagonal" | "jumps"): number {
    this.weigh(grid);
    const logLikelihood = this.directions.infer(grid, order);
    this.count(grid);
    return logLikelihood;
  }

  private weigh({ firstCell, firstSource, firstTarget, rows, columns }: Grid): void {
    const { source, target, weights } = this;
    const { ofCell } = this.pairs;
    const { weights: forward, nulls: sourceNulls } = this.directions.forward.lattice;
    const { weights: reverse, nulls: targetNulls } = this.directions.reverse.lattice;
    const {
      scales,
      text: { tokens },
    } = target;
    // A loop of its own lets the processor wait for many scattered weights at once.
    for (let cell = 0; cell < rows * columns; cell++) forward[cell] = weights[ofCell[firstCell + cell]];
    for (let j = 0; j < columns; j++) targetNulls[j] = target.nullWeights[tokens[firstTarget + j]];
    for (let i = 0, cell = 0; i < rows; i++) {
      const type = source.text.tokens[firstSource + i];
      const scale = source.scales[type];
      sourceNulls[i] = source.nullWeights[type];
      for (let j = 0; j < columns; j++, cell++) {
        reverse[j * rows + i] = forward[cell] * scale;
        forward[cell] *= scales[tokens[firstTarget + j]];
      }
    }
  }

  private count({ firstCell, firstSource, firstTarget, rows, columns }: Grid): void {
    const { source, target, counts, posteriors } = this;
    const { ofCell } = this.pairs;
    const forward = this.directions.forward.lattice.weights;
    const reverse = this.directions.reverse.lattice.weights;
    for (let j = 0; j < columns; j++) target.nullCounts[target.text.tokens[firstTarget + j]]++;
    for (let i = 0, cell = 0; i < rows; i++) {
      let unlinked = 1;
      for (let j = 0; j < columns; j++, cell++) {
        const agreed = forward[cell] * reverse[j * rows + i];
        posteriors[firstCell + cell] = (forward[cell] + reverse[j * rows + i]) / 2;
        if (agreed < NEGLIGIBLE ** 2) continue;
        counts[ofCell[firstCell + cell]] += agreed;
        unlinked -= agreed;
        target.nullCounts[target.text.tokens[firstTarget + j]] -= agreed;
      }
      source.nullCounts[source.text.tokens[firstSource + i]] += unlinked;
    }
  }
}

export interface Agreement {
  /** The mean of the two directions' posteriors, for each cell. */
  readonly posteriors: Float32Array;
  /** Of stems. */
  readonly pairs: Pairs;
  readonly directions: Directions;
}

export function trainAgreement(bitext: Bitext, guidance: Guidance, run: Run): Agreement {
  const model = new AgreementModel(bitext, guidance);
  const diagonalRounds = roundsFor(bitext, DIAGONAL_CELLS, 2, 3);
  const rounds = diagonalRounds + roundsFor(bitext, JUMP_CELLS, 2, 4);
  for (let round = 0; round < rounds; round++) {
    model.maximise();
    let logLikelihood = 0;
    for (const grid of bitext.grids) logLikelihood += model.expect(grid, round < diagonalRounds ? "diagonal" : "jumps");
    run.report((round + 1) / rounds, logLikelihood);
  }
  return { posteriors: model.posteriors, pairs: model.pairs, directions: model.directions };
}

export function alignByAgreement(bitext: Bitext, guidance: Guidance, run: Run): Float32Array {
  return trainAgreement(bitext, guidance, run).posteriors;
}
