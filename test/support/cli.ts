import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { withCacheIn } from "./client.ts";

export const CLI = resolve("dist/cli.js");

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  // The usual name is a link on macOS, and may be a short form on Windows.
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "glossator-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command line in a folder. */
export function glossator(folder: string, ...args: string[]) {
  const env = withCacheIn(folderWith());
  return spawnSync(process.execPath, [CLI, ...args], { cwd: folder, env, encoding: "utf8", maxBuffer: Infinity });
}
