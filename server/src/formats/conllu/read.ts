import { MISC_KEYS } from "../../corpus/fields.ts";
import { partByMark } from "../../corpus/marks.ts";
import type { Problem } from "../../corpus/problem.ts";
import {
  NO_SPACE_AFTER,
  NO_VALUES,
  type Comment,
  type EmptyNode,
  type Multiword,
  type Word,
} from "../../corpus/sentence.ts";
import type { Reading } from "../format.ts";
import { cellsIn } from "./cells.ts";
import type { Columns } from "./columns.ts";
import { AUTOMATIC_KEY, fieldOfItem, miscValue } from "./misc.ts";

export function isBlank(line: string): boolean {
  return line.trim() === "";
}

export function isComment(line: string): boolean {
  return line.trimStart().startsWith("#");
}

function readComment(line: string): Comment {
  const body = line.trimStart().slice(1);
  const equals = body.indexOf("=");
  return equals < 0
    ? { key: body.trim() }
    : { key: body.slice(0, equals).trim(), value: body.slice(equals + 1).trim() };
}

function readWord(cells: readonly string[], columns: Columns): Word {
  let values: Record<string, string | undefined> | undefined;
  let form = "";
  let misc: readonly string[] | undefined;
  for (let column = 0; column < columns.length; column++) {
    const field = columns[column];
    if (cells[column] === "_" && field !== "form") continue;
    const cell = cells[column].trim();
    if (field === "form") form = cell || cells[column];
    else if (cell === "_" || cell === "" || field === "id") continue;
    else if (field === "misc") misc = cell === NO_SPACE_AFTER[0] ? NO_SPACE_AFTER : cell.split("|");
    else (values ??= {})[field] = cell;
  }
  if (misc && misc !== NO_SPACE_AFTER) {
    for (const item of misc) {
      const field = fieldOfItem(item);
      const value = field && !columns.includes(field) && miscValue(misc, MISC_KEYS[field]);
      if (value) (values ??= {})[field] = value;
    }
    const mark = miscValue(misc, AUTOMATIC_KEY);
    if (mark && values) return { form, misc, ...partByMark(values, mark) };
  }
  return { form, values: values ?? NO_VALUES, misc };
}

function columnFault(line: string, found: number, wanted: number): string {
  const cause =
    found < wanted && line.trim().split(/\s+/).length >= wanted
      ? " A space stands where a tab should be."
      : found === 1 && !/^\d/.test(line)
        ? " If this is a comment or a title, start it with #."
        : "";
  return `This line has ${found} of ${wanted} tab-separated columns.${cause}`;
}

export function readBlock(lines: readonly string[], columns: Columns): Reading {
  const words: Word[] = [];
  const comments: Comment[] = [];
  const multiwords: (Multiword & { line: number })[] = [];
  const emptyNodes: EmptyNode[] = [];
  const problems: Problem[] = [];
  const idColumn = columns.indexOf("id");
  const fail = (line: number, code: string, message: string): void => {
    problems.push({ line, severity: "error", code, message });
  };

  for (let line = 0; line < lines.length; line++) {
    const text = lines[line];
    if (isBlank(text)) continue;
    if (isComment(text) && (idColumn === 0 || text.split("\t").length < columns.length)) {
      if (words.length === 0 && multiwords.length === 0 && emptyNodes.length === 0) comments.push(readComment(text));
      else fail(line, "misplaced-comment", "A comment must come before its sentence's words. Is a blank line missing?");
      continue;
    }
    const cells = cellsIn(text);
    while (cells.length > columns.length && isBlank(cells[cells.length - 1])) cells.pop();
    if (cells.length !== columns.length) {
      fail(line, "number-of-columns", columnFault(text, cells.length, columns.length));
      continue;
    }
    const word = readWord(cells, columns);
    const next = words.length + 1;
    const id = idColumn < 0 ? String(next) : cells[idColumn].trim();
    if (word.form === "") fail(line, "empty-column", "The FORM column is empty.");
    else if (id === String(next)) words.push(word);
    else if (!/^\d+([-.]\d+)?$/.test(id)) fail(line, "invalid-word-id", `"${id}" is not an ID such as 3, 3-4 or 3.1.`);
    else if (problems.length > 0) continue;
    else if (id === `${words.length}.${emptyNodes.filter(({ after }) => after === words.length).length + 1}`) {
      emptyNodes.push({ after: words.length, node: word });
    } else if (
      id.startsWith(`${next}-`) &&
      Number(id.split("-")[1]) >= next &&
      (multiwords.at(-1)?.last ?? -1) < next - 1
    ) {
      multiwords.push({ first: next - 1, last: Number(id.split("-")[1]) - 1, token: word, line });
    } else {
      const cause = id === "1" ? " Is a blank line missing before this sentence?" : "";
      fail(line, "word-id-sequence", `The ID is ${id}, but word ${next} comes next.${cause}`);
    }
  }

  const overlong = problems.length === 0 && multiwords.find(({ last }) => last >= words.length);
  if (overlong) fail(overlong.line, "word-interval-out", `The range goes past the last word, ${words.length}.`);
  if (problems.length > 0 || words.length === 0) return { problems };
  const sentence = {
    words,
    comments,
    multiwords:
      multiwords.length > 0 ? multiwords.map(({ first, last, token }) => ({ first, last, token })) : undefined,
    emptyNodes: emptyNodes.length > 0 ? emptyNodes : undefined,
  };
  return { sentence, problems };
}
