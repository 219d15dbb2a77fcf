/** What the decisions show about labels that run in spans: at which gaps a span ends. */
import type { TagCounts } from "../../models/tagging/counts.ts";
import { UNDECIDED } from "../chain-learner.ts";

/** For the gap before each word, keys that describe it, the vaguest first. */
export type Gaps = readonly (readonly number[])[];

const [STAYS, CHANGES] = [0, 1];

const FIRST_CHANCE_OF_CHANGE = 0.2;
const GAP_SMOOTHING = 8;
/** A change is shared among the other labels. */
const STAY_FACTOR = 3;

export class SpanHabits {
  constructor(private readonly counts: TagCounts) {}

  note(gaps: Gaps, states: readonly number[], amount: number): void {
    states.forEach((tag, at) => {
      if (at === 0 || tag === UNDECIDED || states[at - 1] === UNDECIDED) return;
      for (const key of gaps[at]) this.counts.add(key, tag === states[at - 1] ? STAYS : CHANGES, amount);
    });
  }

  /** The odds that a span goes on over each gap, from the gaps like it. */
  stickiness(gaps: Gaps): number[] {
    return gaps.map((keys) => {
      let change = FIRST_CHANCE_OF_CHANGE;
      for (const key of keys)
        change = (this.counts.count(key, CHANGES) + GAP_SMOOTHING * change) / (this.counts.count(key) + GAP_SMOOTHING);
      return (STAY_FACTOR * (1 - change)) / change;
    });
  }
}
