import { copyFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { scratchFile } from "../kit.ts";
import { millisecondsFor, p95, serveFile } from "../server.ts";

export interface Scrolling {
  readonly firstHintSeconds: number;
  /** Of all the server's threads. Unlike the wall time, it does not depend on what else the machine is doing. */
  readonly firstHintCpuSeconds: number;
  readonly hintMsP95: number;
  readonly hintCpuMs: number;
  readonly peakMegabytes: number;
}

const SCREEN_LINES = 40;
const LINES_A_STEP = 3;
const STEPS = 200;
const TICKS_A_SECOND = 100;

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** Opens a plain text beside its English translation, waits for training, and scrolls through it. */
export async function scrollThrough(textPath: string, englishPath: string, language: string): Promise<Scrolling> {
  const path = scratchFile(`text.${language}.txt`, readFileSync(textPath, "utf8"));
  copyFileSync(englishPath, join(dirname(path), "text.en.txt"));
  const file = await serveFile(path, "corpustext");
  const hintsAt = (line: number): Promise<unknown[]> =>
    file.request("textDocument/inlayHint", {
      textDocument: { uri: file.uri },
      range: { start: { line, character: 0 }, end: { line: line + SCREEN_LINES, character: 0 } },
    });
  try {
    while ((await hintsAt(0)).length === 0) await setTimeout(50);
    const [firstHintSeconds, firstHintCpuSeconds] = [file.seconds(), cpuSeconds(file.pid)];
    await file.request("glossator/whenIdle");
    await hintsAt(0);
    const [times, cpuBefore] = [[] as number[], cpuSeconds(file.pid)];
    for (let step = 1; step <= STEPS; step++) times.push(await millisecondsFor(() => hintsAt(step * LINES_A_STEP)));
    const hintCpuMs = (1000 * (cpuSeconds(file.pid) - cpuBefore)) / STEPS;
    return {
      firstHintSeconds,
      firstHintCpuSeconds,
      hintMsP95: p95(times),
      hintCpuMs,
      peakMegabytes: file.peakMegabytes(),
    };
  } finally {
    file.stop();
  }
}
