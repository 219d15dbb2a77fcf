import { basename, extname } from "node:path";
import { FORMATS, formatOfName } from "../formats/formats.ts";
import { countedAmong } from "./plain/names.ts";
import { CONVENTIONS_FILE } from "./settings.ts";

/**
 * The corpus files under a folder that git and the settings do not exclude, each with a mark that changes when it does.
 * `languages` are those being worked on.
 */
export async function scanFolder(
  folder: string,
  exclude: readonly string[],
  languages: readonly string[],
): Promise<Map<string, string>> {
  const { globby } = await import("globby");
  const patterns = FORMATS.flatMap(({ extensions }) => extensions.map((extension) => `**/*${extension}`));
  const found = await globby([...patterns, "**/*.txt"], {
    cwd: folder,
    absolute: true,
    gitignore: true,
    ignore: ["**/node_modules", ...exclude],
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    stats: true,
  });
  const counts = countedAmong(
    found.map(({ path }) => path),
    languages,
  );
  return new Map(
    found.filter(({ path }) => counts(path)).map(({ path, stats }) => [path, `${stats!.mtimeMs} ${stats!.size}`]),
  );
}

/** Whether a change here may change what a scan finds. A name with no extension may be a folder's, or `.gitignore`. */
export function mayMatter(path: string): boolean {
  return (
    ["", ".txt"].includes(extname(path).toLowerCase()) ||
    basename(path) === CONVENTIONS_FILE ||
    formatOfName(path) !== undefined
  );
}
