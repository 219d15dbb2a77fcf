/** The cells of a line. Most cells repeat, so they are found without making a string for each. */
import { detached } from "../../corpus/text.ts";

const RECENT_CELLS = 2 ** 16;
const UNDERSCORE = "_".charCodeAt(0);

const recent = Array<string>(RECENT_CELLS).fill("");

function sharedSlice(line: string, start: number, end: number): string {
  if (end - start === 1 && line.charCodeAt(start) === UNDERSCORE) return "_";
  let hash = 0;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + line.charCodeAt(at)) | 0;
  const slot = (hash ^ (hash >>> 16)) & (RECENT_CELLS - 1);
  const known = recent[slot];
  return known.length === end - start && line.startsWith(known, start)
    ? known
    : (recent[slot] = detached(line.slice(start, end)));
}

/** Equal cells are mostly one string, which saves a third of an annotated corpus's memory. */
export function cellsIn(line: string): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let at = 0; at <= line.length; at++) {
    if (at < line.length && line.charCodeAt(at) !== 9) continue;
    cells.push(sharedSlice(line, start, at));
    start = at + 1;
  }
  return cells;
}
