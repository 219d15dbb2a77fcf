/**
 * One `word<TAB>label` a line, with a blank line between sentences. The label is the field `xpos`. A third column
 * appears only where a word has marks, such as `Auto`. With word numbers added this is CoNLL-U Plus, which does the work.
 */
import type { Problem } from "../corpus/problem.ts";
import { conlluDialect } from "./conllu/conllu.ts";
import { isBlank } from "./conllu/read.ts";
import { lineRange, type Dialect, type Format, type Layout, type Range, type Source } from "./format.ts";
import { splitLines } from "./lines.ts";

const LABEL = "xpos";
const FIELDS = [LABEL, "rejected", "checked", "note"];
const numbered = conlluDialect(["id", "form", LABEL, "misc"]);

/** `#` alone, or before a tab, is a word. */
function isComment(line: string): boolean {
  return /^# [^\t]+$/.test(line.trimEnd());
}

function isHeader(line: string): boolean {
  return /^"?(word|form|token)s?"? *\t *"?(label|tag|[ux]?pos)s?"?\s*$/i.test(line);
}

function isWord(line: string): boolean {
  return !isBlank(line) && !isComment(line) && !isHeader(line);
}

/** Spreadsheets put quotes around some cells, and double those inside. */
function cellsOf(line: string): string[] {
  const isQuoted = (cell: string): boolean =>
    /^".+"$/.test(cell) && !cell.slice(1, -1).replaceAll('""', "").includes('"');
  return line.split("\t").map((cell) => (isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell));
}

function withNumbers(lines: readonly string[]): string[] {
  let count = 0;
  return lines.map((line) => {
    if (!isWord(line)) return isHeader(line) ? `# ${line}` : line;
    const [form, label, marks] = cellsOf(line);
    return [++count, form, label?.trim() || "_", marks?.trim() || "_"].join("\t");
  });
}

function withoutNumber(line: string): string {
  if (!/^\d+\t/.test(line)) return line;
  const [, form, label, marks] = line
    .split("\t")
    .map((cell) => (cellsOf(cell)[0] === cell ? cell : `"${cell.replaceAll('"', '""')}"`));
  if (marks !== "_") return [form, label, marks].join("\t");
  return label === "_" && !form.includes(" ") ? form : `${form}\t${label}`;
}

function faultOf(line: string): string | undefined {
  const [form, , marks, ...more] = line.trimEnd().split("\t");
  if (form.trim() === "") return "This line has no word before its tab.";
  if (more.length > 0 || (marks && marks !== "_" && !marks.includes("=")))
    return "This line has too many columns: write a word, a tab and its label.";
  if (!line.includes("\t") && /\S \S|.[,;]\p{Lu}{2,}$/u.test(form.replace(/ +/g, " ")))
    return "Put a tab between a word and its label, not a space, a comma or a semicolon.";
  return undefined;
}

function layoutOf({ lines }: Source): Layout {
  const wordLines = [...lines.keys()].filter((line) => isWord(lines[line]));
  const cell = (word: number, column: number): Range | undefined => {
    const cells = lines[wordLines[word]].split("\t", column + 1);
    const end = cells.join("\t").length;
    return column < cells.length ? lineRange(wordLines[word], end - cells[column].length, end) : undefined;
  };
  return {
    form: (word) => cell(word, 0)!,
    value: (word, field) => (field === LABEL ? cell(word, 1) : undefined),
    hintAt: (word) => (cell(word, 1) ?? cell(word, 0)!).end,
    comment: () => undefined,
    at({ line, character }) {
      const word = wordLines.indexOf(line);
      if (word < 0) return undefined;
      return lines[line].slice(0, character).split("\t").length === 2 ? { word, field: LABEL } : { word };
    },
  };
}

const dialect: Dialect = {
  id: "labelled-words",
  firstLayers: [LABEL],
  holds: (field) => FIELDS.includes(field),
  startsBlock: numbered.startsBlock,
  read(lines) {
    const problems = lines.flatMap((text, line): Problem[] => {
      const message = isWord(text) ? faultOf(text) : undefined;
      return message ? [{ line, severity: "error", code: "word-and-label", message }] : [];
    });
    return problems.length > 0 ? { problems } : numbered.read(withNumbers(lines));
  },
  write(sentences, source) {
    const before = withNumbers(source?.lines ?? []);
    const typed = new Map(before.map((line, at) => [line, source!.lines[at]]));
    return numbered
      .write(sentences, source && { ...source, lines: before })
      .filter((line) => !/^\d+[-.]\d+\t/.test(line))
      .map((line) => typed.get(line) ?? withoutNumber(line));
  },
  layout: layoutOf,
};

const WORD_LINE = /^(\S{1,40}|[^\t]+\t\S*(\t\S+=.*)?)\s*$/;
const LEAST_SHARE_OF_WORD_LINES = 0.7;

export const labelledWords: Format = {
  name: "labelled",
  languageId: "labelled-words",
  // Not `.tsv`: a workspace's word lists and dictionaries would be taken for corpora.
  extensions: [".labelled"],
  recognises(head) {
    const lines = splitLines(head).filter(isWord);
    // With no label at all, short lines may as well be sentences that are written without spaces.
    return (
      head.includes("\t") &&
      lines.length > 1 &&
      lines.filter((line) => WORD_LINE.test(line)).length > LEAST_SHARE_OF_WORD_LINES * lines.length
    );
  },
  open: () => dialect,
};
