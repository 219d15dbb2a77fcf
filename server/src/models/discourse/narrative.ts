/**
 * Narrative chains: Chambers and Jurafsky (2008), "Unsupervised Learning of Narrative Event Chains". Two events go
 * together as far as they share protagonists, by pointwise mutual information. Events are numbers; a story is the
 * events of one protagonist, in text order. The departures are in docs/discourse.md.
 */
import { addScaled, sum } from "../math/vectors.ts";

/** Only events this near each other in a story are paired, so that a long story costs no more than its length. */
export const WINDOW = 20;
const LONGEST_CHAIN = 8;
/** Two clusters join if their mean score is at least this share of their best. */
const LEAST_COHESION = 0.3;
/** How many pairs an event must have before they count for as much as the back-off. */
const PAIRS_TO_TRUST = 1500;

export class Narratives {
  /** How many stories hold each event. */
  readonly frequencies: Float64Array;
  /** For each event, how many stories it shares with each other one. */
  private readonly shared: Map<number, number>[];
  private readonly pairCounts: Float64Array;
  private readonly positionPairs: Float64Array[];
  private allPairs = 0;

  /**
   * For each event, `positions` numbers the protagonist's position, from 0, and `spreads` says how widely it occurs,
   * within a story or not.
   */
  constructor(
    stories: readonly (readonly number[])[],
    private readonly positions: readonly number[],
    private readonly spreads: readonly number[],
  ) {
    const eventCount = positions.length;
    const positionCount = positions.reduce((count, position) => Math.max(count, position + 1), 0);
    this.positionPairs = Array.from({ length: positionCount }, () => new Float64Array(positionCount).fill(1));
    this.frequencies = new Float64Array(eventCount);
    this.pairCounts = new Float64Array(eventCount);
    this.shared = Array.from({ length: eventCount }, () => new Map<number, number>());
    for (const story of stories) {
      const events = [...new Set(story)];
      events.forEach((event, at) => {
        this.frequencies[event]++;
        for (const other of events.slice(at + 1, at + 1 + WINDOW)) {
          this.count(event, other);
          this.count(other, event);
        }
      });
    }
  }

  together(a: number, b: number): number {
    return this.shared[a].get(b) ?? 0;
  }

  /** PMI with the paper's discount for rare events, and 0 for two that never meet. */
  score(a: number, b: number): number {
    const count = this.together(a, b);
    if (count === 0) return 0;
    const rarer = Math.min(this.frequencies[a], this.frequencies[b]);
    const information = Math.log((count * this.allPairs) / (this.pairCounts[a] * this.pairCounts[b]));
    return information * (count / (count + 1)) * (rarer / (rarer + 1));
  }

  /**
   * How likely each event is to be missing from a story: the mean of its chances given each of the others. Where pairs
   * are few, that backs off to the chance of its position, shared among events by their spread.
   */
  expectations(story: readonly number[]): Float64Array {
    const { spreads, positions, positionPairs, pairCounts } = this;
    const chances = new Float64Array(spreads.length);
    const unexplained = new Float64Array(positionPairs.length);
    for (const event of story) {
      const weight = 1 / (pairCounts[event] + PAIRS_TO_TRUST) / story.length;
      for (const [other, count] of this.shared[event]) chances[other] += count * weight;
      const pairs = positionPairs[positions[event]];
      addScaled(unexplained, pairs, (PAIRS_TO_TRUST * weight) / sum(pairs));
    }
    const totals = new Float64Array(positionPairs.length);
    spreads.forEach((spread, event) => (totals[positions[event]] += spread));
    return chances.map(
      (chance, event) => chance + (unexplained[positions[event]] * spreads[event]) / totals[positions[event]],
    );
  }

  /** Agglomerative clusters of two or more events. Pairs that recur are joined before those seen once. */
  clusters(): number[][] {
    const pairs = this.shared.flatMap((others, a) =>
      Array.from(others, ([b, count]) => ({ a, b, recurs: Number(count > 1), score: a < b ? this.score(a, b) : 0 })),
    );
    const clusterOf = this.shared.map((_, event) => [event]);
    const ranked = pairs.filter(({ score }) => score > 0).sort((x, y) => y.recurs - x.recurs || y.score - x.score);
    for (const { a, b, score } of ranked) {
      const [left, right] = [clusterOf[a], clusterOf[b]];
      if (left === right || left.length + right.length > LONGEST_CHAIN) continue;
      let total = 0;
      for (const one of left) for (const other of right) total += this.score(one, other);
      if (total < LEAST_COHESION * score * left.length * right.length) continue;
      left.push(...right);
      for (const event of right) clusterOf[event] = left;
    }
    return [...new Set(clusterOf)].filter((cluster) => cluster.length > 1);
  }

  /** The sum of its pairs' scores, each for every story beyond the first that has the pair. */
  strength(cluster: readonly number[]): number {
    const pairs = cluster.flatMap((a) => cluster.map((b) => this.score(a, b) * (this.together(a, b) - 1)));
    return pairs.reduce((total, score) => total + score, 0);
  }

  private count(event: number, other: number): void {
    this.shared[event].set(other, this.together(event, other) + 1);
    this.pairCounts[event]++;
    this.positionPairs[this.positions[event]][this.positions[other]]++;
    this.allPairs++;
  }
}

/** How many more votes say that `a` comes before `b` than the reverse. */
export type Margin = (a: number, b: number) => number;

/** Takes next the event that the votes least put after any of those left. */
export function inVotedOrder(events: readonly number[], margin: Margin): number[] {
  const left = [...events];
  return events.map(() => {
    const against = left.map((a) => left.reduce((votes, b) => votes + Math.max(margin(b, a), 0), 0));
    return left.splice(against.indexOf(Math.min(...against)), 1)[0];
  });
}

/** Arrows between positions in an ordered chain, less those that follow from others. */
export function arrowsOf(chain: readonly number[], margin: Margin): [from: number, to: number][] {
  const reached = chain.map(() => new Set<number>());
  const arrows: [number, number][] = [];
  for (let from = chain.length - 2; from >= 0; from--) {
    for (let to = from + 1; to < chain.length; to++) {
      if (margin(chain[from], chain[to]) <= 0 || reached[from].has(to)) continue;
      arrows.push([from, to]);
      reached[from] = new Set([...reached[from], to, ...reached[to]]);
    }
  }
  return arrows;
}
