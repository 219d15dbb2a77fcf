/** Level 1: lines, columns and IDs. https://universaldependencies.org/format.html */
import type { CommentLine, Report, Row, Rows } from "./rows.ts";

const MAY_HOLD_SPACES = new Set(["form", "lemma", "misc"]);
const MAY_BE_BADLY_SPACED = /[^\S\t]|\t\t|\t$/;
const MAY_COMPOSE = /[\u0300-\uffff]/;
const WORD_ID = /^[1-9]\d*$/;
const RANGE_ID = /^[1-9]\d*-[1-9]\d*$/;
const EMPTY_ID = /^(0|[1-9]\d*)\.[1-9]\d*$/;

function checkCells(row: Row, report: Report): void {
  row.cells.forEach((cell, at) => {
    const column = report.columns[at];
    const place = [row, column] as const;
    const name = column.toUpperCase();
    const tidy = cell.trim().replace(/\s{2,}/g, " ") || "_";
    const mayHoldSpaces = MAY_HOLD_SPACES.has(column) || column === name;
    if (cell === "") report.invalid(place, "empty-column", `${name} is empty. An empty value is written _.`, "_");
    else if (!mayHoldSpaces && /\s/.test(cell)) {
      const tell = /\s/.test(tidy) && column === "xpos" ? report.unfinished : report.invalid;
      tell.call(
        report,
        place,
        "invalid-whitespace",
        `${name} cannot hold a space.`,
        /\s/.test(tidy) ? undefined : tidy,
      );
    } else if (/^\s/.test(cell)) report.invalid(place, "leading-whitespace", `${name} starts with a space.`, tidy);
    else if (/\s$/.test(cell)) report.invalid(place, "trailing-whitespace", `${name} ends with a space.`, tidy);
    else if (cell !== tidy) report.invalid(place, "repeated-whitespace", `${name} has several spaces in a row.`, tidy);
    else if (column === "form" && row.kind === "multiword" && /\s/.test(cell)) {
      report.invalid(
        place,
        "invalid-whitespace-mwt",
        "A multiword token is one written word, so it cannot hold a space.",
      );
    }
  });
}

function checkIds({ rows, words }: Rows, report: Report): void {
  let [lastWord, lastEmpty, rangeEnd, isRangeOpen] = [0, 0, 0, false];
  let isInSequence = true;
  for (const row of rows) {
    const place = [row, "id"] as const;
    if (row.kind === "word") {
      if (isInSequence && Number(row.id) !== lastWord + 1) {
        report.impossible(
          rows[0].line,
          "word-id-sequence",
          `The words of this sentence must count from 1, but word ${lastWord + 1} has the ID ${row.id}.`,
        );
        isInSequence = false;
      }
      if (Number(row.id) > words.length)
        report.impossible(place, "word-interval-out", `The sentence has only ${words.length} words.`);
      [lastWord, lastEmpty, isRangeOpen] = [lastWord + 1, 0, false];
    } else if (row.kind === "empty") {
      const wanted = `${lastWord}.${++lastEmpty}`;
      if (isRangeOpen)
        report.impossible(
          place,
          "misplaced-empty-node",
          "An empty node cannot stand between a multiword token and its first word.",
        );
      else if (row.id !== wanted)
        report.impossible(place, "misplaced-empty-node", `An empty node in this place has the ID ${wanted}.`);
    } else {
      const [first, last] = row.id.split("-").map(Number);
      if (last < first) report.impossible(place, "reversed-word-interval", "This range ends before it starts.");
      else if (first !== lastWord + 1)
        report.impossible(
          place,
          "misplaced-word-interval",
          `A multiword token goes just before its first word, ${first}.`,
        );
      else if (first <= rangeEnd)
        report.impossible(place, "overlapping-word-intervals", `Word ${first} is already in a multiword token.`);
      else if (last > words.length)
        report.impossible(place, "word-interval-out", `The sentence has only ${words.length} words.`);
      [rangeEnd, isRangeOpen] = [last, true];
    }
  }
}

function kindOf(id: string): Row["kind"] | undefined {
  if (WORD_ID.test(id)) return "word";
  return RANGE_ID.test(id) ? "multiword" : EMPTY_ID.test(id) ? "empty" : undefined;
}

/** `position` is the ID in a file that has no column for it. Gives nothing for a line that has been reported as broken. */
function readRow(text: string, line: number, position: number, report: Report): Row | undefined {
  const { columns, places } = report;
  const cells = text.split("\t");
  const id = places.id < 0 ? String(position) : cells[places.id];
  const kind = kindOf(id);
  if (!kind && places.id === 0 && !/^\d/.test(text)) {
    const fix = /^\s+[#\d]/.test(text) ? text.trimStart() : undefined;
    return void report.invalid(line, "invalid-line", "A line must start with a digit or with #.", fix);
  }
  if (cells.length !== columns.length) {
    const fix = text.trimEnd().split("\t").length === columns.length ? text.trimEnd() : undefined;
    const message = `This line has ${cells.length} columns, where ${columns.length} are wanted.`;
    return void report.invalid(line, "number-of-columns", message, fix);
  }
  if (!kind) return void report.invalid(line, "invalid-word-id", `"${id}" is not an ID such as 3, 3-4 or 3.1.`);
  const isSuspect = MAY_BE_BADLY_SPACED.test(text);
  const values = isSuspect ? cells.map((cell) => cell.trim() || "_") : cells;
  const row = {
    line,
    cells,
    kind,
    id,
    form: values[places.form] ?? "_",
    upos: values[places.upos] ?? "_",
    feats: values[places.feats] ?? "_",
    head: values[places.head] ?? "_",
    deprel: values[places.deprel] ?? "_",
    deps: values[places.deps] ?? "_",
    misc: values[places.misc] ?? "_",
  };
  if (isSuspect) checkCells(row, report);
  return row;
}

/** Reads the lines of one sentence, which start at `firstLine`. Gives nothing if they are too broken to check further. */
export function readRows(lines: readonly string[], firstLine: number, report: Report): Rows | undefined {
  const comments: CommentLine[] = [];
  const rows: Row[] = [];
  lines.forEach((text, at) => {
    const line = firstLine + at;
    const composed = report.isStrict && MAY_COMPOSE.test(text) ? text.normalize("NFC") : text;
    if (composed !== text)
      report.unfinished(line, "unicode-normalization", "This line is not in Unicode's composed form, NFC.", composed);
    if (!text.startsWith("#") || (report.places.id !== 0 && text.split("\t").length === report.columns.length)) {
      const row = readRow(text, line, rows.length + 1, report);
      if (row) rows.push(row);
    } else if (rows.length === 0) comments.push({ line, text });
    else report.invalid(line, "misplaced-comment", "A comment must come before its sentence's words.");
  });
  const isWhole = comments.length + rows.length === lines.length;
  const sentence = { comments, rows, words: rows.filter(({ kind }) => kind === "word") };
  if (sentence.words.length === 0) {
    if (!isWhole && lines.some((text) => /^\d/.test(text))) return undefined;
    report.unfinished(
      firstLine + lines.length,
      "empty-sentence",
      "No word comes before this blank line. A sentence needs at least one.",
    );
    return undefined;
  }
  const count = report.problems.length;
  if (isWhole) checkIds(sentence, report);
  return isWhole && report.problems.length === count ? sentence : undefined;
}
