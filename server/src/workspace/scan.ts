import { stat } from "node:fs/promises";
import { normalize } from "node:path";
import type { Options } from "globby";
import { FORMATS, formatOfName } from "../formats/formats.ts";
import { isTextName } from "./plain/names.ts";

const A_FILE = { isDirectory: () => false };
/** To apply git's rules, the library asks the disk whether each match is a folder, which is most of its time. None is. */
const fs = { promises: { stat: async (path: string) => (isScannedName(path) ? A_FILE : stat(path)) } };

/** The files under a folder that may belong to a corpus, and that git and the settings do not exclude. */
export async function scanFolder(folder: string, exclude: readonly string[]): Promise<string[]> {
  const { globby } = await import("globby");
  const extensions = [...FORMATS.flatMap((format) => format.extensions), ".txt"];
  const found = await globby(`**/*{${extensions.join()}}`, {
    cwd: folder,
    absolute: true,
    gitignore: true,
    ignore: ["**/node_modules", ...exclude],
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    fs: fs as Options["fs"],
  });
  return found.map(normalize);
}

export function isScannedName(path: string): boolean {
  return isTextName(path) || formatOfName(path) !== undefined;
}
