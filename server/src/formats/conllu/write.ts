import { FIELDS_THAT_MAY_BE_EMPTY, MISC_KEYS, withEmptiesImplied } from "../../corpus/fields.ts";
import { automaticMark } from "../../corpus/marks.ts";
import { InputError } from "../../corpus/problem.ts";
import { filledValue, NO_VALUES, type Comment, type Sentence, type Word } from "../../corpus/sentence.ts";
import type { Source } from "../format.ts";
import type { Columns } from "./columns.ts";
import { AUTOMATIC_KEY, fieldOfItem, withMiscValue } from "./misc.ts";
import { rowsOf, sourceLines, type Row } from "./rows.ts";

function onOneLine(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ");
}

function writeComment({ key, value }: Comment): string {
  return onOneLine(value === undefined ? `# ${key}`.trimEnd() : `# ${key} = ${value.trimEnd()}`);
}

function hasMiscField({ values, automatic, misc }: Word): boolean {
  for (const field in values) if (field in MISC_KEYS) return true;
  for (const field in automatic) if (field in MISC_KEYS) return true;
  return misc?.some(fieldOfItem) ?? false;
}

function miscOf(word: Word, columns: Columns): string {
  let items = word.misc ?? [];
  for (const field in hasMiscField(word) ? MISC_KEYS : NO_VALUES) {
    if (!columns.includes(field)) items = withMiscValue(items, MISC_KEYS[field], filledValue(word, field));
  }
  return withMiscValue(items, AUTOMATIC_KEY, automaticMark(word.automatic)).join("|");
}

function cellsOf({ id, word }: Row, columns: Columns): string[] {
  if (!columns.includes("misc") && automaticMark(word.automatic))
    throw new InputError("this file has no MISC column in which to mark automatic values");
  return columns.map((field) => {
    if (field === "id") return id;
    const text = field === "form" ? word.form : field === "misc" ? miscOf(word, columns) : filledValue(word, field);
    return text ? onOneLine(text) : "_";
  });
}

export function writeBlock(sentences: readonly Sentence[], source: Source | undefined, columns: Columns): string[] {
  const old = source && sourceLines(source);
  const lines = source?.lines ?? [];
  // A PARSEME column has its own mark for "no expression".
  const implied = FIELDS_THAT_MAY_BE_EMPTY.filter((field) => field !== "mwe" || !columns.includes(field));

  const writeRow = (row: Row): string => {
    const oldRow = old?.rows.get(row.id);
    if (oldRow?.word === row.word) return lines[oldRow.line];
    const cells = cellsOf(row, columns);
    if (oldRow?.word.form !== row.word.form) return cells.join("\t");
    const oldCells = cellsOf(oldRow, columns);
    const keepUnchanged = (typed: string, column: number): string =>
      cells[column] === oldCells[column] ? typed : cells[column];
    return lines[oldRow.line].split("\t").map(keepUnchanged).join("\t");
  };

  const written = sentences.flatMap((given) => {
    const sentence = withEmptiesImplied(given, source?.sentence, implied);
    const comments = sentence.comments.map(
      (comment) => lines[old?.comments.get(comment) ?? -1] ?? writeComment(comment),
    );
    return [...comments, ...rowsOf(sentence).map(writeRow), ""];
  });
  if (!old || sentences.length === 0) return written;
  return [...lines.slice(0, old.firstLine), ...written.slice(0, -1), ...lines.slice(old.endLine)];
}
