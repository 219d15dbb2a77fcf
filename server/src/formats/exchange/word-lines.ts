/** Analyses that are typed as one line for a whole sentence, in a spreadsheet's cell or an ELAN annotation. */
import { automaticMark } from "../../corpus/marks.ts";
import { filledValue, type Word } from "../../corpus/sentence.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { placeholder, valueOfCells } from "../interlinear/cells.ts";
import { wordWith } from "../interlinear/read.ts";
import { AUTOMATIC_FIELD } from "../interlinear/style.ts";
import type { Notes } from "./converter.ts";
import { tokenized } from "./sentences.ts";

/** The line that lists the words themselves. */
export const WORDS = "words";
/** Stands for a space inside one word's value. */
const NO_BREAK_SPACE = "\u00a0";

export interface LinesRead {
  readonly words: Word[];
  /** The fields whose line has another number of words, and so was not read. */
  readonly unfitting: readonly string[];
}

function itemsIn(line: string): string[] {
  const items = line.split(line.includes("\t") ? "\t" : /[ \r\n]+/);
  return items.map((item) =>
    item
      .replaceAll(NO_BREAK_SPACE, " ")
      .replace(/[\r\n]+/g, " ")
      .trim(),
  );
}

/** The words that an analysis counts: those of the text, with or without its punctuation, if they are as many. */
function formsFor(text: string, lines: ReadonlyMap<string, readonly string[]>, notes: Notes): string[] {
  const tokens = tokenized(text).map(({ form }) => form);
  const [first] = lines.values();
  const split = lines.get("mseg");
  const unsplit = split?.map((word) => word.replace(/(?<=.)[-=~](?=.)/g, "") || "_");
  if (unsplit && (text === "" || unsplit.join(" ") === text)) return unsplit;
  const readings = [tokens, tokens.filter((form) => !isPunctuation(form)), text.split(" ").filter(Boolean)];
  const fitting = readings.find(({ length }) => length === (split ?? first)?.length);
  if (!fitting && unsplit)
    notes.count("The text has another number of words than its analysis, so the words are the analysis's", "sentence");
  return fitting ?? unsplit ?? tokens;
}

export function readWordLines(
  text: string,
  typed: readonly (readonly [field: string, line: string])[],
  notes: Notes,
): LinesRead {
  const lines = new Map(typed.map(([field, line]) => [field, itemsIn(line)]));
  const forms = lines.get(WORDS)?.map((form) => form || "_") ?? formsFor(text, lines, notes);
  lines.delete(WORDS);
  const fitting = [...lines].filter(([, items]) => items.length === forms.length);
  if (fitting.length < lines.size && forms.length > 0)
    notes.count("Kept as a comment: an analysis with another number of words than the text", "sentence");
  return {
    words: forms.map((form, at) =>
      wordWith(
        form,
        fitting.map(([field, items]) => [field, valueOfCells([items[at]], [], form, field)]),
      ),
    ),
    unfitting: [...lines.keys()].filter((field) => lines.get(field)!.length !== forms.length),
  };
}

/** Empty if no word has a value. */
export function wordLine(words: readonly Word[], field: string, separator = " "): string {
  const values = words.map((word) =>
    field === AUTOMATIC_FIELD ? automaticMark(word.automatic) : field === WORDS ? word.form : filledValue(word, field),
  );
  if (values.every((value) => value === undefined)) return "";
  return values
    .map((value, at) => value ?? placeholder(words[at].form, field, false))
    .map((item) => item.trim() || "_")
    .map((item) => (separator === " " || words.length === 1 ? item.replace(/\s/g, NO_BREAK_SPACE) : item))
    .join(separator);
}
