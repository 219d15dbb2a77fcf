import { firstReached } from "../../corpus/sorted.ts";
import { withoutSpaces, type Token, type Tokenizer } from "../../corpus/tokenize.ts";
import type { Position } from "../format.ts";
import { eachLine } from "../lines.ts";
import { contextAfter, contextBefore, type Anchor } from "./notes.ts";
import { isFilled, splitSentences, trimmed, type Span, type TextLayout } from "./split.ts";

export function spanOf({ start, form }: Token): Span {
  return { start, end: start + form.length };
}

export function overlap(a: Span, b: Span): number {
  return Math.max(Math.min(a.end, b.end) - Math.max(a.start, b.start), 0);
}

/** One state of a plain text, with its lines and the sentences that its punctuation and layout give. */
export class SourceText {
  readonly layout: TextLayout;
  readonly sentences: readonly Span[];
  readonly paragraphs: readonly Span[];
  readonly lines: Span[] = [];
  private copies: Map<string, Span[]> | undefined;

  constructor(
    readonly text: string,
    readonly tokenize: Tokenizer,
    layout?: TextLayout,
  ) {
    ({ layout: this.layout, sentences: this.sentences, paragraphs: this.paragraphs } = splitSentences(text, layout));
    eachLine(text, (start, end) => this.lines.push({ start, end }));
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** Whether more text follows without a space. */
  runsOn({ end }: Span): boolean {
    return isFilled(trimmed(this.text, end, Math.min(end + 1, this.text.length)));
  }

  positionAt(offset: number): Position {
    const line = firstReached(this.lines, ({ start }) => start > offset) - 1;
    return { line, character: offset - this.lines[line].start };
  }

  offsetAt({ line, character }: Position): number {
    const span = this.lines.at(line);
    return span ? Math.min(span.start + character, span.end) : this.text.length;
  }

  /** The sentences that share a character with this stretch. */
  sentencesIn({ start, end }: Span): Span[] {
    const { sentences } = this;
    return sentences.slice(
      firstReached(sentences, (sentence) => sentence.end > start),
      firstReached(sentences, (sentence) => sentence.start >= end),
    );
  }

  /** The stretch, widened to whole sentences. */
  widened(span: Span): Span {
    const touched = [span, ...this.sentencesIn(span)];
    return {
      start: Math.min(span.start, touched.at(1)?.start ?? Infinity),
      end: Math.max(span.end, touched.at(-1)!.end),
    };
  }

  tokensIn(span: Span): Token[] {
    return this.tokenize(this.slice(span)).map(({ form, start }) => ({ form, start: span.start + start }));
  }

  /** The sentences with these letters, however they are spaced. */
  sentencesSpelling(letters: string): readonly Span[] {
    if (!this.copies) {
      this.copies = new Map();
      for (const span of this.sentences) {
        const key = withoutSpaces(this.slice(span));
        if (!this.copies.get(key)?.push(span)) this.copies.set(key, [span]);
      }
    }
    return this.copies.get(letters) ?? [];
  }

  anchorOf(span: Span): Anchor {
    return {
      line: this.positionAt(span.start).line,
      before: contextBefore(this.text, span.start),
      after: contextAfter(this.text, span.end),
      hasTwin: this.sentencesSpelling(withoutSpaces(this.slice(span))).some((copy) => overlap(copy, span) === 0),
    };
  }
}
