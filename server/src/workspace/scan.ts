import { FORMATS } from "../formats/formats.ts";

/** The corpus files under a folder that git and the settings do not exclude, each with a mark that changes when it does. */
export async function scanFolder(folder: string, exclude: readonly string[]): Promise<Map<string, string>> {
  const { globby } = await import("globby");
  const patterns = FORMATS.flatMap(({ extensions }) => extensions.map((extension) => `**/*${extension}`));
  const found = await globby(patterns, {
    cwd: folder,
    absolute: true,
    gitignore: true,
    ignore: ["**/node_modules", ...exclude],
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    stats: true,
  });
  return new Map(found.map(({ path, stats }) => [path, `${stats!.mtimeMs} ${stats!.size}`]));
}
