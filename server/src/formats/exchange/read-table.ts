/** Reads a spreadsheet or a CLDF table, which has a row for each sentence or for each word. */
import { splitMorphemes } from "../../corpus/morphemes.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence, Word } from "../../corpus/sentence.ts";
import { translationComment } from "../../corpus/translations.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";
import { readRows, rowsUnder, TITLE_ROWS, type Row } from "../table.ts";
import type { Context } from "./converter.ts";
import { assumedKeys, FORM_COLUMN, isHeader, keysOf, META_LANGUAGE, TAG_COLUMN } from "./headings.ts";
import { oneLine, withMovedField } from "./sentences.ts";
import { readWordLines, WORDS } from "./word-lines.ts";
import { readWordRows } from "./word-rows.ts";

function readRow(keys: readonly string[], row: Row, { notes }: Context): Sentence | undefined {
  const entries = keys.flatMap((key, at) => (row.cells[at] ? [[key, row.cells[at]] as const] : []));
  const cell = (wanted: string): string => oneLine(entries.find(([key]) => key === wanted)?.[1] ?? "");
  const isLine = (key: string): boolean => key === WORDS || WORD_FIELDS.includes(key);
  const { words, unfitting } = readWordLines(
    cell("text"),
    entries.filter(([key]) => isLine(key)),
    notes,
  );
  if (words.length === 0) return void notes.count("Left out: rows with no text", "row");
  const language = /^[a-z]{2,3}$/.exec(cell(META_LANGUAGE))?.[0];
  const comments = entries.flatMap(([key, typed]) => {
    if ((isLine(key) && !unfitting.includes(key)) || (key === META_LANGUAGE && language)) return [];
    const value = oneLine(typed);
    return key === "translation"
      ? translationComment({ language, text: value })
      : { key: key === "sent_note" ? "note" : key, value };
  });
  return { words, comments };
}

function hasTagsByMorpheme({ values: { mseg, upos } }: Word): boolean {
  const count = splitMorphemes(upos ?? "").length;
  return count > 1 && count === splitMorphemes(mseg ?? "").length;
}

function readBody(keys: readonly string[], body: readonly Row[], context: Context): Sentence[] {
  const overfull = body.find(({ cells }) => cells.length > keys.length);
  if (overfull) {
    const cause = `this row has more cells than the ${keys.length} columns; put a cell that holds the separator in quotation marks`;
    throw new InputError(cause, context.file, overfull.line);
  }
  const tagField = keys.includes("upos") ? "xpos" : "upos";
  const fields = keys.map((key) => (key === TAG_COLUMN && !keys.includes(tagField) ? tagField : key));
  const sentences =
    keys.includes(FORM_COLUMN) && !keys.includes(WORDS)
      ? readWordRows(fields, body, context)
      : body.flatMap((row) => readRow(fields, row, context) ?? []);
  const mayBeByMorpheme = keys.includes(TAG_COLUMN) && !keys.includes("upos") && !keys.includes("mpos");
  return mayBeByMorpheme && sentences.some(({ words }) => words.some(hasTagsByMorpheme))
    ? withMovedField(sentences, "upos", "mpos")
    : sentences;
}

export function readTable(text: string, context: Context, isVerbatim = false): Sentence[] {
  const rows = readRows(text, context.file, { isHeader, isProse: true, isVerbatim });
  if (rows.length === 0) return [];
  // A title such as "Text" is no header if a fuller one follows.
  const headers = rows.slice(0, TITLE_ROWS).filter(({ cells }) => isHeader(cells));
  const header = headers.find(({ cells }) => cells.filter(Boolean).length > 1) ?? headers.at(0);
  if (!header) {
    const keys = assumedKeys(rows);
    context.notes.say(`No heading says "text", so the columns are read as: ${keys.join(", ")}`);
    return readBody(keys, rows, context);
  }
  rows.slice(0, rows.indexOf(header)).forEach(() => context.notes.count("Left out: rows above the headings", "row"));
  const body = rowsUnder(rows, rows.indexOf(header));
  const keys = keysOf(header.cells, body);
  const chosen = keys.map((key, at) => (key === header.cells[at] ? key : `${key}=${oneLine(header.cells[at])}`));
  context.notes.say(`Columns read: ${chosen.join(", ")}`);
  // Some CLDF tables spell the tab between words out, as their metadata does.
  const withTabs = (row: Row): Row => ({ ...row, cells: row.cells.map((cell) => cell.replaceAll("\\t", "\t")) });
  return readBody(keys, isVerbatim ? body.map(withTabs) : body, context);
}
