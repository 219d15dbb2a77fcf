/** Interlinear glossed text: `.igt` files, and Toolbox texts. */
import type { Dialect, Format } from "../format.ts";
import { markerOf } from "./entries.ts";
import { layoutOf } from "./layout.ts";
import { readBlock } from "./read.ts";
import { AUTOMATIC_FIELD, keyFor, styleOf, WORD_FIELDS, type Style } from "./style.ts";
import { alignBlock, writeBlock } from "./write.ts";

function startsBlock(line: string, previousLine: string, style: Style): boolean {
  const keyOf = (text: string): string => keyFor(markerOf(text) ?? "", style);
  const key = keyOf(line);
  if (style.hasRecords) return key === "sent_id" || key === "newdoc id";
  if (previousLine.trim() === "") return line.trim() !== "" && key !== "translation" && !WORD_FIELDS.includes(key);
  return (key === "form" || key === "sent_id") && keyOf(previousLine) === "translation";
}

export function interlinearDialect(style: Style): Dialect {
  return {
    id: JSON.stringify(style),
    firstLayers: ["mseg", "mgloss"],
    holds: (field) => field !== AUTOMATIC_FIELD && WORD_FIELDS.includes(field),
    startsBlock: (line, previousLine) => startsBlock(line, previousLine, style),
    read: (lines) => readBlock(lines, style),
    write: (sentences, source) => writeBlock(sentences, source, style),
    layout: (source) => layoutOf(source, style),
    tidy: (lines) => alignBlock(lines, style),
  };
}

export const interlinear: Format = {
  name: "interlinear",
  languageId: "interlinear",
  extensions: [".igt"],
  recognises: (head) => /^\uFEFF?\\(tx?[ \t]|_sh )/m.test(head) && !/^\\lx /m.test(head),
  open: (head, { markers }) => interlinearDialect(styleOf(head, markers)),
};
