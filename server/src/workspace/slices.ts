import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MILLISECONDS = 3;

/** A loop over a whole corpus that lets requests be answered meanwhile. It ends early when `visit` returns false. */
export async function eachInSlices<Item>(items: Iterable<Item>, visit: (item: Item) => boolean | void): Promise<void> {
  let deadline = performance.now() + SLICE_MILLISECONDS;
  for (const item of items) {
    if (visit(item) === false) return;
    if (performance.now() < deadline) continue;
    await nextTurn();
    deadline = performance.now() + SLICE_MILLISECONDS;
  }
}
