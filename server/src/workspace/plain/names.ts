/** Which files are plain corpus texts, and which others belong to them. */
import { basename } from "node:path";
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

/** The text that a companion belongs to. Any other path is returned as it is. */
export function textOf(path: string): string {
  const text = path.slice(0, -COMPANION_EXTENSION.length);
  return path.endsWith(COMPANION_EXTENSION) && isTextName(text) ? text : path;
}

/** `story` for `story.mg.txt` and `story.txt`. */
export function stemOf(path: string): string {
  return basename(path).replace(isPlainTextName(path) ? /(\.[^.]+){2}$/ : /\.[^.]+$/, "");
}

/** What the IDs of a text's sentences start with. */
export function idStemOf(path: string): string {
  return stemOf(path).replace(/[\s/]/g, "_");
}

/**
 * Which of these files are read. A text counts if it has decisions or is in one of `languages`. Its companion is then
 * read with it, and not a second time.
 */
export function countedAmong(paths: ReadonlySet<string>, languages: readonly string[]): Set<string> {
  const counts = (path: string): boolean =>
    isTextName(path)
      ? paths.has(companionOf(path)) || languages.includes(languageOfName(path)!)
      : textOf(path) === path || !paths.has(textOf(path));
  return new Set([...paths].filter(counts));
}
