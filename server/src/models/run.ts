import { Random } from "./math/random.ts";

/** All that a model knows of the world outside it. */
export interface Run {
  readonly random: Random;
  /**
   * Tells how much is done, from 0 to 1, and the objective so far. Call it several times a second:
   * it throws when the result is no longer wanted.
   */
  report(done: number, objective?: number): void;
}

export const DEFAULT_SEED = 1;

export function quietRun(seed = DEFAULT_SEED): Run {
  return { random: new Random(seed), report: () => {} };
}

/** A run for one step, which fills the part of the whole from `from` to `to`. */
export function partOf(run: Run, from: number, to: number): Run {
  return { random: run.random, report: (done, objective) => run.report(from + done * (to - from), objective) };
}
