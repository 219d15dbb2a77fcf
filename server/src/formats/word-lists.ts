/** Lists of words, with their counts or with their splits. */
import { InputError } from "../corpus/problem.ts";
import { fold } from "../corpus/spelling.ts";

export interface ListedWord {
  readonly word: string;
  readonly count: number;
}

const COUNT_FIRST = /^(?<count>\d+)(?:\s+|[,;](?=\p{L}))(?<word>\S+)$/u;
const COUNT_LAST = /^(?<word>\S+)(?:\s+|(?<=\p{L})[,;])(?<count>\d+)$/u;
/** Letters or quotes around a comma or semicolon are a heading or a quoted row, not a word. */
const BARE = /^(?!.*[\p{L}\d"][,;][\p{L}"])(?<word>\S+)$/u;
/** The morphs follow a tab, or else the first space, comma or semicolon. */
const WORD_AND_MORPHS = /^([^\t]+)\t(.+)$|^(.+?)[ ,;](.+)$/;

/** Rows that hold nothing but separators are skipped. */
function eachRow<Row>(lines: readonly string[], read: (text: string, line: number) => Row): Row[] {
  return lines.flatMap((text, at) => (/^\s*$|^[,;]{2,}$/.test(text) ? [] : [read(text.trim(), at + 1)]));
}

export function readWordList(lines: readonly string[], path: string): ListedWord[] {
  return eachRow(lines, (text, line) => {
    const groups = (COUNT_FIRST.exec(text) ?? COUNT_LAST.exec(text) ?? BARE.exec(text))?.groups;
    if (groups) return { word: groups.word, count: Number(groups.count ?? 1) };
    throw new InputError(
      "a line must be one word, or a whole number, a tab and a word; remove any heading or quotes",
      path,
      line,
    );
  });
}

/** Each word as its morphs, which are separated by spaces or, where the word has none, by hyphens. */
export function readSplits(lines: readonly string[], path: string): string[][] {
  return eachRow(lines, (text, line) => {
    const [word, split] = WORD_AND_MORPHS.exec(text)?.slice(1).filter(Boolean) ?? [];
    if (split === undefined) throw new InputError("a line must be a word, a tab, and the word's morphs", path, line);
    const morphs = split.split(word.includes("-") ? /\s+/ : /[\s-]+/).filter(Boolean);
    if (fold(morphs.join("")) === fold(word.trim())) return morphs;
    throw new InputError(`the morphs "${split}" do not spell the word "${word}"; give surface morphs`, path, line);
  });
}
