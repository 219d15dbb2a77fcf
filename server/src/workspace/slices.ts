import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const SLICE_MILLISECONDS = 2;
const ASIDE_MILLISECONDS = 10;

let asideUntil = 0;
/** Loops that follow each other in one turn share a slice, or thousands of short ones would never give way. */
let deadline: number | undefined;

/** Call when a request arrives. It takes several turns of the event loop to answer, and no slice should come between them. */
export function standAside(): void {
  asideUntil = performance.now() + ASIDE_MILLISECONDS;
  deadline = undefined;
}

function startSlice(): number {
  if (deadline === undefined) setImmediate(() => (deadline = undefined));
  return (deadline = performance.now() + SLICE_MILLISECONDS);
}

/** A loop over a whole corpus that lets requests be answered meanwhile. It ends early when `visit` returns false. */
export async function eachInSlices<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => boolean | void | Promise<void>,
): Promise<void> {
  for (const item of items) {
    const outcome = visit(item);
    if (outcome === false) return;
    if (outcome instanceof Promise) await outcome;
    if (performance.now() < (deadline ?? startSlice())) continue;
    await nextTurn();
    if (performance.now() < asideUntil) await sleep(ASIDE_MILLISECONDS);
    startSlice();
  }
}
