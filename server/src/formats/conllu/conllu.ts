/** CoNLL-U, and CoNLL-U Plus with its own columns (`.conllup`, `.cupt`). */
import { MISC_KEYS } from "../../corpus/fields.ts";
import { ENTITY_DECLARATION } from "../../corpus/mentions.ts";
import type { Dialect, Format } from "../format.ts";
import { standardValues } from "../ud/inventory.ts";
import { checkSentence } from "../ud/validate.ts";
import { unbalancedBrackets } from "./brackets.ts";
import { declaredColumns, type Columns } from "./columns.ts";
import { layoutOf } from "./layout.ts";
import { FOLDED_COLUMNS, hasPropositions, propositionsDialect } from "./propositions.ts";
import { isBlank, readBlock } from "./read.ts";
import { writeBlock } from "./write.ts";

export function conlluDialect(columns: Columns): Dialect {
  return {
    id: columns.join(" "),
    firstLayers: [columns.includes("mwe") ? "mwe" : "upos"],
    declarations: { entity: ENTITY_DECLARATION },
    holds: (field) => columns.includes(field) || (field in MISC_KEYS && columns.includes("misc")),
    startsBlock: (line, previousLine) => isBlank(previousLine) && !isBlank(line),
    read: (lines) => readBlock(lines, columns),
    write: (sentences, source) => writeBlock(sentences, source, columns),
    layout: (source) => layoutOf(source, columns),
    check: (source) => [...checkSentence(source.lines, columns), ...unbalancedBrackets(source)],
    standardValues,
  };
}

export const conllu: Format = {
  name: "conllu",
  languageId: "conllu",
  extensions: [".conllu", ".conllup", ".cupt"],
  recognises: (head) => /^\uFEFF?1(\t[^\t\r\n]*){9}$/m.test(head),
  open: (head) =>
    hasPropositions(head) ? propositionsDialect(conlluDialect(FOLDED_COLUMNS)) : conlluDialect(declaredColumns(head)),
};
