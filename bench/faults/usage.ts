/** What a running server has used, as Linux reports it. */
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "../../test/support/client.ts";

/** Node's options that let `heapMegabytes` ask. */
export const REPORT_HEAP = [
  "--expose-gc",
  "--import",
  `data:text/javascript,process.on("SIGUSR2", () => { gc(); gc(); const used = process.memoryUsage();
    console.error("heap", used.heapUsed + used.arrayBuffers) })`.replace(/\s+/g, " "),
];

/** Of the thread that answers the editor, after collecting its garbage. */
export async function heapMegabytes({ pid, log }: Server): Promise<number> {
  const { length } = log;
  process.kill(pid, "SIGUSR2");
  while (log.length === length) await sleep(10);
  return Number(/\d+/.exec(log.pop()!)![0]) / 1e6;
}

export function residentMegabytes({ pid }: Server): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

export interface Cost {
  /** Of the thread that answers the editor, and of all threads. */
  readonly answering: number;
  readonly all: number;
}

function cpuMilliseconds(pid: number): Cost {
  const ofThread = (thread: string | number): number =>
    parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")) / 1e6;
  const all = readdirSync(`/proc/${pid}/task`).reduce((total, thread) => total + ofThread(thread), 0);
  return { answering: ofThread(pid), all };
}

/** CPU milliseconds, on average. */
export async function costOf({ pid }: Server, work: (round: number) => Promise<unknown>, rounds = 1): Promise<Cost> {
  const before = cpuMilliseconds(pid);
  for (let round = 0; round < rounds; round++) await work(round);
  const after = cpuMilliseconds(pid);
  return { answering: (after.answering - before.answering) / rounds, all: (after.all - before.all) / rounds };
}
