/**
 * The log-linear learner that all layers share. It scores items from hashed features; what an item is, and how scores
 * become a loss, is up to the layer. A tagger's items are words with a score for each tag; a ranker's are candidates
 * with one score each.
 */
import { KeyIndex } from "../models/math/key-index.ts";
import { minimize } from "../models/math/lbfgs.ts";
import { softmax } from "../models/math/vectors.ts";
import type { Run } from "../models/run.ts";

/** Collects the features of a series of items. */
export class Items {
  readonly keys: number[] = [];
  readonly amounts: number[] = [];
  readonly starts: number[] = [0];

  get count(): number {
    return this.starts.length - 1;
  }

  /** Gives the current item a feature; make `key` with `mix` and `hashText`. */
  add(key: number, amount = 1): void {
    this.keys.push(key);
    this.amounts.push(amount);
  }

  endItem(): void {
    this.starts.push(this.keys.length);
  }
}

export interface Example {
  readonly items: Items;
  /** Returns the negative log-likelihood of the decisions, and overwrites the scores with its gradient. */
  loss(scores: Float64Array): number;
}

/** A learner as plain data. */
export interface Weights {
  readonly width: number;
  readonly keys: Int32Array;
  readonly values: Float32Array;
}

export interface FitOptions {
  /** The loss gains half of this times the squared weights. */
  readonly l2: number;
  readonly iterations: number;
}

/** The loss for choosing among scores, any of `right` being right. */
export function choiceLoss(scores: Float64Array, right: readonly number[]): number {
  const rightScores = Float64Array.from(right, (choice) => scores[choice]);
  const loss = softmax(scores) - softmax(rightScores);
  right.forEach((choice, at) => (scores[choice] -= rightScores[at]));
  return loss;
}

/** Items with each feature resolved to the start of its weights, or to a negative number if it has none. */
interface Resolved {
  readonly rows: Int32Array;
  readonly amounts: Float32Array;
  readonly starts: Int32Array;
}

export class Learner {
  readonly width: number;
  private readonly index: KeyIndex;
  private weights: Float64Array;

  /** `width` is the number of scores for each item. */
  constructor(from: Weights | { readonly width: number }) {
    this.width = from.width;
    this.index = new KeyIndex("keys" in from ? from.keys : []);
    this.weights = new Float64Array("values" in from ? from.values : []);
  }

  toWeights(): Weights {
    const values = new Float32Array(this.weights.subarray(0, this.index.size * this.width));
    return { width: this.width, keys: this.index.keys(), values };
  }

  /** Score `k` of item `i` is at `i * width + k`. */
  score(items: Items): Float64Array {
    return this.scoreInto(new Float64Array(items.count * this.width), this.resolve(items, false), this.weights);
  }

  weightOf(key: number, output = 0): number {
    const id = this.index.idOf(key);
    return id < 0 ? 0 : this.weights[id * this.width + output];
  }

  /** Sets a weight from which `fit` starts, and towards which it regularises. */
  setPrior(key: number, weight: number, output = 0): void {
    const id = this.index.add(key);
    this.makeRoom();
    this.weights[id * this.width + output] = weight;
  }

  /** The background refit: finds the best weights for these examples, near the current ones. */
  fit(examples: Iterable<Example>, { l2, iterations }: FitOptions, run: Run): void {
    const resolved = Array.from(examples, ({ items, loss }) => ({ items: this.resolve(items, true), loss }));
    const prior = this.weights.slice(0, this.index.size * this.width);
    const mostItems = resolved.reduce((most, { items }) => Math.max(most, items.starts.length - 1), 0);
    const buffer = new Float64Array(mostItems * this.width);
    const objective = (weights: Float64Array, gradient: Float64Array): number => {
      let total = 0;
      for (let at = 0; at < weights.length; at++) {
        gradient[at] = l2 * (weights[at] - prior[at]);
        total += (gradient[at] * (weights[at] - prior[at])) / 2;
      }
      for (const { items, loss } of resolved) {
        const scores = this.scoreInto(
          buffer.subarray(0, (items.starts.length - 1) * this.width).fill(0),
          items,
          weights,
        );
        total += loss(scores);
        this.spread(gradient, items, scores, 1);
      }
      return total;
    };
    this.weights = prior.slice();
    minimize(objective, this.weights, { iterations, tolerance: 1e-4 }, run);
  }

  /** The quick update after a decision: a few gradient steps on one example. */
  update({ items, loss }: Example, rate: number, steps: number): void {
    const resolved = this.resolve(items, true);
    const scores = new Float64Array(items.count * this.width);
    for (let step = 0; step < steps; step++) {
      loss(this.scoreInto(scores.fill(0), resolved, this.weights));
      this.spread(this.weights, resolved, scores, -rate);
    }
  }

  private resolve({ keys, amounts, starts }: Items, grow: boolean): Resolved {
    const rows = new Int32Array(keys.length);
    for (let at = 0; at < keys.length; at++)
      rows[at] = (grow ? this.index.add(keys[at]) : this.index.idOf(keys[at])) * this.width;
    this.makeRoom();
    return { rows, amounts: new Float32Array(amounts), starts: new Int32Array(starts) };
  }

  private makeRoom(): void {
    if (this.weights.length >= this.index.size * this.width) return;
    const grown = new Float64Array(Math.ceil(this.index.size * 1.5) * this.width);
    grown.set(this.weights);
    this.weights = grown;
  }

  private scoreInto(scores: Float64Array, { rows, amounts, starts }: Resolved, weights: Float64Array): Float64Array {
    const { width } = this;
    for (let item = 0, out = 0; item < starts.length - 1; item++, out += width) {
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const row = rows[at];
        const amount = amounts[at];
        if (row >= 0) for (let k = 0; k < width; k++) scores[out + k] += amount * weights[row + k];
      }
    }
    return scores;
  }

  /** Adds to `target` the gradient of the weights that follows from the gradient of the scores. */
  private spread(
    target: Float64Array,
    { rows, amounts, starts }: Resolved,
    scoreGradient: Float64Array,
    factor: number,
  ): void {
    const { width } = this;
    for (let item = 0, out = 0; item < starts.length - 1; item++, out += width) {
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const row = rows[at];
        const amount = factor * amounts[at];
        for (let k = 0; k < width; k++) target[row + k] += amount * scoreGradient[out + k];
      }
    }
  }
}
