/** What the suites share: finding the data, and running programs while measuring them. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** One line of the report. */
export interface Figure {
  readonly measure: string;
  readonly ours: number | string;
  /** The peer's figure, with its name. */
  readonly peer?: string;
  readonly goal?: string;
}

/** Each file in `suites/` exports one of these as its default. */
export type Suite = () => Iterable<Figure> | AsyncIterable<Figure>;

export function dataPath(...parts: string[]): string {
  const given = process.env.GLOSSATOR_DATA;
  if (!given) throw new Error("Set GLOSSATOR_DATA to the folder of benchmark data; see docs/benchmarks.md.");
  return resolve(given, existsSync(join(given, "data")) ? "data" : "", ...parts);
}

const scratch = mkdtempSync(join(tmpdir(), "glossator-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file into a folder of its own, which is deleted at exit. */
export function scratchFile(name: string, text: string): string {
  const path = join(mkdtempSync(join(scratch, "file-")), name);
  writeFileSync(path, text);
  return path;
}

export interface Measured {
  readonly stdout: string;
  readonly cpuSeconds: number;
  readonly wallSeconds: number;
}

export function isInstalled(program: string): boolean {
  return spawnSync("bash", ["-c", 'command -v "$0"', program]).status === 0;
}

/** Every run starts with an empty cache. */
export function runProgram(program: string, args: readonly string[]): Measured & { readonly report: string } {
  const started = performance.now();
  const { status, output } = spawnSync("bash", ["-c", '"$@" && LC_ALL=C times >&3', "bash", program, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    env: { ...process.env, XDG_CACHE_HOME: mkdtempSync(join(scratch, "cache-")) },
  });
  const wallSeconds = (performance.now() - started) / 1000;
  const [, stdout, stderr, report] = output.map((text) => text ?? "");
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stderr}`);
  const times = [...report.matchAll(/(\d+)m([\d.]+)s/g)].map(
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return { stdout, wallSeconds, report, cpuSeconds: times.reduce((total, time) => total + time, 0) };
}

const REPORT_MEMORY = `process.on("exit", () => require("fs").writeSync(3, "peak " + process.resourceUsage().maxRSS + "\\n"))`;

export function runGlossator(...args: string[]): Measured & { readonly peakMegabytes: number } {
  const measured = runProgram(process.execPath, [
    "-r",
    scratchFile("memory.cjs", REPORT_MEMORY),
    "dist/cli.js",
    ...args,
  ]);
  const peaks = [...measured.report.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Number(kilobytes) / 1024);
  return { ...measured, peakMegabytes: Math.round(Math.max(...peaks)) };
}

export interface Replay {
  readonly correctionsPer100: Readonly<Record<string, number>>;
  readonly hintMs: { readonly p95: number };
  readonly trainingHintMs: { readonly p95: number };
  readonly firstHintSeconds: number;
  readonly readySeconds: number;
  readonly peakMegabytes: number;
}

/** Plays an annotator against the language server. `file` is relative to the data folder. */
export function replay(file: string, ...args: string[]): Replay {
  return JSON.parse(
    runProgram(process.execPath, [dataPath("../tools/replay.mjs"), dataPath(file), ...args]).stdout,
  ) as Replay;
}

export function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

/** In percent. */
export function f1(right: number, found: number, wanted: number): number {
  return (200 * right) / (found + wanted);
}
