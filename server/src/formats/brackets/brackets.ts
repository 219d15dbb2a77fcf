/** Penn-style bracketed trees, each on one line or indented over several. */
import { DRAFT, TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import type { Dialect, Format, Layout, Position, Range, Source } from "../format.ts";
import { Fault, positionOf, problemOf, readLeaves, sentenceOf, type Token } from "./read.ts";
import { rewrite, treeLine } from "./write.ts";

const FIELDS = [TAG, TREE, DRAFT];
const STARTS_TREE = /^\(|^\s+\((ROOT|TOP)\b|^ \(\s*\(/;

function layoutOf({ lines }: Source): Layout {
  const leaves = readLeaves(lines);
  const rangeOf = ({ at, text }: Token): Range => ({
    start: positionOf(lines, at),
    end: positionOf(lines, at + text.length),
  });
  const offsetOf = ({ line, character }: Position): number =>
    lines.slice(0, line).reduce((offset, { length }) => offset + length + 1, character);
  return {
    form: (word) => rangeOf(leaves[word].form),
    value: (word, field) => (field === TAG && leaves[word].tag ? rangeOf(leaves[word].tag) : undefined),
    hintAt: (word) => rangeOf(leaves[word].form).end,
    comment: () => undefined,
    at(position) {
      const offset = offsetOf(position);
      const word = leaves.findIndex(({ to }) => offset <= to);
      if (word < 0) return undefined;
      const { tag } = leaves[word];
      return tag && tag.at <= offset && offset <= tag.at + tag.text.length ? { word, field: TAG } : { word };
    },
  };
}

const dialect: Dialect = {
  id: "brackets",
  firstLayers: [TAG, TREE],
  holds: (field) => FIELDS.includes(field),
  startsBlock: (line, previousLine) =>
    STARTS_TREE.test(line) || (/^[^\s)]/.test(line) && /(^|\))$/.test(previousLine.trimEnd())),
  read(lines) {
    try {
      const leaves = readLeaves(lines);
      return { sentence: leaves.length > 0 ? sentenceOf(leaves) : undefined, problems: [] };
    } catch (error) {
      if (error instanceof Fault) return { problems: [problemOf(lines, error)] };
      throw error;
    }
  },
  write: (sentences, source) => (source ? rewrite(sentences, source) : sentences.map(treeLine)),
  layout: layoutOf,
};

export const brackets: Format = {
  name: "brackets",
  languageId: "brackets",
  extensions: [".ptb", ".mrg"],
  recognises: (head) => /^\s*\(\s*(ROOT|TOP|S)?\s*\([A-Z]\S*\s+\(/.test(head),
  open: () => dialect,
};
