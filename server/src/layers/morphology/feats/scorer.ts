/**
 * Scores each single feature from a word's traits, and a bundle as the sum of its features. What is learned about
 * `Case=Gen` in one bundle so counts in all others, even those never seen.
 */

import { Vocabulary } from "../../../corpus/text.ts";
import { softmax } from "../../../models/math/vectors.ts";
import { Learner, type Example, type Items, type Weights } from "../../learner.ts";
import { Rehearsal } from "./rehearsal.ts";
import { bundleOf, nameOf, withShape } from "./bundle.ts";

export interface ScorerData {
  readonly bundles: readonly string[];
  readonly weights: Weights;
}

export interface ScoredBundle {
  readonly bundle: string;
  /** Among the bundles seen so far. */
  readonly logProbability: number;
}

const RATE = 0.5;

/** The weight of a second loss, in which each name is chosen by itself. */
const BY_NAME = 0.5;
const LARGEST_SCORE = 50;
const LEAST_CHANCE = 1e-3;
const REHEARSALS = 4;

/** The learner is widened by this many features at a time. */
const SPARE_WIDTH = 16;
/** Past this, new features are only offered from memory. */
const MOST_FEATURES = 400;

export class FeatureScorer {
  private readonly features = new Vocabulary();
  private readonly names = new Vocabulary();
  /** For each feature. */
  private readonly nameOf: number[] = [];
  private readonly bundles = new Vocabulary();
  private readonly members: number[][] = [];
  private readonly rehearsal = new Rehearsal(RATE);
  private learner: Learner;

  constructor(data?: ScorerData) {
    this.learner = new Learner(data?.weights ?? { width: SPARE_WIDTH });
    for (const bundle of data?.bundles ?? []) this.add(bundle);
  }

  toData(): ScorerData {
    return { bundles: this.bundles.items, weights: this.learner.toWeights() };
  }

  /** The best bundles seen so far, those asked for, and the best that differs from the first by one value and is new. */
  best(traits: Items, count: number, wanted: readonly string[]): ScoredBundle[] {
    if (this.bundles.size === 0) return [];
    const scores = this.learner.score(traits);
    const chances = this.bundleScores(scores);
    const total = softmax(chances);
    const ids: number[] = [];
    for (let id = 0; id < chances.length; id++) if (chances[id] > LEAST_CHANCE) ids.push(id);
    ids.sort((a, b) => chances[b] - chances[a]);
    const seen = ids.slice(0, count).map((id) => this.bundles.items[id]);
    const bundles = new Set([...seen, ...wanted, ...this.variants(this.members[ids[0]]?.slice(0, -1) ?? [], scores)]);
    return Array.from(bundles, (bundle) => ({
      bundle,
      logProbability: withShape(bundle).reduce(
        (sum, feature) => sum + (scores[this.features.idOf(feature)] ?? 0),
        -total,
      ),
    }));
  }

  learn(traits: Items, bundle: string, rehearses: boolean): void {
    const right = this.add(bundle);
    if (right < 0) return;
    this.rehearsal.teach(this.learner, { items: traits, loss: this.lossFor(right) }, rehearses ? REHEARSALS : 0);
  }

  private add(bundle: string): number {
    if (this.bundles.idOf(bundle) >= 0 || this.features.size >= MOST_FEATURES) return this.bundles.idOf(bundle);
    this.members.push(withShape(bundle).map((feature) => this.features.add(feature)));
    for (const feature of this.features.items.slice(this.nameOf.length))
      this.nameOf.push(this.names.add(nameOf(feature)));
    if (this.features.size > this.learner.width) this.learner = this.learner.widened(this.features.size + SPARE_WIDTH);
    return this.bundles.add(bundle);
  }

  private bundleScores(scores: Float64Array): Float64Array {
    const totals = new Float64Array(this.members.length);
    for (let id = 0; id < totals.length; id++) for (const feature of this.members[id]) totals[id] += scores[feature];
    return totals;
  }

  private lossFor(right: number): Example["loss"] {
    return (scores) => this.loss(scores, right);
  }

  private loss(scores: Float64Array, right: number): number {
    const chances = this.bundleScores(scores);
    softmax(chances);
    const alone = this.chancesByName(scores);
    scores.fill(0);
    for (let feature = 0; feature < alone.length; feature++) scores[feature] = BY_NAME * alone[feature];
    for (let id = 0; id < chances.length; id++) for (const feature of this.members[id]) scores[feature] += chances[id];
    for (const feature of this.members[right]) scores[feature] -= 1 + BY_NAME;
    return -Math.log(chances[right]);
  }

  /** The chance of each feature against the other values of its name, and against the name being absent. */
  private chancesByName(scores: Float64Array): Float64Array {
    const totals = new Float64Array(this.names.size).fill(1);
    const chances = new Float64Array(this.nameOf.length);
    for (let feature = 0; feature < chances.length; feature++)
      totals[this.nameOf[feature]] += chances[feature] = Math.exp(Math.min(scores[feature], LARGEST_SCORE));
    for (let feature = 0; feature < chances.length; feature++) chances[feature] /= totals[this.nameOf[feature]];
    return chances;
  }

  private variants(members: readonly number[], scores: Float64Array): string[] {
    const { items } = this.features;
    const names = members.map((feature) => this.nameOf[feature]);
    const swaps: { at: number; id: number; gain: number }[] = [];
    this.nameOf.forEach((name, id) => {
      const at = names.indexOf(name);
      if (at >= 0 && members[at] !== id) swaps.push({ at, id, gain: scores[id] - scores[members[at]] });
    });
    return swaps
      .sort((a, b) => b.gain - a.gain)
      .slice(0, 2)
      .map(({ at, id }) => bundleOf(members.with(at, id).map((feature) => items[feature])));
  }
}
