import { MISC_KEYS } from "../../corpus/fields.ts";
import { hasRightToLeft } from "../../corpus/spelling.ts";
import { lineRange, type Layout, type Range, type Source } from "../format.ts";
import type { Columns } from "./columns.ts";
import { fieldOfItem } from "./misc.ts";
import { sourceLines } from "./rows.ts";

export function layoutOf(source: Source, columns: Columns): Layout {
  const { lines, sentence } = source;
  const { rows, comments } = sourceLines(source);
  const lineOf = (word: number): number => rows.get(String(word + 1))!.line;

  function cell(line: number, field: string): Range | undefined {
    const column = columns.indexOf(field);
    if (column < 0) return undefined;
    const cells = lines[line].split("\t", column + 1);
    const end = cells.join("\t").length;
    return lineRange(line, end - cells[column].length, end);
  }

  function miscItem(line: number, field: string): Range | undefined {
    const misc = cell(line, "misc");
    if (!misc || !(field in MISC_KEYS)) return undefined;
    let start = misc.start.character;
    for (const item of lines[line].slice(start, misc.end.character).split("|")) {
      if (fieldOfItem(item) === field) return lineRange(line, start + MISC_KEYS[field].length + 1, start + item.length);
      start += item.length + 1;
    }
    return undefined;
  }

  const form = (word: number): Range => cell(lineOf(word), "form") ?? lineRange(lineOf(word), 0, 0);
  return {
    form,
    value: (word, field) => cell(lineOf(word), field) ?? miscItem(lineOf(word), field),
    hintAt(word, field) {
      // MISC is usually off the screen, so its suggestions go after the tags. A split goes in the word, if it can.
      const isInWord = field === "mseg" && !hasRightToLeft(sentence.words[word].form);
      return (cell(lineOf(word), field) ?? (isInWord ? undefined : cell(lineOf(word), "xpos")) ?? form(word)).end;
    },
    comment(key) {
      const comment = sentence.comments.find((candidate) => candidate.key === key);
      const line = comment && comments.get(comment);
      if (line === undefined || comment?.value === undefined) return undefined;
      const end = lines[line].trimEnd().length;
      return lineRange(line, end - comment.value.length, end);
    },
    at({ line, character }) {
      const row = [...rows.values()].find((candidate) => candidate.line === line);
      if (row?.index === undefined) return undefined;
      const cells = lines[line].slice(0, character).split("\t");
      const column = columns[cells.length - 1];
      if (!row.isWord || column === "id" || column === "form") return { word: row.index };
      return {
        word: row.index,
        field: column === "misc" ? fieldOfItem(cells[cells.length - 1].split("|").pop()!) : column,
      };
    },
  };
}
