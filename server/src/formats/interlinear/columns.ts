/** Cells that line up under each other. Toolbox pads them by UTF-8 bytes, and other tools by characters. */
import { graphemes } from "../../corpus/spelling.ts";
import type { Entry, Token } from "./entries.ts";

export type Unit = (text: string) => number;

export const BYTES: Unit = (text) => Buffer.byteLength(text);
export const GRAPHEMES: Unit = (text) => graphemes(text).length;
const CODE_POINTS: Unit = (text) => Array.from(text).length;

export function columnsOf({ tokens, content, contentStart, line }: Entry, unit: Unit): number[] {
  let [column, measured] = [0, contentStart];
  return tokens.map((token, at) => {
    const before =
      token.line === line
        ? content.slice(measured - contentStart, token.start - contentStart)
        : `${tokens[at - 1]?.text ?? ""} `;
    measured = token.start;
    return (column += unit(before));
  });
}

/** The unit in which the lines of each bundle share the most columns. */
export function bestUnit(bundles: readonly (readonly Entry[])[], preferred: Unit): Unit {
  const units = [...new Set([preferred, BYTES, CODE_POINTS, GRAPHEMES])];
  const columnCounts = units.map((unit) =>
    bundles.reduce((count, bundle) => count + new Set(bundle.flatMap((entry) => columnsOf(entry, unit))).size, 0),
  );
  return units[columnCounts.indexOf(Math.min(...columnCounts))];
}

/** The tokens under each anchor, and whether each cell starts at its anchor and ends before the next. */
export function cellsUnder(
  anchors: readonly number[],
  entry: Entry,
  unit: Unit,
): { readonly cells: Token[][]; readonly isExact: boolean } {
  const cells = anchors.map((): Token[] => []);
  let [anchor, isExact] = [0, true];
  columnsOf(entry, unit).forEach((column, at) => {
    const token = entry.tokens[at];
    const end = column + unit(token.text);
    // A token that starts at an anchor stays there. Any other goes where most of it stands.
    while (column !== anchors[anchor] && anchors[anchor + 1] <= (column + end) / 2) anchor++;
    if ((cells[anchor].length === 0 && column !== anchors[anchor]) || end >= anchors[anchor + 1]) isExact = false;
    cells[anchor].push(token);
  });
  return { cells, isExact };
}

/** Toolbox sometimes lets a cell touch the next (`-mrphv`). Cuts such tokens, if that gives each anchor one token. */
export function cutAtAnchors(anchors: readonly number[], entry: Entry, unit: Unit): Token[] | undefined {
  const starts = new Set(anchors);
  const columns = columnsOf(entry, unit);
  if (!columns.every((column) => starts.has(column)) || 2 * columns.length <= anchors.length) return undefined;
  const tokens = entry.tokens.flatMap(({ text, line, start }, at) => {
    const pieces: string[] = [];
    let column = columns[at];
    for (const character of graphemes(text)) {
      if (starts.has(column)) pieces.push("");
      pieces[pieces.length - 1] += character;
      column += unit(character);
    }
    let end = start;
    return pieces.map((piece) => ({ text: piece, line, start: end, end: (end += piece.length) }));
  });
  return tokens.length === anchors.length ? tokens : undefined;
}

/** Pads rows of cells into columns. Each row has a list of cells for each word; a single cell spans the word. */
export function alignRows(rows: readonly (readonly (readonly string[])[])[], unit: Unit): string[] {
  const lines = rows.map(() => "");
  const pad = (text: string, width: number): string => text + " ".repeat(width - unit(text));
  for (let word = 0; word < rows[0].length; word++) {
    const cells = rows.map((row) => row[word]);
    const split = cells.filter((row) => row.length > 1);
    const widthAt = (column: number): number => Math.max(...split.map((row) => unit(row[column] ?? "")));
    const texts = cells.map((row) =>
      row.length > 1 ? row.map((cell, column) => pad(cell, widthAt(column))).join(" ") : (row[0] ?? ""),
    );
    const width = Math.max(...texts.map(unit)) + 1;
    texts.forEach((text, row) => (lines[row] += pad(text, width)));
  }
  return lines.map((line) => line.trimEnd());
}
