/** Tables of words as people type them or spreadsheets save them. */
import { CsvError, parse, type Info } from "csv-parse/sync";
import { InputError } from "../../corpus/problem.ts";
import { splitLines } from "../lines.ts";

export interface Row {
  readonly cells: readonly string[];
  /** Counts from 1. */
  readonly line: number;
}

const SEPARATORS = ["\t", ";", ",", "|"];
const COMMENT = /^#(?!\S*\t)|^sep=.$/;
const QUOTED_CELL = /(^|\t)"[^\t\n]+"(\t|$)/m;

/** The rows that hold something, without comments. Where no separator is on most lines, spaces part the cells. */
export function readRows(text: string, file: string): Row[] {
  const lines = splitLines(text).map((line) => (COMMENT.test(line) ? "" : line));
  const filled = lines.filter((line) => line.trim() !== "");
  const delimiter = SEPARATORS.find((mark) => 2 * filled.filter((line) => line.includes(mark)).length >= filled.length);
  const rows = delimiter
    ? parseRows(lines.join("\n"), delimiter, file)
    : lines.map((line, at) => ({
        cells: line.trim().split(/\t| {2}/.test(line.trim()) ? /\t| {2,}/ : " "),
        line: at + 1,
      }));
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function parseRows(text: string, delimiter: string, file: string): Row[] {
  // Between tabs, a quotation mark is usually just a word.
  const quote = delimiter !== "\t" || QUOTED_CELL.test(text);
  try {
    const records = parse(text, { delimiter, quote, relax_quotes: true, relax_column_count: true, info: true });
    return (records as unknown as { record: string[]; info: Info }[]).map(({ record, info }) => ({
      cells: record.map((cell) => cell.trim()),
      line: info.lines,
    }));
  } catch (error) {
    throw error instanceof CsvError ? new InputError(error.message, file) : error;
  }
}
