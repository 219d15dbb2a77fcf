import type { Comment, Sentence, Word } from "../../corpus/sentence.ts";
import type { Source } from "../format.ts";
import { isBlank } from "./read.ts";

/** A line with columns. */
export interface Row {
  readonly id: string;
  readonly word: Word;
  /** The word's position; for a multiword token that of its first word, and none for an empty node. */
  readonly index?: number;
  readonly isWord: boolean;
}

/** A sentence's words, multiword tokens and empty nodes, in the order of the file. */
export function rowsOf({ words, multiwords = [], emptyNodes = [] }: Sentence): Row[] {
  const rows: Row[] = [];
  for (let index = 0; index <= words.length; index++) {
    let count = 0;
    for (const { after, node } of emptyNodes)
      if (after === index) rows.push({ id: `${index}.${++count}`, word: node, isWord: false });
    for (const { first, last, token } of multiwords) {
      if (first === index) rows.push({ id: `${first + 1}-${last + 1}`, word: token, index, isWord: false });
    }
    if (index < words.length) rows.push({ id: String(index + 1), word: words[index], index, isWord: true });
  }
  return rows;
}

export interface SourceLines {
  readonly firstLine: number;
  /** The line after the last row. */
  readonly endLine: number;
  readonly comments: ReadonlyMap<Comment, number>;
  readonly rows: ReadonlyMap<string, Row & { readonly line: number }>;
}

const found = new WeakMap<readonly string[], SourceLines>();

/** The line on which each comment and row of a sentence was read. */
export function sourceLines({ lines, sentence }: Source): SourceLines {
  const known = found.get(lines);
  if (known) return known;
  const firstLine = lines.findIndex((line) => !isBlank(line));
  const comments = new Map(sentence.comments.map((comment, at) => [comment, firstLine + at]));
  const firstRow = firstLine + sentence.comments.length;
  const rows = new Map(rowsOf(sentence).map((row, at) => [row.id, { ...row, line: firstRow + at }]));
  const result = { firstLine, endLine: firstRow + rows.size, comments, rows };
  found.set(lines, result);
  return result;
}
