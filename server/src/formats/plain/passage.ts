import type { Problem } from "../../corpus/problem.ts";
import { commentOf, surfaceTokens, type Sentence } from "../../corpus/sentence.ts";
import { hasRightToLeft } from "../../corpus/spelling.ts";
import type { Passage } from "../block.ts";
import type { Layout, Position, Range } from "../format.ts";
import { spansSpelling } from "./match.ts";
import { writeNote, type Note } from "./notes.ts";
import type { SourceText } from "./source.ts";
import type { Span } from "./split.ts";

/** One sentence's stretch of the text. */
export interface Stretch extends Span {
  readonly note?: Note;
  /** What the note makes of it. */
  readonly sentence?: Sentence;
}

/** The words of a multiword token share its letters, so that the cursor can reach each. */
function wordSpans(sentence: Sentence, text: string, start: number): Span[] {
  const tokens = surfaceTokens(sentence);
  const forms = tokens.map(({ token }) => token.form);
  return spansSpelling(forms, text, start).flatMap((span, at) => {
    const { first, last } = tokens[at];
    let end = span.start;
    return sentence.words.slice(first, last + 1).map(({ form }, nth) => {
      const [start, wordsLeft] = [end, last - first - nth];
      end = wordsLeft === 0 ? span.end : Math.max(Math.min(start + form.length, span.end - wordsLeft), start);
      return { start, end };
    });
  });
}

/** A sentence of a plain text. It stays the same object while edits only move it. */
export class PlainPassage implements Passage {
  // Problems concern a plain text as a whole.
  readonly problems: readonly Problem[] = [];
  private known: Sentence | undefined;
  private written: WeakMap<SourceText, string> | undefined;

  constructor(
    public stretch: Stretch,
    /** Its text and translations. */
    readonly content: string,
    private readonly file: { readonly source: SourceText; sentenceOf(stretch: Stretch): Sentence },
  ) {}

  get sentence(): Sentence {
    return (this.known ??= this.file.sentenceOf(this.stretch));
  }

  /** The ID that it was given, if it has been read and has no decisions. */
  get undecidedId(): string | undefined {
    return this.known && !this.stretch.note ? commentOf(this.known, "sent_id") : undefined;
  }

  get line(): number {
    return this.file.source.positionAt(this.stretch.start).line;
  }

  get lineCount(): number {
    return this.file.source.positionAt(this.stretch.end).line - this.line + 1;
  }

  /** The sentence as the companion holds it. Only for a passage with a note. */
  get companionText(): string {
    const { source } = this.file;
    let text = (this.written ??= new WeakMap()).get(source);
    if (text === undefined) {
      const anchor = source.anchorOf(this.stretch);
      text = writeNote({ sentence: this.sentence, isFixed: this.stretch.note!.isFixed, anchor });
      this.written.set(source, text);
    }
    return text;
  }

  layout(): Layout {
    const { source } = this.file;
    const spans = wordSpans(this.sentence, source.text, this.stretch.start);
    const form = (word: number): Range => ({
      start: source.positionAt(spans[word].start),
      end: source.positionAt(spans[word].end),
    });
    // Hints between right-to-left words would reverse their order, so they wait for the end of the line.
    const lineEnds = new Map<number, Position | undefined>();
    const endIfRightToLeft = (word: number): Position | undefined => {
      const { line } = source.positionAt(spans[word].end);
      if (!lineEnds.has(line)) {
        const span = source.lines[line];
        lineEnds.set(line, hasRightToLeft(source.slice(span)) ? source.positionAt(span.end) : undefined);
      }
      return lineEnds.get(line);
    };
    return {
      form,
      value: () => undefined,
      comment: () => undefined,
      hintAt: (word) => endIfRightToLeft(word) ?? source.positionAt(spans[word].end),
      isHintApart: (word) => endIfRightToLeft(word) !== undefined,
      at(position) {
        const offset = source.offsetAt(position);
        const word = spans.findLastIndex(({ start, end }) => start <= offset && offset <= end);
        return word < 0 ? undefined : { word };
      },
    };
  }
}
