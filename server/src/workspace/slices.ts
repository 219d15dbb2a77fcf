import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const SLICE_MILLISECONDS = 2;
const ASIDE_MILLISECONDS = 10;

let asideUntil = 0;

/** Call when a request arrives. It takes several turns of the event loop to answer, and no slice should come between them. */
export function standAside(): void {
  asideUntil = performance.now() + ASIDE_MILLISECONDS;
}

/** A loop over a whole corpus that lets requests be answered meanwhile. It ends early when `visit` returns false. */
export async function eachInSlices<Item>(items: Iterable<Item>, visit: (item: Item) => boolean | void): Promise<void> {
  let deadline = performance.now() + SLICE_MILLISECONDS;
  for (const item of items) {
    if (visit(item) === false) return;
    if (performance.now() < deadline) continue;
    await nextTurn();
    if (performance.now() < asideUntil) await sleep(ASIDE_MILLISECONDS);
    deadline = performance.now() + SLICE_MILLISECONDS;
  }
}
