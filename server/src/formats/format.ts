/** What a file format must provide so that it can be annotated in place. */
import type { Problem } from "../corpus/problem.ts";
import type { Comment, Sentence } from "../corpus/sentence.ts";

/** Lines count from 0 and characters in UTF-16 units, as in the LSP. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

export function lineRange(line: number, start: number, end: number): Range {
  return { start: { line, character: start }, end: { line, character: end } };
}

export interface Reading {
  /** Absent when the lines hold no sentence, or one too broken to edit safely. */
  readonly sentence?: Sentence;
  readonly problems: readonly Problem[];
}

export interface Source {
  readonly lines: readonly string[];
  readonly sentence: Sentence;
}

/** Where the parts of one sentence stand. */
export interface Layout {
  form(word: number): Range;
  /** The text of a value, or of the mark that stands for an empty one, if the file has a place for it. */
  value(word: number, field: string): Range | undefined;
  /** Where a suggestion for this value is shown. */
  hintAt(word: number, field: string): Position;
  /** Whether that place is away from the word, so that a hint must name it. */
  isHintApart?(word: number): boolean;
  /** The value of the sentence's comment with this key. */
  comment(key: string): Range | undefined;
  /** The word that a position belongs to, and the field if it is in one. */
  at(position: Position): { readonly word: number; readonly field?: string } | undefined;
}

/**
 * A format as one file uses it, with that file's columns or markers. It works on blocks: the lines of one sentence
 * and the blank lines after it, without their line ends. Positions count from the block's first line.
 */
export interface Dialect {
  /** Equal for dialects that read alike. */
  readonly id: string;
  /** The layers that are annotated in a new file. */
  readonly firstLayers: readonly string[];
  /** By field: the comment that must stand at the top of a file that uses it. */
  readonly declarations?: Readonly<Record<string, Comment>>;
  holds(field: string): boolean;
  startsBlock(line: string, previousLine: string): boolean;
  read(lines: readonly string[]): Reading;
  /** The lines for these sentences. When they replace `source`, all that did not change keeps its bytes. */
  write(sentences: readonly Sentence[], source?: Source): string[];
  layout(source: Source): Layout;
  /** What is wrong with a sentence that could be read. Work in progress is no fault. */
  check?(source: Source): Problem[];
  /** The values that the format's standard allows in a field, for completion. `typed` is the value so far. */
  standardValues?(field: string, typed: string): readonly string[];
  /** The same block, laid out neatly. */
  tidy?(lines: readonly string[]): string[];
}

export interface FormatOptions {
  /** The interlinear marker for a field, where a project does not use the usual one. */
  readonly markers?: Readonly<Record<string, string>>;
}

export interface Format {
  readonly name: string;
  readonly languageId: string;
  readonly extensions: readonly string[];
  /** For files whose name does not tell: whether a text that starts like this is in this format. */
  recognises?(head: string): boolean;
  /** `head` is the start of the file. */
  open(head: string, options: FormatOptions): Dialect;
}
