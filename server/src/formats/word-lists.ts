/** Lists of words, with their counts or with their splits. */
import { InputError } from "../corpus/problem.ts";
import { fold } from "../corpus/spelling.ts";
import { readColumns } from "./table.ts";

export interface ListedWord {
  readonly word: string;
  readonly count: number;
}

export const WORD_TITLE = /^(word ?forms?|words?|forms?|tokens?|types?)$/i;
const COUNT_TITLE = /^(counts?|freq(uency|\.)?|n|occurrences)$/i;
/** A list that was pasted together may part some counts from their words in another way. */
const BESIDE_COUNT = /(?<=^\d{1,12})(?: |[,;](?=\p{L}))|(?: |(?<=\p{L})[,;])(?=\d+$)/u;
const SPLIT_TITLE = /^(morph(eme)?s|segment(s|ation)|splits?|analysis|mseg)$/i;

/** Undefined for anything but a whole number, which may have its thousands marked. */
function countIn(cell: string): number | undefined {
  if (/^\d{1,3}([,.'\s]\d{3})+$/.test(cell)) return Number(cell.replace(/\D/g, ""));
  return /^\d+(\.\d+)?(e\+?\d\d?)?$/i.test(cell) && Number.isInteger(Number(cell)) ? Number(cell) : undefined;
}

export function readWordList(text: string, file: string): ListedWord[] {
  const rows = readColumns(text, file, [WORD_TITLE, COUNT_TITLE]).map(({ cells, line }) => ({
    cells: cells.length === 1 ? cells[0].split(BESIDE_COUNT) : cells,
    line,
  }));
  // A word may be a number too, so the whole list tells which column has the counts.
  const numbersIn = (column: number): number =>
    rows.filter(({ cells }) => cells.length > 1 && countIn(cells[column]) !== undefined).length;
  const [usual, other] = numbersIn(0) >= numbersIn(1) ? [0, 1] : [1, 0];
  return rows.map(({ cells, line }) => {
    const column = cells.length < 2 ? 1 : countIn(cells[usual]) === undefined && cells[other] ? other : usual;
    const [word, count] = [cells[1 - column], cells[column] ? countIn(cells[column]) : 1];
    if (cells.length <= 2 && /^\S+$/.test(word) && count !== undefined) return { word, count };
    throw new InputError(
      "a line must be one word, or a whole number, a tab and a word; start a comment with #",
      file,
      line,
    );
  });
}

/** Each word as its morphs, which are separated by spaces or, where the word has none, by hyphens. */
export function readSplits(text: string, file: string): string[][] {
  return readColumns(text, file, [WORD_TITLE, SPLIT_TITLE]).map(({ cells: [word, ...rest], line }) => {
    const split = rest.join(" ");
    if (split === "") throw new InputError("a line must be a word, a tab, and the word's morphs", file, line);
    const morphs = split.split(word.includes("-") ? /\s+/ : /[\s-]+/).filter(Boolean);
    if (fold(morphs.join("")) === fold(word)) return morphs;
    throw new InputError(`the morphs "${split}" do not spell the word "${word}"; give surface morphs`, file, line);
  });
}
