/** Which files are plain corpus texts, and which others belong to them. */
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { languageOfName } from "../language.ts";

const TEXT_EXTENSION = /\.txt$/i;
const COMPANION_EXTENSION = ".conllu";

export function isTextName(path: string): boolean {
  return TEXT_EXTENSION.test(path);
}

/** A name such as `story.mg.txt` opts a text in. */
export function isPlainTextName(path: string): boolean {
  return isTextName(path) && languageOfName(path) !== undefined;
}

export function companionOf(path: string): string {
  return path + COMPANION_EXTENSION;
}

/** `story` for `story.mg.txt` and `story.txt`. */
export function stemOf(path: string): string {
  return basename(path).replace(isPlainTextName(path) ? /(\.[^.]+){2}$/ : /\.[^.]+$/, "");
}

function namesBeside(path: string): Promise<string[]> {
  return readdir(dirname(path)).catch(() => []);
}

/** The texts of which only the companion is left in this one's folder. */
export async function textsGoneBeside(path: string): Promise<string[]> {
  const names = await namesBeside(path);
  return names
    .flatMap((name) => (name.endsWith(COMPANION_EXTENSION) ? name.slice(0, -COMPANION_EXTENSION.length) : []))
    .filter((text) => isTextName(text) && !names.includes(text))
    .map((text) => join(dirname(path), text));
}

/** The texts beside this one that have its stem and another language. */
export async function translationsBeside(path: string): Promise<string[]> {
  if (!isPlainTextName(path)) return [];
  return (await namesBeside(path))
    .filter((name) => isPlainTextName(name) && stemOf(name) === stemOf(path))
    .filter((name) => languageOfName(name) !== languageOfName(path))
    .sort()
    .map((name) => join(dirname(path), name));
}

/**
 * Which of a folder's files are read. A text counts if it has decisions or is in one of `languages`. Its companion is
 * then read with it, and not a second time.
 */
export function countedAmong(paths: readonly string[], languages: readonly string[]): (path: string) => boolean {
  const [all, companions] = [new Set(paths), new Set(paths.filter(isTextName).map(companionOf))];
  return (path) =>
    isTextName(path) ? all.has(companionOf(path)) || languages.includes(languageOfName(path)!) : !companions.has(path);
}
