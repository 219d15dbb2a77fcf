/** Lines, positions and edits, with the LSP's three line ends. */
import type { Position, TextEdit } from "./format.ts";

export const BYTE_ORDER_MARK = "\uFEFF";

/** The lines of a text. A final line end starts no further line, and a byte order mark is dropped. */
export function splitLines(text: string): string[] {
  const lines = (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text).split(
    text.includes("\r") ? /\r\n?|\n/ : "\n",
  );
  if (lines[lines.length - 1] === "") lines.pop();
  return lines;
}

export function lineEndOf(text: string): string | undefined {
  return /\r\n?|\n/.exec(text)?.[0];
}

/** Calls `visit` with each line's start and end. After a final line end comes one empty line. */
export function eachLine(text: string, visit: (start: number, end: number) => void): void {
  const lineEnds = /\r\n?|\n/g;
  let start = 0;
  while (lineEnds.test(text)) {
    const next = lineEnds.lastIndex;
    visit(start, next - (text[next - 1] === "\n" && text[next - 2] === "\r" ? 2 : 1));
    start = next;
  }
  visit(start, text.length);
}

/** Applies edits that do not overlap to a text whose first line has the number `firstLine`. */
export function applyEdits(text: string, edits: readonly TextEdit[], firstLine = 0): string {
  const bounds: number[] = [];
  eachLine(text, (start, end) => bounds.push(start, end));
  const offsetOf = ({ line, character }: Position): number => {
    const at = 2 * (line - firstLine);
    return at >= bounds.length ? text.length : Math.min(bounds[at] + character, bounds[at + 1]);
  };
  const pieces: string[] = [];
  let copied = 0;
  for (const { range, newText } of edits.toSorted((a, b) => offsetOf(a.range.start) - offsetOf(b.range.start))) {
    pieces.push(text.slice(copied, offsetOf(range.start)), newText);
    copied = offsetOf(range.end);
  }
  return pieces.join("") + text.slice(copied);
}

const SEPARATOR = /[\s|]/;

/** The edit from one line to another. It covers whole values, so it never cuts a character in two. */
function editWithinLine(line: number, from: string, to: string): TextEdit {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  while (start < shorter && from[start] === to[start]) start++;
  while (start > 0 && start < from.length && !SEPARATOR.test(from[start - 1])) start--;
  let tail = 0;
  while (tail < shorter - start && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  while (tail > 0 && !SEPARATOR.test(from[from.length - tail])) tail--;
  const range = { start: { line, character: start }, end: { line, character: from.length - tail } };
  return { range, newText: to.slice(start, to.length - tail) };
}

/** Small edits from one list of lines to another; `isEnded` tells whether the last old line has a line end. */
export function editsBetween(
  from: readonly string[],
  to: readonly string[],
  lineEnd: string,
  isEnded: boolean,
): TextEdit[] {
  const shorter = Math.min(from.length, to.length);
  let same = 0;
  while (same < shorter && from[same] === to[same]) same++;
  const added = to.length - from.length;
  // Lines are added or removed at one place: where the most lines after it still start as they did.
  const startsAlike = (a: string, b: string): number => Number(a.slice(0, 3) === b.slice(0, 3));
  const after = (line: number): [string, string] => [from[line - Math.min(added, 0)], to[line + Math.max(added, 0)]];
  let place = added === 0 ? shorter : same;
  for (let line = same, gain = 0, best = 0; added !== 0 && line < shorter; line++) {
    gain += startsAlike(from[line], to[line]) - startsAlike(...after(line));
    if (gain > best) [best, place] = [gain, line + 1];
  }

  const edits: TextEdit[] = [];
  const startOf = (line: number): Position => ({ line, character: 0 });
  for (let line = same; line < place; line++)
    if (from[line] !== to[line]) edits.push(editWithinLine(line, from[line], to[line]));
  if (added !== 0) {
    const lines = to.slice(place, place + Math.max(added, 0));
    const endLine = place - Math.min(added, 0);
    const endOf = (line: number): Position => ({ line, character: from[line].length });
    if (isEnded || endLine < from.length) {
      edits.push({
        range: { start: startOf(place), end: startOf(endLine) },
        newText: lines.map((line) => line + lineEnd).join(""),
      });
    } else {
      const range = { start: place > 0 ? endOf(place - 1) : startOf(0), end: endOf(from.length - 1) };
      edits.push({ range, newText: lines.map((line) => lineEnd + line).join("") });
    }
  }
  for (let line = place; line < shorter; line++) {
    const [old, changed] = after(line);
    if (old !== changed) edits.push(editWithinLine(line - Math.min(added, 0), old, changed));
  }
  return edits;
}
