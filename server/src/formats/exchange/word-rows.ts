/** Reads a table that has a row for each word. */
import type { Sentence } from "../../corpus/sentence.ts";
import { translationIn } from "../../corpus/translations.ts";
import { valueOfCells } from "../interlinear/cells.ts";
import { wordWith } from "../interlinear/read.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";
import type { Row } from "../table.ts";
import type { Context } from "./converter.ts";
import { FORM_COLUMN } from "./headings.ts";
import { commentsFrom, oneLine } from "./sentences.ts";

/** Whether a column counts the words of each sentence from 1. */
function countsWords(rows: readonly Row[], column: number): boolean {
  const numbers = rows.map(({ cells }) => Number(cells[column]));
  const startsAgain = numbers.some((number, at) => number === 1 && numbers[at - 1] > 1);
  return startsAgain && numbers.every((number, at) => number === 1 || number === numbers[at - 1] + 1);
}

/** A sentence starts where its number, text or translation changes. With no such column, it starts after an empty row. */
function grouped(rows: readonly Row[], telling: number, numbering: number): Row[][] {
  const groups: Row[][] = [];
  const startsSentence = ({ cells, line }: Row, at: number): boolean => {
    if (telling >= 0) return Boolean(cells[telling]) && cells[telling] !== groups.at(-1)![0].cells[telling];
    return numbering >= 0 ? Number(cells[numbering]) === 1 : line > rows[at - 1].line + 1;
  };
  rows.forEach((row, at) => (at === 0 || startsSentence(row, at) ? groups.push([row]) : groups.at(-1)!.push(row)));
  return groups;
}

export function readWordRows(given: readonly string[], body: readonly Row[], { notes }: Context): Sentence[] {
  const formColumn = given.indexOf(FORM_COLUMN);
  const rows = body.filter(({ cells }) => cells[formColumn] || notes.count("Left out: rows with no word", "row"));
  const numbering = given.findIndex((key, at) => !WORD_FIELDS.includes(key) && countsWords(rows, at));
  // A column headed "Sentence" often holds only the sentence's number.
  const isNumber = (column: number): boolean =>
    rows.every(({ cells }) => /^(\D{0,12}[\d.]+)?$/.test(cells[column] ?? ""));
  const keys = given.map((key, at) => (at === numbering ? "" : key === "text" && isNumber(at) ? "sent_id" : key));
  const telling = ["sent_id", "text"].map((key) => keys.indexOf(key)).find((column) => column >= 0);
  const translation = numbering >= 0 ? -1 : keys.findIndex((key) => translationIn({ key, value: "?" }));
  const groups = grouped(rows, telling ?? translation, numbering);
  const valuesIn = (group: readonly Row[], column: number): string[] => [
    ...new Set(group.flatMap(({ cells }) => cells[column] || [])),
  ];
  const columns = [...keys.keys()].filter((at) => at !== formColumn && at !== numbering);
  const ofWords = columns.filter(
    (at) => WORD_FIELDS.includes(keys[at]) || groups.some((group) => valuesIn(group, at).length > 1),
  );
  const ofSentences = columns.filter((at) => !ofWords.includes(at));
  return groups.map((group) => ({
    words: group.map(({ cells }) => {
      const form = oneLine(cells[formColumn]);
      const tier = (at: number): [string, string | undefined] => [
        keys[at].replaceAll(" ", "_"),
        valueOfCells([oneLine(cells[at] ?? "")], [], form, keys[at]),
      ];
      return wordWith(form, ofWords.map(tier));
    }),
    comments: commentsFrom(ofSentences.map((at) => [keys[at], oneLine(valuesIn(group, at)[0] ?? "")])),
  }));
}
