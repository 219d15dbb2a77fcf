import { setTimeout as sleep } from "node:timers/promises";
import { systemFault } from "../disk.ts";

/** A lock that its holder has not renewed for so long was left by a server that died. */
const STALE_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = 10;
const MOST_TRIES = (2 * STALE_MILLISECONDS) / RETRY_MILLISECONDS;

async function locked(path: string): Promise<() => Promise<void>> {
  // Loading it catches signals, which would keep Ctrl+C from stopping a busy command.
  const { default: lockfile } = await import("proper-lockfile");
  // The library's own retries would also wait out faults that will not pass, such as a missing folder.
  for (let tries = 1; ; tries++) {
    try {
      return await lockfile.lock(path, { realpath: false, stale: STALE_MILLISECONDS, onCompromised: () => {} });
    } catch (error) {
      const isHeld = (error as NodeJS.ErrnoException).code === "ELOCKED";
      if (!isHeld || tries === MOST_TRIES) throw systemFault(error, path, "write");
    }
    await sleep(RETRY_MILLISECONDS);
  }
}

/** Keeps other windows from writing a file between our reading and our writing of it. */
export async function whileLocked(path: string, work: () => Promise<void>): Promise<void> {
  const release = await locked(path);
  try {
    await work();
  } finally {
    await release().catch(() => {});
  }
}
