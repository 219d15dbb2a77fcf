/**
 * The log-linear learner that all layers share. It scores items from hashed features; what an item is, and how scores
 * become a loss, is up to the layer. A tagger's items are words with a score for each tag; a ranker's are candidates
 * with one score each.
 */
import { KeyIndex } from "../models/math/key-index.ts";
import { minimize } from "../models/math/lbfgs.ts";
import { dot, softmax } from "../models/math/vectors.ts";
import type { Run } from "../models/run.ts";

/** Collects the features of a series of items. */
export class Items {
  readonly keys: number[] = [];
  readonly amounts: number[] = [];
  readonly starts: number[] = [0];
  readonly opinions: { readonly key: number; readonly scores: Float32Array }[] = [];

  get count(): number {
    return this.starts.length - 1;
  }

  /** Gives the current item a feature; make `key` with `mix` and `hashText`. */
  add(key: number, amount = 1): void {
    this.keys.push(key);
    this.amounts.push(amount);
  }

  /** Another model's scores for the first items, laid out like the learner's. One weight says how far to trust them. */
  addOpinion(key: number, scores: Float32Array): void {
    this.opinions.push({ key, scores });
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
  /** For each feature, the squared gradients that `step` has seen. */
  readonly experience?: Float32Array;
}

export interface FitOptions {
  /** The loss gains half of this times the squared weights. */
  readonly l2: number;
  readonly iterations: number;
}

/** The loss for choosing among scores, any of `right` being right. */
export function choiceLoss(scores: Float64Array, right: readonly number[]): number {
  if (right.length === 1) {
    const loss = -scores[right[0]] + softmax(scores);
    scores[right[0]]--;
    return loss;
  }
  const rightScores = Float64Array.from(right, (choice) => scores[choice]);
  const loss = softmax(scores) - softmax(rightScores);
  right.forEach((choice, at) => (scores[choice] -= rightScores[at]));
  return loss;
}

/** Items with each feature resolved to its number, or to -1 if it has no weights. */
interface Resolved {
  readonly features: Int32Array;
  readonly amounts: Float32Array;
  readonly starts: readonly number[];
  readonly opinions: readonly { readonly feature: number; readonly scores: Float32Array }[];
}

/** An example made ready for many steps of one learner. */
export interface Lesson extends Resolved {
  readonly loss: Example["loss"];
}

/** An item whose scores all have a smaller gradient than this has nothing to teach. */
const NEGLIGIBLE_GRADIENT = 0.01;

function emptyLists(size: number): Pick<Resolved, "features" | "amounts"> {
  return { features: new Int32Array(size), amounts: new Float32Array(size) };
}

export class Learner {
  readonly width: number;
  private readonly index: KeyIndex;
  private weights: Float64Array;
  private experience: Float32Array;
  private buffer = new Float64Array(0);
  /** For items that are scored once and not kept. */
  private passing = emptyLists(0);

  /** `width` is the number of scores for each item. */
  constructor(from: Weights | { readonly width: number }) {
    const { keys, values, experience }: Partial<Weights> = from;
    this.width = from.width;
    this.index = new KeyIndex(keys);
    this.weights = new Float64Array(values ?? []);
    this.experience = experience?.slice() ?? new Float32Array(this.index.size);
  }

  toWeights(): Weights {
    const { width, index } = this;
    const values = new Float32Array(this.weights.subarray(0, index.size * width));
    return { width, keys: index.keys(), values, experience: this.experience.slice(0, index.size) };
  }

  /** A copy with more scores for each item, the new ones from weights of zero. */
  widened(width: number): Learner {
    const values = new Float32Array(this.index.size * width);
    for (let feature = 0; feature < this.index.size; feature++)
      for (let k = 0; k < this.width; k++) values[feature * width + k] = this.weights[feature * this.width + k];
    return new Learner({ ...this.toWeights(), width, values });
  }

  /** Score `k` of item `i` is at `i * width + k`. */
  score(items: Items): Float64Array {
    return this.scoreInto(new Float64Array(items.count * this.width), this.inPassing(items), this.weights);
  }

  /** For a lesson of this learner, or of the one that it was copied from. */
  scoreLesson(lesson: Lesson): Float64Array {
    return this.scoreInto(this.emptyScores(lesson), lesson, this.weights).slice();
  }

  weightOf(key: number, output = 0): number {
    const id = this.index.idOf(key);
    return id < 0 ? 0 : this.weights[id * this.width + output];
  }

  /** Sets a weight from which training starts, and towards which `fit` regularises. */
  setPrior(key: number, weight: number, output = 0): void {
    const id = this.index.add(key);
    this.makeRoom();
    this.weights[id * this.width + output] = weight;
  }

  /** The background refit: finds the best weights for these examples, near the current ones. */
  fit(examples: Iterable<Example>, { l2, iterations }: FitOptions, run: Run): void {
    const lessons = Array.from(examples, (example) => this.lessonOf(example));
    const prior = this.weights.slice(0, this.index.size * this.width);
    const objective = (weights: Float64Array, gradient: Float64Array): number => {
      let total = 0;
      for (let at = 0; at < weights.length; at++) {
        gradient[at] = l2 * (weights[at] - prior[at]);
        total += (gradient[at] * (weights[at] - prior[at])) / 2;
      }
      for (const lesson of lessons) {
        const scores = this.scoreInto(this.emptyScores(lesson), lesson, weights);
        total += lesson.loss(scores);
        this.spread(gradient, lesson, scores, 1);
      }
      return total;
    };
    this.weights = prior.slice();
    minimize(objective, this.weights, { iterations, tolerance: 1e-4 }, run);
  }

  /** The quick update after a decision: a few gradient steps on one example. */
  update(example: Example, rate: number, steps: number): void {
    const lesson = this.lessonOf(example);
    for (let step = 0; step < steps; step++) {
      const scores = this.scoreInto(this.emptyScores(lesson), lesson, this.weights);
      lesson.loss(scores);
      this.spread(this.weights, lesson, scores, -rate);
    }
  }

  lessonOf({ items: { keys, amounts, starts, opinions }, loss }: Example): Lesson {
    const features = new Int32Array(keys.length);
    for (let at = 0; at < keys.length; at++) features[at] = this.index.add(keys[at]);
    const trusted = opinions.map(({ key, scores }) => ({ feature: this.index.add(key), scores }));
    this.makeRoom();
    return { features, amounts: new Float32Array(amounts), starts, opinions: trusted, loss };
  }

  /**
   * One step of AdaGrad (Duchi, Hazan and Singer 2011), with one rate for all the weights of a feature. A few passes
   * of these do the work of `fit` in a fraction of the time, and can go on after it as decisions arrive.
   */
  step(lesson: Lesson, rate: number): void {
    const gradient = this.scoreInto(this.emptyScores(lesson), lesson, this.weights);
    lesson.loss(gradient);
    this.descend(lesson, gradient, rate);
  }

  /** The same for an example that is not met again. Only the features that it teaches something are given weights. */
  stepOnce({ items, loss }: Example, rate: number): void {
    for (const { key } of items.opinions) this.index.add(key);
    this.makeRoom();
    const resolved = this.inPassing(items);
    const { features, starts } = resolved;
    const gradient = this.scoreInto(this.emptyScores(resolved), resolved, this.weights);
    loss(gradient);
    for (let item = 0; item < items.count; item++) {
      if (this.squaresOf(gradient, item) < NEGLIGIBLE_GRADIENT ** 2) continue;
      for (let at = starts[item]; at < starts[item + 1]; at++)
        if (features[at] < 0) features[at] = this.index.add(items.keys[at]);
    }
    this.makeRoom();
    this.descend(resolved, gradient, rate);
  }

  /** Holds until the next call. */
  private inPassing({ keys, amounts, starts, opinions }: Items): Resolved {
    if (this.passing.features.length < keys.length) this.passing = emptyLists(2 * keys.length);
    const { index, passing } = this;
    for (let at = 0; at < keys.length; at++) {
      passing.features[at] = index.idOf(keys[at]);
      passing.amounts[at] = amounts[at];
    }
    const trusted = opinions.map(({ key, scores }) => ({ feature: index.idOf(key), scores }));
    return { features: passing.features, amounts: passing.amounts, starts, opinions: trusted };
  }

  private squaresOf(gradient: Float64Array, item: number): number {
    let squares = 0;
    for (let at = item * this.width; at < (item + 1) * this.width; at++) squares += gradient[at] * gradient[at];
    return squares;
  }

  private descend(lesson: Resolved, gradient: Float64Array, rate: number): void {
    const { width, weights, experience } = this;
    const { features, amounts, starts } = lesson;
    for (let item = 0, out = 0; item < starts.length - 1; item++, out += width) {
      const squares = this.squaresOf(gradient, item);
      if (squares < NEGLIGIBLE_GRADIENT ** 2) continue;
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const feature = features[at];
        const amount = amounts[at];
        if (amount === 0) continue;
        const move = (rate * amount) / Math.sqrt(1 + (experience[feature] += squares * amount * amount));
        for (let k = 0, row = feature * width; k < width; k++) weights[row + k] -= move * gradient[out + k];
      }
    }
    for (const { feature, scores } of lesson.opinions) {
      const slope = dot(scores, gradient);
      weights[feature * width] -= (rate * slope) / Math.sqrt(1 + (experience[feature] += slope * slope));
    }
  }

  private makeRoom(): void {
    if (this.weights.length >= this.index.size * this.width) return;
    const room = Math.ceil(this.index.size * 1.5);
    const [weights, experience] = [new Float64Array(room * this.width), new Float32Array(room)];
    weights.set(this.weights);
    experience.set(this.experience.subarray(0, room));
    [this.weights, this.experience] = [weights, experience];
  }

  private emptyScores({ starts }: Resolved): Float64Array {
    const size = (starts.length - 1) * this.width;
    if (this.buffer.length < size) this.buffer = new Float64Array(2 * size);
    return this.buffer.subarray(0, size).fill(0);
  }

  private scoreInto(scores: Float64Array, items: Resolved, weights: Float64Array): Float64Array {
    const { width } = this;
    const { features, amounts, starts } = items;
    for (let item = 0, out = 0; item < starts.length - 1; item++, out += width) {
      const end = starts[item + 1];
      if (width === 1) {
        // Rankers and parsers spend much of their time here, and a sum in a register is far quicker.
        let total = 0;
        for (let at = starts[item]; at < end; at++) if (features[at] >= 0) total += amounts[at] * weights[features[at]];
        scores[out] = total;
        continue;
      }
      for (let at = starts[item]; at < end; at++) {
        const row = features[at] * width;
        const amount = amounts[at];
        if (row >= 0 && amount !== 0) for (let k = 0; k < width; k++) scores[out + k] += amount * weights[row + k];
      }
    }
    for (const { feature, scores: opinion } of items.opinions) {
      const trust = feature < 0 ? 0 : weights[feature * width];
      for (let at = 0; at < opinion.length; at++) scores[at] += trust * opinion[at];
    }
    return scores;
  }

  /** Adds to `target` the gradient of the weights that follows from the gradient of the scores. */
  private spread(target: Float64Array, items: Resolved, scoreGradient: Float64Array, factor: number): void {
    const { width } = this;
    const { features, amounts, starts } = items;
    for (let item = 0, out = 0; item < starts.length - 1; item++, out += width) {
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const row = features[at] * width;
        const amount = factor * amounts[at];
        for (let k = 0; k < width; k++) target[row + k] += amount * scoreGradient[out + k];
      }
    }
    for (const { feature, scores } of items.opinions) target[feature * width] += factor * dot(scores, scoreGradient);
  }
}
