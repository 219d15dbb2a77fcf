/**
 * Two HMM aligners trained to agree: Liang, Taskar and Klein (2006), "Alignment by Agreement". Each direction counts
 * the product of the two posteriors of a link. We start from a diagonal prior in place of Model 1, cut words to stems,
 * let jumps depend on the word, and add counts for like spellings and dictionary entries.
 */
import { fold, withoutAccents } from "../../corpus/spelling.ts";
import { Vocabulary, type Text } from "../../corpus/text.ts";
import { normalize } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { cellCount, respelled, type Bitext, type Grid, type Guidance } from "./bitext.ts";
import { Direction, inferBoth } from "./direction.ts";
import { pairLikeness } from "./likeness.ts";
import { forFixedCells } from "./links.ts";
import { findPair, indexPairs, type Pairs } from "./pairs.ts";

const DIAGONAL_ROUNDS = 3;
const ROUNDS = 7;
const STEM_LETTERS = 5;
const NULL_ODDS = 0.1;
const SMOOTHING = 0.001;
const LIKE_SPELLING_COUNT = 1;
const DICTIONARY_COUNT = 1;
const FIXED_LINK_WEIGHT = 1e3;

function stem(word: string): string {
  return withoutAccents(word).slice(0, STEM_LETTERS);
}

function priorCounts(pairs: Pairs, { dictionary = [] }: Guidance): Float32Array {
  const counts = pairLikeness(pairs).map((alike) => (alike > 0.5 ? LIKE_SPELLING_COUNT * alike ** 4 : 0));
  const [sources, targets] = [new Vocabulary(pairs.source.types), new Vocabulary(pairs.target.types)];
  for (const [source, target] of dictionary) {
    const pair = findPair(pairs, sources.idOf(stem(fold(source))), targets.idOf(stem(fold(target))));
    if (pair >= 0) counts[pair] = DICTIONARY_COUNT;
  }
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
  private readonly pairs: Pairs;
  private readonly priors: Float32Array;
  private readonly weights: Float32Array;
  private readonly counts: Float32Array;
  private readonly source: Side;
  private readonly target: Side;
  private readonly forward: Direction;
  private readonly reverse: Direction;

  constructor(
    bitext: Bitext,
    private readonly guidance: Guidance,
  ) {
    this.pairs = indexPairs(bitext, respelled(bitext.source, stem), respelled(bitext.target, stem));
    this.priors = priorCounts(this.pairs, guidance);
    this.weights = new Float32Array(this.priors.length);
    this.counts = new Float32Array(this.priors.length).fill(0.05);
    this.posteriors = new Float32Array(cellCount(bitext));
    this.source = new Side(this.pairs.source);
    this.target = new Side(this.pairs.target);
    this.forward = new Direction(this.pairs.target, bitext.largestGrid);
    this.reverse = new Direction(this.pairs.source, bitext.largestGrid);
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
    this.forward.jumps.update();
    this.reverse.jumps.update();
  }

  expect(grid: Grid, withJumps: boolean): number {
    this.weigh(grid);
    const logLikelihood = inferBoth(this.forward, this.reverse, grid, withJumps);
    this.count(grid);
    return logLikelihood;
  }

  private weigh(grid: Grid): void {
    const { firstCell, firstSource, firstTarget, rows, columns } = grid;
    const { source, target, weights } = this;
    const { ofCell } = this.pairs;
    const [forward, reverse] = [this.forward.lattice, this.reverse.lattice];
    for (let j = 0; j < columns; j++) reverse.nulls[j] = target.nullWeights[target.text.tokens[firstTarget + j]];
    for (let i = 0, cell = 0; i < rows; i++) {
      const type = source.text.tokens[firstSource + i];
      forward.nulls[i] = source.nullWeights[type];
      for (let j = 0; j < columns; j++, cell++) {
        const weight = weights[ofCell[firstCell + cell]];
        forward.weights[cell] = weight * target.scales[target.text.tokens[firstTarget + j]];
        reverse.weights[j * rows + i] = weight * source.scales[type];
      }
    }
    forFixedCells(grid, this.guidance, (i, j, isLinked) => {
      forward.weights[i * columns + j] = reverse.weights[j * rows + i] = isLinked ? FIXED_LINK_WEIGHT : 0;
    });
  }

  private count(grid: Grid): void {
    const { firstCell, firstSource, firstTarget, rows, columns } = grid;
    const { source, target, counts, posteriors } = this;
    const { ofCell } = this.pairs;
    const [forward, reverse] = [this.forward.lattice.weights, this.reverse.lattice.weights];
    forFixedCells(grid, this.guidance, (i, j, isLinked) => {
      forward[i * columns + j] = reverse[j * rows + i] = Number(isLinked);
    });
    for (let j = 0; j < columns; j++) target.nullCounts[target.text.tokens[firstTarget + j]]++;
    for (let i = 0, cell = 0; i < rows; i++) {
      let unlinked = 1;
      for (let j = 0; j < columns; j++, cell++) {
        const agreed = forward[cell] * reverse[j * rows + i];
        posteriors[firstCell + cell] = (forward[cell] + reverse[j * rows + i]) / 2;
        counts[ofCell[firstCell + cell]] += agreed;
        unlinked -= agreed;
        target.nullCounts[target.text.tokens[firstTarget + j]] -= agreed;
      }
      source.nullCounts[source.text.tokens[firstSource + i]] += unlinked;
    }
  }
}

/** The mean of the two directions' posteriors, for each cell. */
export function alignByAgreement(bitext: Bitext, guidance: Guidance, run: Run): Float32Array {
  const model = new AgreementModel(bitext, guidance);
  for (let round = 0; round < ROUNDS; round++) {
    model.maximise();
    let logLikelihood = 0;
    for (const grid of bitext.grids) logLikelihood += model.expect(grid, round >= DIAGONAL_ROUNDS);
    run.report((round + 1) / ROUNDS, logLikelihood);
  }
  return model.posteriors;
}
