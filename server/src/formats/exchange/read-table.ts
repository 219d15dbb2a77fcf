/** Reads a table with a row for each sentence, as people type it and as spreadsheets save it. */
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { translationComment, translationIn } from "../../corpus/translations.ts";
import { valueOfCells } from "../interlinear/cells.ts";
import { wordWith } from "../interlinear/read.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";
import { BYTE_ORDER_MARK } from "../lines.ts";
import type { Context } from "./converter.ts";
import { languageNamed } from "./languages.ts";
import { commentsFrom, oneLine, tokenized } from "./sentences.ts";

export const WORDS_COLUMN = "words";
const META_LANGUAGE = "meta_language_id";
/** What people and CLDF call the columns. Any other heading is the key of a comment. */
const HEADINGS: readonly (readonly [key: string, heading: RegExp])[] = [
  ["sent_id", /^(id|sent(ence)?_?id|ref|no\.?|nr\.?|#|number)$/],
  ["text", /^(text|sentence|primary_text|transcription|utterance|source(_text)?|original|vernacular)$/],
  ["translation", /^(translation|translated_text|free_translation|target(_text)?)$/],
  ["mseg", /^(analy[sz]ed_word|morphemes|segmentation)$/],
  ["mgloss", /^(gloss|glosses)$/],
  ["gloss", /^word_gloss$/],
  ["note", /^word_note$/],
  ["sent_note", /^note$/],
  ["language", /^language_id$/],
  [WORDS_COLUMN, /^(words|tokens)$/],
  [META_LANGUAGE, /^meta_language_id$/],
];
const TITLE_ROWS = 10;
/** A spreadsheet would compute such a cell, unless an apostrophe comes first. */
export const FORMULA = /^'*\s*[=+\-@]/;
export const NO_BREAK_SPACE = "\u00a0";

interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

function keyOfHeading(heading: string): string {
  const name = heading.toLowerCase().replace(/\s+/g, "_");
  const known =
    HEADINGS.find(([, pattern]) => pattern.test(name))?.[0] ?? (WORD_FIELDS.includes(name) ? name : undefined);
  if (known) return known;
  const language = languageNamed(heading.replace(/\s*translation\s*|[()]/gi, ""));
  return language ? `text_${language}` : heading;
}

function parseRows(text: string, delimiter: string, file: string): Row[] {
  const rows: Row[] = [];
  const keep = (record: string[], { lines }: { lines: number }): undefined => {
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ cells, line: lines });
  };
  // Tab-separated files are often written with no quoting, and then a sentence may start with a quotation mark.
  const isQuoted = delimiter !== "\t" || !/(?:^|\t)"(?!(?:[^"]|"")*"(?:\t|$))/m.test(text);
  try {
    const record_delimiter = ["\r\n", "\n", "\r"];
    parse(text, {
      delimiter,
      record_delimiter,
      quote: isQuoted,
      relax_quotes: true,
      relax_column_count: true,
      on_record: keep,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError("a quotation mark opens a cell and is never closed", file, (rows.at(-1)?.line ?? 0) + 1);
  }
  return rows;
}

function isHeader(cells: readonly string[]): boolean {
  const keys = cells.map(keyOfHeading);
  return (
    keys.includes("text") ||
    keys.includes(WORDS_COLUMN) ||
    (keys.length > 1 && keys.some((key) => key === "mseg" || translationIn({ key, value: "?" })))
  );
}

/** Whether a text starts with a row of tab-separated headings, rather than with a word and its label. */
export function hasTabbedHeadings(head: string): boolean {
  const isKnown = (cell: string): boolean => keyOfHeading(cell) !== cell || /^(text|translation|sent_id)/.test(cell);
  return head.split(/[\r\n]+/, TITLE_ROWS).some((line) => looseCells(line, "\t").filter(isKnown).length > 1);
}

function looseCells(line: string, delimiter: string): string[] {
  return line.split(delimiter).map((cell) => cell.replaceAll('"', "").trim());
}

/** The separator is the one that Excel declares, or that parts the headings, or else that most lines have. */
function delimiterOf(text: string, usual: string): string {
  const lines = text.slice(0, 20_000).split(/[\r\n]+/);
  const declared = /^"?sep=(.)/i.exec(lines[0])?.[1];
  const candidates = [...new Set(["\t", usual, ";", ",", "|"])];
  const parts = (delimiter: string) => (line: string) =>
    line.includes(delimiter) && isHeader(looseCells(line, delimiter));
  const counts = candidates.map(
    (delimiter) => lines.filter((line) => line.replace(/"[^"]*"/g, "").includes(delimiter)).length,
  );
  return (
    declared ??
    candidates.find((delimiter) => lines.slice(0, TITLE_ROWS).some(parts(delimiter))) ??
    candidates[counts.indexOf(Math.max(...counts))]
  );
}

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

function readRow(keys: readonly string[], row: Row, { file, notes }: Context): Sentence | undefined {
  if (row.cells.slice(keys.length).some(Boolean)) {
    throw new InputError(
      `this row has more cells than the ${keys.length} columns; put a cell that holds the separator in quotation marks`,
      file,
      row.line,
    );
  }
  const entries = keys.flatMap((key, at) => (row.cells[at] ? [[key, row.cells[at]] as const] : []));
  const cells = new Map(entries);
  const tiers = entries.flatMap(([key, cell]) => (WORD_FIELDS.includes(key) ? [[key, splitCell(cell)] as const] : []));
  const forms = formsOf(cells, tiers[0]?.[1]);
  if (forms.length === 0) return void notes.count("Left out: rows with no text", "row");
  if (cells.has("text") && !cells.has(WORDS_COLUMN) && !forms.every((form) => cells.get("text")!.includes(form))) {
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

/** Without headings: an optional column of identifiers, the text, and its translations. */
function assumedKeys(rows: readonly Row[]): string[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const hasIds = width > 1 && rows.every(({ cells }) => /^\S*\d\S*$/.test(cells[0]));
  const keys = [...(hasIds ? ["sent_id"] : []), "text"];
  return [...keys, ...Array<string>(width - keys.length).fill("translation")];
}

export function readTable(usualDelimiter: string, isFromSheet: boolean, given: string, context: Context): Sentence[] {
  const text = given.replace(BYTE_ORDER_MARK, "");
  const rows = parseRows(text, delimiterOf(text, usualDelimiter), context.file).filter(
    ({ cells }, at) => at > 0 || !/^sep=/i.test(cells[0]),
  );
  if (rows.length === 0) return [];
  const header = rows.slice(0, TITLE_ROWS).findIndex(({ cells }) => isHeader(cells));
  const keys =
    header < 0
      ? assumedKeys(rows)
      : rows[header].cells.map((heading, at) => keyOfHeading(heading) || `column_${at + 1}`);
  if (header < 0) context.notes.say(`No heading says "text", so the columns are read as: ${keys.join(", ")}`);
  else if (!keys.some((key) => key === "text" || key === WORDS_COLUMN || key === "mseg")) {
    const column = keys.findIndex((key) => key !== "sent_id");
    context.notes.say(`No heading says "text", so the text is the column ${rows[header].cells[column]}`);
    keys[column] = "text";
  }
  const body = rows.slice(header + 1).filter(({ cells }) => header < 0 || cells.join() !== rows[header].cells.join());
  const unguarded = (cell: string): string =>
    isFromSheet && cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell;
  return body.flatMap(({ cells, line }) => readRow(keys, { cells: cells.map(unguarded), line }, context) ?? []);
}
