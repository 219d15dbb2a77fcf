/** Tables as people type them or spreadsheets save them. Every list, dictionary and sheet is read here. */
import { CsvError, parse, type Options } from "csv-parse/sync";
import { InputError } from "../corpus/problem.ts";
import { splitLines } from "./lines.ts";

export interface Row {
  readonly cells: readonly string[];
  /** Counts from 1. */
  readonly line: number;
  /** Single spaces part its cells, so a cell of two words looks like two cells. */
  readonly isSpaced?: boolean;
}

export interface TableKind {
  isHeader(cells: readonly string[]): boolean;
  /** Its cells hold sentences, so spaces never part them and `#` starts no comment. */
  readonly isProse?: boolean;
  /** It is written by programs, which put no apostrophe before a formula. */
  readonly isVerbatim?: boolean;
}

/** A header may follow this many rows of titles. */
export const TITLE_ROWS = 10;
/** A spreadsheet would compute such a cell, unless an apostrophe comes first. */
export const FORMULA = /^'*\s*[=+\-@]/;

const MOST_COLUMNS = 1000;
const LINES_SEEN = 200;
const TAB = "\t";
const MARKS = [";", ",", "|"];
/** Editors often turn a typed tab into spaces. */
const TYPED_TAB = /[^\s,;|] {2,}[^\s,;|]/;
/** `#` is also a word and a tag, so a line with a second cell straight after its first word is no comment. */
const COMMENT = /^#(?![^\s,;]*(\t+|[,;])\S)|^"# /;
const SPREADSHEET_ERROR = /^#(NAME\?|REF!|VALUE!|ERROR!|DIV\/0!)$|^Err:5\d\d$/;

export function looseCells(line: string, separator: string): string[] {
  return line.split(separator, MOST_COLUMNS).map((cell) => cell.replaceAll('"', "").trim());
}

/** The one that parts the headings, or else that most lines have. Undefined for single spaces. */
function separatorOf(lines: readonly string[], kind: TableKind): string | undefined {
  const seen = lines.filter((line) => line.trim() !== "").slice(0, LINES_SEEN);
  const partsHeader = (mark: string): boolean =>
    seen.slice(0, TITLE_ROWS).some((line) => line.includes(mark) && kind.isHeader(looseCells(line, mark)));
  const ofHeader = [TAB, ...MARKS].find(partsHeader);
  if (ofHeader) return ofHeader;
  if (seen.length === 0 || kind.isHeader(looseCells(seen[0], TAB))) return TAB;
  const unquoted = seen.map((line) => line.replace(/"[^"\t]*"/g, "_"));
  const shareWith = (test: (line: string) => boolean): number => unquoted.filter(test).length / seen.length;
  if (shareWith((line) => line.includes(TAB)) >= 0.5) return TAB;
  const [[separator, share]] = [
    [TAB, kind.isProse ? 0 : shareWith((line) => line.includes(TAB) || TYPED_TAB.test(line))] as const,
    ...MARKS.map((mark) => [mark, shareWith((line) => line.includes(mark))] as const),
  ].sort((a, b) => b[1] - a[1]);
  return share >= 0.5 ? separator : kind.isProse ? TAB : undefined;
}

/** The rows up to the first that cannot be read, and the line of that one. */
function parsed(
  lines: readonly string[],
  delimiter: string,
  options: Options = {},
): { rows: Row[]; faultLine?: number } {
  if (!lines.some((line) => line.includes('"')))
    return { rows: lines.map((line, at) => ({ cells: line.split(delimiter), line: at + 1 })) };
  const rows: Row[] = [];
  let linesRead = 0;
  const keep = (cells: string[], context: { lines: number }): undefined => {
    linesRead = context.lines;
    rows.push({ cells, line: linesRead + 1 - cells.join().split("\n").length });
  };
  try {
    const layout = { delimiter, record_delimiter: "\n", relax_column_count: true, skip_empty_lines: true };
    parse(lines.join("\n"), { ...options, ...layout, on_record: keep });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError)
      return { rows, faultLine: 1 + lines.findIndex((line, at) => at >= linesRead && line !== "") };
    throw error;
  }
}

function markedRows(lines: readonly string[], delimiter: string, file: string): Row[] {
  const { rows, faultLine } = parsed(lines, delimiter, { relax_quotes: true, ltrim: true });
  // A stray quotation mark runs on to the next one, and the parser then keeps it.
  const runsOn = (cell: string): boolean => cell.startsWith('"') && cell.includes("\n") && cell.includes(delimiter);
  const line =
    rows.find(({ cells, line }) => cells.some(runsOn) && !lines[line - 1].includes('"""'))?.line ?? faultLine;
  if (line) throw new InputError("a quotation mark opens a cell and is never closed", file, line);
  return rows;
}

/** Spreadsheets quote cells between tabs too, but in other files a quotation mark is just a word. */
function tabbedRows(lines: readonly string[], { isProse }: TableKind): Row[] {
  const quoted = lines.some((line) => line.includes('"')) ? parsed(lines, TAB) : undefined;
  const holdsRows = (cell: string): boolean => cell.includes(TAB) && cell.includes("\n");
  if (quoted && !quoted.faultLine && !quoted.rows.some(({ cells }) => cells.some(holdsRows))) return quoted.rows;
  return lines.map((line, at) => ({
    cells: isProse || line.includes(TAB) ? line.split(TAB) : line.trim().split(/ {2,}/),
    line: at + 1,
  }));
}

function cleaned(row: Row, { isVerbatim }: TableKind, file: string): Row {
  const cells = row.cells.map((typed) => {
    const cell = typed.trim();
    if (SPREADSHEET_ERROR.test(cell)) {
      const cause = `a spreadsheet turned a cell into ${cell}; format the column as text and type it again`;
      throw new InputError(cause, file, row.line);
    }
    return !isVerbatim && cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell;
  });
  cells.length = cells.findLastIndex(Boolean) + 1;
  if (cells.length > MOST_COLUMNS)
    throw new InputError(`this row is over the limit of ${MOST_COLUMNS.toLocaleString("en")} cells`, file, row.line);
  return { ...row, cells };
}

/** The rows that hold something, without the empty cells at their ends. */
export function readRows(text: string, file: string, kind: TableKind): Row[] {
  const all = splitLines(text);
  const declared = /^"?sep=([\t,;|])/i.exec(all[0] ?? "")?.[1];
  const lines = all.map((line, at) => ((at === 0 && declared) || (!kind.isProse && COMMENT.test(line)) ? "" : line));
  const separator = declared ?? separatorOf(lines, kind);
  const rows =
    separator === undefined
      ? lines.map((line, at) => ({ cells: line.trim().split(/\s+/), line: at + 1, isSpaced: true }))
      : separator === TAB
        ? tabbedRows(lines, kind)
        : markedRows(lines, separator, file);
  return rows.map((row) => cleaned(row, kind, file)).filter(({ cells }) => cells.length > 0);
}

/** The rows under a header, without its repeats, which come from pasting several tables together. */
export function rowsUnder(rows: readonly Row[], header: number): Row[] {
  const headings = rows[header].cells;
  const isRepeat = ({ cells }: Row): boolean =>
    cells.length === headings.length && cells.every((cell, at) => cell === headings[at]);
  return rows.slice(header + 1).filter((row) => !isRepeat(row));
}

export function isTitle({ cells }: Row): boolean {
  const filled = cells.filter(Boolean);
  return filled.length === 1 || filled[0].endsWith(":");
}

/**
 * A table of words, with each row's cells in the order of `titles`. A header names at least the first two. Columns
 * under other headings are left out, and those under none come last.
 */
export function readColumns(text: string, file: string, titles: readonly RegExp[]): Row[] {
  const positionsIn = (cells: readonly string[]): number[] =>
    titles.map((title) => cells.findIndex((cell) => title.test(cell)));
  const isHeader = (cells: readonly string[]): boolean => {
    const [first, second] = positionsIn(cells);
    return first >= 0 && second >= 0 && first !== second;
  };
  const rows = readRows(text, file, { isHeader });
  const header = rows.slice(0, TITLE_ROWS).findIndex(({ cells }) => isHeader(cells));
  if (header < 0 || !rows.slice(0, header).every(isTitle)) return rows;
  const headings = rows[header].cells;
  const positions = positionsIn(headings);
  return rowsUnder(rows, header).map(({ cells, ...row }) => ({
    ...row,
    cells: [
      ...positions.map((position) => cells[position] ?? ""),
      ...cells.filter((cell, at) => cell && !headings[at]),
    ],
  }));
}
