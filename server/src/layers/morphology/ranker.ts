/** Choosing among candidates with the shared learner. One more item, "none of these", keeps the probabilities honest. */
import { mix } from "../../corpus/hash.ts";
import { keysFor, type Tally } from "../../models/glossing/tally.ts";
import { softmax } from "../../models/math/vectors.ts";
import type { Choice } from "../layer.ts";
import { choiceLoss, Items, Learner, type Example } from "../learner.ts";

/** Features by name, each with the weight that it has before any decision. */
export interface FeatureSet<Name extends string = string> {
  readonly keys: Record<Name, number>;
  readonly priors: Record<Name, number>;
}

export function featureSet<Name extends string>(family: string, priors: Record<Name, number>): FeatureSet<Name> {
  return { keys: keysFor(family, Object.keys(priors) as Name[]), priors };
}

export function learnerWithPriors(sets: readonly FeatureSet[]): Learner {
  const learner = new Learner({ width: 1 });
  for (const { keys, priors } of sets) for (const name in keys) learner.setPrior(keys[name], priors[name]);
  return learner;
}

export interface Ranked<Candidate> {
  readonly candidate: Candidate;
  readonly probability: number;
}

const MOST_CHOICES = 8;

/** Adds up the chances of equal values. The first stays first. */
export function choicesOf(ranked: readonly Ranked<string>[]): Choice[] {
  const chances = new Map<string, number>();
  for (const { candidate, probability } of ranked) chances.set(candidate, (chances.get(candidate) ?? 0) + probability);
  return Array.from(chances, ([value, chance]) => ({ value, probability: Math.min(chance, 1) })).slice(0, MOST_CHOICES);
}

export class Question<Candidate> {
  private readonly items = new Items();
  private readonly candidates: Candidate[] = [];

  /** Gives the next candidate a feature. `true` counts as 1. */
  add(key: number, amount: number | boolean = 1): void {
    if (amount) this.items.add(key, amount === true ? 1 : amount);
  }

  /** How often this answer was given in a context, as a share that grows with the evidence. */
  addShare(key: number, tally: Tally, context: number, answer: number): void {
    const count = tally.count(context, answer);
    if (count > 0) this.items.add(key, count / (tally.total(context) + 1));
  }

  /** One feature for each of these values, which learns its own weight. */
  addEach(key: number, values: readonly number[], amount: number): void {
    for (let at = 0; at < values.length; at++) this.items.add(mix(mix(key, at), values[at]), amount);
  }

  offer(candidate: Candidate): void {
    this.candidates.push(candidate);
    this.items.endItem();
  }

  /** The features added since the last candidate are those of "none of these". */
  close(): this {
    this.items.endItem();
    return this;
  }

  /** Best first. */
  rank(learner: Learner): Ranked<Candidate>[] {
    const scores = learner.score(this.items);
    softmax(scores);
    return this.candidates
      .map((candidate, at) => ({ candidate, probability: scores[at] }))
      .sort((a, b) => b.probability - a.probability);
  }

  example(isRight: (candidate: Candidate) => boolean): Example {
    const right: number[] = [];
    this.candidates.forEach((candidate, at) => isRight(candidate) && right.push(at));
    return { items: this.items, loss: lossFor(right.length > 0 ? right : [this.candidates.length]) };
  }
}

// Apart from the question, so that a refit does not keep every question alive.
function lossFor(right: readonly number[]): Example["loss"] {
  return (scores) => choiceLoss(scores, right);
}
