/** A row for each sentence: CSV and TSV as spreadsheets save them, and CLDF's table of examples. */
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { automaticMark } from "../../corpus/marks.ts";
import { InputError } from "../../corpus/problem.ts";
import { commentOf, filledValue, type Sentence, type Word } from "../../corpus/sentence.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { translationComment, translationIn, translationsOf, UNKNOWN_LANGUAGE } from "../../corpus/translations.ts";
import { placeholder, valueOfCells } from "../interlinear/cells.ts";
import { wordWith } from "../interlinear/read.ts";
import { AUTOMATIC_FIELD, WORD_FIELDS } from "../interlinear/style.ts";
import { BYTE_ORDER_MARK } from "../lines.ts";
import { only, type Context, type Converter, type Writer } from "./converter.ts";
import { languageNamed } from "./languages.ts";
import { commentsFrom, fieldsIn, oneLine, textOf, tokenized } from "./sentences.ts";

const WORDS_COLUMN = "words";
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
/** Fields whose names people use for something else. */
const FIELD_HEADINGS: Readonly<Record<string, string>> = { gloss: "word_gloss", note: "word_note" };
const TITLE_ROWS = 10;
/** A spreadsheet would compute such a cell, unless an apostrophe comes first. */
const FORMULA = /^'*\s*[=+\-@]/;
const NO_BREAK_SPACE = "\u00a0";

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
    const cells = record.map((cell) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell).trim());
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

/** The separator is the one that Excel declares, or that parts the headings, or else that most lines have. */
function delimiterOf(text: string, usual: string): string {
  const lines = text.slice(0, 20_000).split(/[\r\n]+/);
  const declared = /^"?sep=(.)/i.exec(lines[0])?.[1];
  const candidates = [...new Set(["\t", usual, ";", ",", "|"])];
  const parts = (delimiter: string) => (line: string) =>
    line.includes(delimiter) && isHeader(line.split(delimiter).map((cell) => cell.replaceAll('"', "").trim()));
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

function readTable(usualDelimiter: string, given: string, context: Context): Sentence[] {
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
  return body.flatMap((row) => readRow(keys, row, context) ?? []);
}

function cellOf(words: readonly Word[], field: string, separator = " "): string {
  const values = words.map((word) =>
    field === AUTOMATIC_FIELD
      ? automaticMark(word.automatic)
      : field === WORDS_COLUMN
        ? word.form
        : filledValue(word, field),
  );
  if (values.every((value) => value === undefined)) return "";
  const items = values.map((value, at) => value ?? placeholder(words[at].form, field, false));
  return items
    .map((item) => (separator === " " || words.length === 1 ? item.replaceAll(" ", NO_BREAK_SPACE) : item))
    .join(separator);
}

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. */
export function spreadsheetText(rows: readonly (readonly (string | number)[])[], delimiter: string): string {
  const asText = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);
  return stringify([...rows], { delimiter, bom: true, cast: { string: asText } });
}

function sheetWriter(delimiter: string): Writer {
  return {
    holds: ({ kind, name }) =>
      kind === "field"
        ? WORD_FIELDS.includes(name)
        : kind === "comment"
          ? name !== ""
          : only("translation", "automatic", "misc:SpaceAfter")({ kind, name }),
    write(sentences) {
      const keys = [
        ...new Set(["sent_id", "text", ...sentences.flatMap(({ comments }) => comments.map(({ key }) => key))]),
      ];
      const hasMarks = sentences.some(({ words }) => words.some((word) => automaticMark(word.automatic)));
      const fields = [WORDS_COLUMN, ...fieldsIn(sentences), ...(hasMarks ? [AUTOMATIC_FIELD] : [])];
      const rows = sentences.map((sentence) => [
        ...keys.map((key) =>
          key === "text"
            ? textOf(sentence)
            : sentence.comments.flatMap((comment) => (comment.key === key ? comment.value! : [])).join(" "),
        ),
        ...fields.map((field) => cellOf(sentence.words, field)),
      ]);
      const headings = [
        ...keys.map((key) => (WORD_FIELDS.includes(key) ? `sent_${key}` : key)),
        ...fields.map((field) => FIELD_HEADINGS[field] ?? field),
      ];
      return spreadsheetText([headings, ...rows], delimiter);
    },
  };
}

export const csv: Converter = {
  name: "csv",
  title: "CSV table",
  extensions: [".csv"],
  read: (text, context) => readTable(",", text, context),
  writer: sheetWriter(","),
};

export const tsv: Converter = {
  name: "tsv",
  title: "Tab-separated table",
  extensions: [".tsv", ".tab"],
  recognises: (head) =>
    head
      .split(/[\r\n]+/, TITLE_ROWS)
      .some((line) => line.includes("\t") && isHeader(line.split("\t").map((cell) => cell.replaceAll('"', "").trim()))),
  read: (text, context) => readTable("\t", text, context),
  writer: sheetWriter("\t"),
};

function writeCldf(sentences: readonly Sentence[], { language }: Context): string {
  const ids = new Set<string>();
  const rows = sentences.map((sentence, at) => {
    const given = (commentOf(sentence, "sent_id") ?? `${at + 1}`).replace(/[^\w-]/g, "_");
    const id = ids.has(given) ? `${given}_${at + 1}` : given;
    ids.add(id);
    const [translation] = translationsOf(sentence);
    const words = sentence.words.map(({ form, values }) => ({
      form,
      values: { mseg: values.mseg ?? form, mgloss: values.mgloss },
    }));
    const glosses = cellOf(words, "mgloss", "\t");
    const isAnalysed = glosses !== "" || sentence.words.some(({ values }) => values.mseg);
    return {
      ID: id,
      Language_ID: commentOf(sentence, "language") ?? language ?? UNKNOWN_LANGUAGE,
      Primary_Text: textOf(sentence),
      Analyzed_Word: isAnalysed ? cellOf(words, "mseg", "\t") : "",
      Gloss: glosses,
      Translated_Text: translation?.text ?? "",
      Meta_Language_ID: translation?.language ?? "",
    };
  });
  return stringify(rows, { header: true });
}

export const cldf: Converter = {
  name: "cldf",
  title: "CLDF examples",
  extensions: [".csv"],
  recognises: (head) => /^[^\r\n]*\bPrimary_Text\b/.test(head),
  read: csv.read,
  writer: {
    holds: only(
      "field:mseg",
      "field:mgloss",
      "translation:first",
      "comment:sent_id",
      "comment:text",
      "comment:language",
      "misc:SpaceAfter",
    ),
    write: writeCldf,
  },
};
