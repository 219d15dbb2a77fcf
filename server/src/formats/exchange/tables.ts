/** A row for each sentence: CSV and TSV for spreadsheets, and CLDF's table of examples. */
import { stringify } from "csv-stringify/sync";
import { commentOf, type Sentence } from "../../corpus/sentence.ts";
import { translationsOf, UNKNOWN_LANGUAGE } from "../../corpus/translations.ts";
import { AUTOMATIC_FIELD, WORD_FIELDS } from "../interlinear/style.ts";
import { FORMULA } from "../table.ts";
import { only, type Context, type Converter, type Part, type Writer } from "./converter.ts";
import { hasTabbedHeadings } from "./headings.ts";
import { hasAutomatic } from "./losses.ts";
import { readTable } from "./read-table.ts";
import { fieldsIn, textOf, unusedId } from "./sentences.ts";
import { wordLine, WORDS } from "./word-lines.ts";

/** Fields whose names people use for something else. */
const FIELD_HEADINGS: Readonly<Record<string, string>> = { gloss: "word_gloss", note: "word_note" };

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. */
export function spreadsheetText(rows: readonly (readonly (string | number)[])[], delimiter: string): string {
  const asText = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);
  return stringify([...rows], { delimiter, bom: true, cast: { string: asText } });
}

function holdsInSheet({ kind, name }: Part): boolean {
  if (kind === "field") return WORD_FIELDS.includes(name);
  if (kind === "comment") return name !== "";
  return kind === "translation" || kind === "automatic" || name === "SpaceAfter";
}

function sheetWriter(delimiter: string): Writer {
  return {
    holds: holdsInSheet,
    write(sentences) {
      const keys = [
        ...new Set(["sent_id", "text", ...sentences.flatMap(({ comments }) => comments.map(({ key }) => key))]),
      ];
      const hasMarks = sentences.some(({ words }) => words.some(hasAutomatic));
      const fields = [WORDS, ...fieldsIn(sentences), ...(hasMarks ? [AUTOMATIC_FIELD] : [])];
      const rows = sentences.map((sentence) => [
        ...keys.map((key) =>
          key === "text"
            ? textOf(sentence)
            : sentence.comments.flatMap((comment) => (comment.key === key ? comment.value! : [])).join(" "),
        ),
        ...fields.map((field) => wordLine(sentence.words, field)),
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
  read: readTable,
  writer: sheetWriter(","),
};

export const tsv: Converter = {
  name: "tsv",
  title: "Tab-separated table",
  extensions: [".tsv", ".tab"],
  recognises: hasTabbedHeadings,
  read: readTable,
  writer: sheetWriter("\t"),
};

const CLDF_COLUMNS = "ID Language_ID Primary_Text Analyzed_Word Gloss Translated_Text Meta_Language_ID".split(" ");

function writeCldf(sentences: readonly Sentence[], { language }: Context): string {
  const ids = new Set<string>();
  // A text from FLEx names its language only once.
  let stated = language ?? UNKNOWN_LANGUAGE;
  const rows = sentences.map((sentence, at) => {
    const id = unusedId((commentOf(sentence, "sent_id") || `${at + 1}`).replace(/[^\w-]/g, "_"), ids);
    const [translation] = translationsOf(sentence);
    const words = sentence.words.map(({ form, values }) => ({
      form,
      values: { mseg: values.mseg ?? form, mgloss: values.mgloss },
    }));
    const glosses = wordLine(words, "mgloss", "\t");
    const isAnalysed = glosses !== "" || sentence.words.some(({ values }) => values.mseg);
    stated = commentOf(sentence, "language") ?? stated;
    return {
      ID: id,
      Language_ID: stated,
      Primary_Text: textOf(sentence),
      Analyzed_Word: isAnalysed ? wordLine(words, "mseg", "\t") : "",
      Gloss: glosses,
      Translated_Text: translation?.text ?? "",
      Meta_Language_ID: translation?.language ?? "",
    };
  });
  return stringify(rows, { header: true, columns: CLDF_COLUMNS });
}

export const cldf: Converter = {
  name: "cldf",
  title: "CLDF examples",
  extensions: [".csv"],
  recognises: (head) => /^[^\r\n]*\bPrimary_Text\b/.test(head),
  read: (text, context) => readTable(text, context, true),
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
