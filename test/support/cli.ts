import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve("dist/cli.js");

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "glossator-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command line in a folder. */
export function glossator(folder: string, ...args: string[]) {
  const env = { ...process.env, XDG_CACHE_HOME: folderWith() };
  return spawnSync(process.execPath, [CLI, ...args], { cwd: folder, env, encoding: "utf8", maxBuffer: Infinity });
}
