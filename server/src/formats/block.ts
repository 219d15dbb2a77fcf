import { LRUCache } from "lru-cache";
import type { Problem } from "../corpus/problem.ts";
import type { Sentence } from "../corpus/sentence.ts";
import { firstReached } from "../corpus/sorted.ts";
import type { Dialect, Layout, Position, Range, Reading, Source, TextEdit } from "./format.ts";
import { BYTE_ORDER_MARK, editsBetween, lineEndOf, splitLines } from "./lines.ts";

/** One sentence's place in a file. Positions and problem lines count from the start of the file. */
export interface Passage {
  readonly line: number;
  /** How many lines it touches. */
  readonly lineCount: number;
  /** Absent where the text holds no readable sentence. */
  readonly sentence: Sentence | undefined;
  readonly problems: readonly Problem[];
  /** Beside `problems`, all that is wrong with a sentence that could be read. Slower, so only on request. */
  check?(): readonly Problem[];
  /** The edits that lay it out neatly. */
  tidy?(): TextEdit[];
  /** Only for a passage with a sentence. */
  layout(): Layout;
}

export const LONGEST_BLOCK = 2_000_000;
const TOO_LONG: Problem = {
  line: 0,
  severity: "error",
  code: "sentence-too-long",
  message: `This sentence takes more than ${LONGEST_BLOCK.toLocaleString("en")} characters. Are the blank lines between sentences missing?`,
};

/** Formats keep what they work out about a block for as long as its list of lines lives. */
const recentLines = new LRUCache<Block, readonly string[]>({ max: 300, memoMethod: ({ text }) => splitLines(text) });

/** The text of one sentence and the blank lines after it, read only when it is first needed. */
export class Block implements Passage {
  line = 0;
  private reading: Reading | undefined;
  private faults: readonly Problem[] | undefined;

  constructor(
    readonly text: string,
    readonly lineCount: number,
    private readonly dialect: Dialect,
  ) {}

  get sentence(): Sentence | undefined {
    return this.read().sentence;
  }

  get problems(): readonly Problem[] {
    return this.problemsInFile(this.read().problems);
  }

  check(): readonly Problem[] {
    return this.problemsInFile((this.faults ??= (this.sentence && this.dialect.check?.(this.source())) ?? []));
  }

  tidy(): TextEdit[] {
    const lines = splitLines(this.text);
    return this.editsBetween(lines, this.dialect.tidy?.(lines) ?? lines, lineEndOf(this.text) ?? "\n");
  }

  layout(): Layout {
    const layout = this.dialect.layout(this.source());
    const inFile = (range: Range | undefined): Range | undefined => range && this.rangeInFile(range);
    return {
      form: (word) => this.rangeInFile(layout.form(word)),
      value: (word, field) => inFile(layout.value(word, field)),
      hintAt: (word, field) => this.positionInFile(layout.hintAt(word, field)),
      comment: (key) => inFile(layout.comment(key)),
      at: ({ line, character }) =>
        layout.at({ line: line - this.line, character: character - this.indentOf(line - this.line) }),
    };
  }

  /** The edits that put these sentences in place of this block's. */
  editsFor(sentences: readonly Sentence[], lineEnd: string): TextEdit[] {
    const source = this.source();
    return this.editsBetween(source.lines, this.dialect.write(sentences, source), lineEnd);
  }

  private editsBetween(from: readonly string[], to: readonly string[], lineEnd: string): TextEdit[] {
    const edits = editsBetween(from, to, lineEnd, /[\r\n]/.test(this.text.slice(-1)));
    return edits.map(({ range, newText }) => ({ range: this.rangeInFile(range), newText }));
  }

  private problemsInFile(problems: readonly Problem[]): readonly Problem[] {
    return problems.map((problem) => ({ ...problem, line: this.line + problem.line }));
  }

  private read(): Reading {
    return (this.reading ??=
      this.text.length > LONGEST_BLOCK ? { problems: [TOO_LONG] } : this.dialect.read(splitLines(this.text)));
  }

  private source(): Source {
    const { sentence } = this;
    if (!sentence) throw new Error("this block holds no sentence");
    return { lines: recentLines.memo(this), sentence };
  }

  private indentOf(line: number): number {
    return line === 0 && this.text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  }

  private positionInFile({ line, character }: Position): Position {
    return { line: this.line + line, character: character + this.indentOf(line) };
  }

  private rangeInFile({ start, end }: Range): Range {
    return { start: this.positionInFile(start), end: this.positionInFile(end) };
  }
}

/** The position of the last passage that starts on or before `line`, or 0. */
export function passageIndexAt(passages: readonly Passage[], line: number): number {
  return Math.max(firstReached(passages, (passage) => passage.line > line) - 1, 0);
}
