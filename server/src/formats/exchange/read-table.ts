/** Reads a spreadsheet or a CLDF table, which has a row for each sentence or for each word. */
import { splitMorphemes } from "../../corpus/morphemes.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence, Word } from "../../corpus/sentence.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { translationComment } from "../../corpus/translations.ts";
import { valueOfCells } from "../interlinear/cells.ts";
import { wordWith } from "../interlinear/read.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";
import { readRows, rowsUnder, TITLE_ROWS, type Row } from "../table.ts";
import type { Context } from "./converter.ts";
import { assumedKeys, FORM_COLUMN, isHeader, keysOf, META_LANGUAGE, TAG_COLUMN, WORDS_COLUMN } from "./headings.ts";
import { commentsFrom, oneLine, tokenized, withMovedField } from "./sentences.ts";
import { readWordRows } from "./word-rows.ts";

export const NO_BREAK_SPACE = "\u00a0";

function splitCell(cell: string): string[] {
  const items = /\t|\\t/.test(cell) ? cell.split(/\t|\\t/) : cell.split(/[ \r\n]+/);
  return items.map((item) => item.replaceAll(NO_BREAK_SPACE, " ").trim());
}

/** The words that the analysed columns count: those of the text, with or without its punctuation, if they are as many. */
function formsOf(cells: ReadonlyMap<string, string>, analysed: readonly string[] | undefined): string[] {
  if (cells.has(WORDS_COLUMN)) return splitCell(cells.get(WORDS_COLUMN)!);
  const text = oneLine(cells.get("text") ?? "");
  const tokens = tokenized(text).map(({ form }) => form);
  if (!analysed) return tokens;
  const readings = [tokens, tokens.filter((form) => !isPunctuation(form)), text.split(" ").filter(Boolean)];
  const unsplit = cells.has("mseg")
    ? splitCell(cells.get("mseg")!).map((word) => word.replace(/(?<=.)[-=~](?=.)/g, "") || "_")
    : tokens;
  if (cells.has("mseg") && unsplit.join(" ") === text) return unsplit;
  return readings.find(({ length }) => length === analysed.length) ?? unsplit;
}

function readRow(keys: readonly string[], row: Row, { notes }: Context): Sentence | undefined {
  const entries = keys.flatMap((key, at) => (row.cells[at] ? [[key, row.cells[at]] as const] : []));
  const cells = new Map(entries);
  const tiers = entries.flatMap(([key, cell]) => (WORD_FIELDS.includes(key) ? [[key, splitCell(cell)] as const] : []));
  const forms = formsOf(cells, tiers[0]?.[1]);
  if (forms.length === 0) return void notes.count("Left out: rows with no text", "row");
  const letters = (text: string): string => text.replace(/[\s\p{P}\p{S}]/gu, "");
  if (cells.has("text") && !cells.has(WORDS_COLUMN) && letters(forms.join("")) !== letters(cells.get("text")!)) {
    notes.count("The text has another number of words than its analysis, so the words are the analysis's", "row");
  }
  const fitting = new Map(tiers.filter(([, items]) => items.length === forms.length));
  if (fitting.size < tiers.length)
    notes.count("Kept as a comment: an analysis with another number of words than the text", "row");
  const words = forms.map((form, at) =>
    wordWith(
      form,
      [...fitting].map(([field, items]) => [field, valueOfCells([items[at]], [], form, field)]),
    ),
  );
  const language = /^[a-z]{2,3}$/.exec(cells.get(META_LANGUAGE) ?? "")?.[0];
  const remarks = entries.filter(
    ([key]) => key !== WORDS_COLUMN && !fitting.has(key) && !(key === META_LANGUAGE && language),
  );
  const comments = commentsFrom(remarks.map(([key, cell]) => [key === "sent_note" ? "note" : key, oneLine(cell)]));
  return {
    words,
    comments: comments.map((comment) =>
      comment.key === "translation" ? translationComment({ language, text: comment.value! }) : comment,
    ),
  };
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
    keys.includes(FORM_COLUMN) && !keys.includes(WORDS_COLUMN)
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
  return readBody(keys, body, context);
}
