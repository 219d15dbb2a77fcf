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

/** Cuts a job into as few parts of about equal size as keep each near `most` or under it. */
export function evenParts<Item>(items: readonly Item[], sizeOf: (item: Item) => number, most: number): Item[][] {
  const total = items.reduce((sum, item) => sum + sizeOf(item), 0);
  const size = total / Math.ceil(total / most);
  const parts: Item[][] = [];
  let passed = 0;
  for (const item of items) {
    if (parts.length === 0 || (passed >= parts.length * size && passed < total)) parts.push([]);
    parts.at(-1)!.push(item);
    passed += sizeOf(item);
  }
  return parts;
}
