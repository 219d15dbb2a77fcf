import { InputError } from "../corpus/problem.ts";
import type { Sentence } from "../corpus/sentence.ts";
import { Block, passageIndexAt } from "./block.ts";
import type { Dialect, Format, FormatOptions, TextEdit } from "./format.ts";
import { HEAD_LENGTH } from "./formats.ts";
import { applyEdits, eachLine, lineEndOf } from "./lines.ts";

/** The blocks that a change took away and put in their place. */
export interface Replacement<Part = Block> {
  readonly removed: readonly Part[];
  readonly added: readonly Part[];
}

/** A file's text as a list of blocks. An edit splits and reads again only the blocks that it touches. */
export class Document {
  blocks: readonly Block[] = [];
  dialect: Dialect;

  constructor(
    readonly format: Format,
    text: string,
    private readonly options: FormatOptions = {},
    /** For a text that is only a part of a file. */
    private readonly start?: { readonly line: number; readonly dialect: Dialect },
  ) {
    this.dialect = start?.dialect ?? format.open(text.slice(0, HEAD_LENGTH), options);
    this.replaceBlocks(0, 0, text);
  }

  get passages(): readonly Block[] {
    return this.blocks;
  }

  get text(): string {
    return this.blocks.map((block) => block.text).join("");
  }

  setText(text: string): Replacement {
    const dialect = this.format.open(text.slice(0, HEAD_LENGTH), this.options);
    if (dialect.id === this.dialect.id) return this.replaceBlocks(0, this.blocks.length, text);
    const removed = this.blocks;
    this.dialect = dialect;
    this.blocks = [];
    return { removed, added: this.replaceBlocks(0, 0, text).added };
  }

  change(edit: TextEdit): Replacement {
    // An edit can join a block to the one before it or after it.
    const first = Math.max(passageIndexAt(this.blocks, edit.range.start.line) - 1, 0);
    const end = Math.min(passageIndexAt(this.blocks, edit.range.end.line) + 2, this.blocks.length);
    const touched = this.blocks.slice(first, end);
    const text = applyEdits(touched.map((block) => block.text).join(""), [edit], touched[0].line);
    const before = this.blocks;
    const replacement = this.replaceBlocks(first, end, text);
    if (this.format.open(this.head(), this.options).id === this.dialect.id) return replacement;
    return { removed: before, added: this.setText(this.text).added };
  }

  /** Adds lines at the end, as a file is read. */
  append(text: string): void {
    this.replaceBlocks(this.blocks.length - 1, this.blocks.length, this.blocks.at(-1)!.text + text);
  }

  /**
   * Moves the end into a document of its own, which goes on from there: the last block, which may be unfinished, and
   * the sentence before it with any titles. So each part has a sentence, and ends with one.
   */
  splitOffEnd(): Document | undefined {
    const { blocks } = this;
    const sentenceBefore = (end: number): number =>
      blocks.findLastIndex((block, at) => at < end && (block.sentence !== undefined || block.problems.length > 0));
    const cut = sentenceBefore(sentenceBefore(blocks.length - 1)) + 1;
    if (cut === 0) return undefined;
    this.blocks = blocks.slice(0, cut);
    const text = blocks.slice(cut).map((block) => block.text);
    return new Document(this.format, text.join(""), this.options, { line: blocks[cut].line, dialect: this.dialect });
  }

  /** Another text, read as this one is. */
  alike(text: string): Document {
    return new Document(this.format, text, this.options, { line: this.blocks[0].line, dialect: this.dialect });
  }

  editsFor(block: Block, sentences: readonly Sentence[]): TextEdit[] {
    return block.editsFor(sentences, lineEndOf(block.text) ?? lineEndOf(this.blocks[0].text) ?? "\n");
  }

  /** The whole text, with each sentence replaced by what `change` makes of it. Broken sentences stay as they are. */
  rewritten(change: (sentence: Sentence, block: Block) => readonly Sentence[]): string {
    const rewrite = (block: Block): string => {
      const changed = block.sentence && change(block.sentence, block);
      if (!changed || (changed.length === 1 && changed[0] === block.sentence)) return block.text;
      return applyEdits(block.text, this.editsFor(block, changed), block.line);
    };
    return this.blocks.map(rewrite).join("");
  }

  /** The first error that keeps a sentence from being read. */
  firstFault(file: string): InputError | undefined {
    for (const block of this.blocks) {
      const fault = block.sentence ? undefined : block.problems.find(({ severity }) => severity === "error");
      if (fault) return new InputError(fault.message, file, fault.line + 1);
    }
    return undefined;
  }

  /** All the sentences, for jobs that must not skip one: a broken line is an error. */
  sentencesOrFail(file: string): Sentence[] {
    const fault = this.firstFault(file);
    if (fault) throw fault;
    return this.blocks.flatMap((block) => block.sentence ?? []);
  }

  private head(): string {
    let head = "";
    for (let at = 0; at < this.blocks.length && head.length < HEAD_LENGTH; at++) head += this.blocks[at].text;
    return head.slice(0, HEAD_LENGTH);
  }

  private replaceBlocks(first: number, end: number, text: string): Replacement {
    // Blocks whose text is unchanged are kept, with all that was worked out for them.
    const unused = new Map<string, Block[]>();
    for (const block of this.blocks.slice(first, end).reverse()) {
      if (!unused.get(block.text)?.push(block)) unused.set(block.text, [block]);
    }
    const added: Block[] = [];
    const blocks = splitBlocks(text, this.dialect).map(([blockText, lineCount]) => {
      const kept = unused.size > 0 ? unused.get(blockText)?.pop() : undefined;
      return kept ?? added[added.push(new Block(blockText, lineCount, this.dialect)) - 1];
    });
    const all = this.blocks.slice(0, first).concat(blocks, this.blocks.slice(end));
    for (let at = first; at < all.length; at++)
      all[at].line = at === 0 ? (this.start?.line ?? 0) : all[at - 1].line + all[at - 1].lineCount;
    this.blocks = all;
    return { removed: [...unused.values()].flat().sort((a, b) => a.line - b.line), added };
  }
}

function splitBlocks(text: string, dialect: Dialect): [text: string, lineCount: number][] {
  const blocks: [string, number][] = [];
  let [blockStart, lineCount, previousLine] = [0, 0, ""];
  eachLine(text, (start, end) => {
    if (start === text.length) return;
    const line = text.slice(start, end);
    if (start > 0 && dialect.startsBlock(line, previousLine)) {
      blocks.push([text.slice(blockStart, start), lineCount]);
      [blockStart, lineCount] = [start, 0];
    }
    lineCount++;
    previousLine = line;
  });
  blocks.push([text.slice(blockStart), lineCount]);
  return blocks;
}

/** A new file's text. */
export function writeSentences(sentences: readonly Sentence[], dialect: Dialect): string {
  return sentences.map((sentence) => `${dialect.write([sentence]).join("\n")}\n`).join("");
}
