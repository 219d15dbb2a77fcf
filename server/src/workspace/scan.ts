import { normalize } from "node:path";
import { FORMATS, formatOfName } from "../formats/formats.ts";
import { isTextName } from "./plain/names.ts";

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
  });
  return found.map(normalize);
}

export function isScannedName(path: string): boolean {
  return isTextName(path) || formatOfName(path) !== undefined;
}
