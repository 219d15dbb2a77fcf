/** Finds notes in a text that changed out of our sight: outside the editor, or by a paste. */
import { spelledText, surfaceTokens } from "../../corpus/sentence.ts";
import { firstReached } from "../../corpus/sorted.ts";
import { withoutSpaces } from "../../corpus/tokenize.ts";
import { spansAmong, spansSpelling } from "./match.ts";
import { contextAfter, contextBefore, type Anchor, type Note, type Place } from "./notes.ts";
import { spanOf, type SourceText } from "./source.ts";
import { isFilled, trimmed, type Span } from "./split.ts";

/** The share of a changed sentence that must remain, with a neighbour unchanged and without. */
const LEAST_SHARE_IN_CONTEXT = 0.5;
const LEAST_SHARE = 0.75;
/** How many sentences away from its expected line a changed sentence is looked for. */
const REACH = 2;
/** A shorter text may turn up inside another sentence by chance. */
const LEAST_TELLING_LETTERS = 30;
const MOST_OCCURRENCES = 200;
const INSIDE_WORD = /^[\p{Ll}\p{Lu}\p{Nd}][\p{Ll}\p{Lu}\p{M}\p{Nd}]/u;

export function formsOf({ sentence }: Pick<Note, "sentence">): string[] {
  return surfaceTokens(sentence).map(({ token }) => token.form);
}

export function extentOf({ origin, spans }: Place): Span {
  return { start: origin + spans.find(Boolean)!.start, end: origin + spans.findLast(Boolean)!.end };
}

interface Candidate {
  readonly spans: readonly (Span | undefined)[];
  /** Higher is better. */
  readonly score: number;
}

class Search {
  /** Marks the characters that are out of bounds, or belong to a note. */
  private readonly taken: Uint8Array;
  /** The window's text without spaces, and the offset of each of its characters. */
  private squeezed: { readonly letters: string; readonly offsets: number[] } | undefined;
  private readonly occurrences = new Map<string, Span[]>();
  private neighbours: Map<string, number[]> | undefined;

  constructor(
    private readonly source: SourceText,
    private readonly window: Span,
    private readonly isPasted: boolean,
  ) {
    this.taken = new Uint8Array(source.text.length).fill(1).fill(0, window.start, window.end);
  }

  take({ start, end }: Span): void {
    this.taken.fill(1, start, end);
  }

  /** `leastAgreement` is how many of its two neighbours must be as they were. */
  unchanged(note: Note, line: number, leastAgreement: number): Candidate[] {
    const { source } = this;
    const [forms, anchor] = [formsOf(note), note.anchor!];
    const letters = withoutSpaces(forms.join(""));
    const whole = source.sentencesSpelling(letters);
    const isEnough = whole.length > 0 && !note.isFixed && leastAgreement > 0;
    return (isEnough ? whole : [...whole, ...this.occurrencesOf(letters)]).flatMap((span) => {
      if (this.taken.subarray(span.start, span.end).includes(1)) return [];
      const [agreement, distance] = [this.agreement(anchor, span), this.distance(span, line)];
      const isTelling = !anchor.hasTwin && (whole.includes(span) || letters.length >= LEAST_TELLING_LETTERS);
      if (agreement < leastAgreement || (agreement === 0 && !isTelling && distance > 0)) return [];
      const isLong = letters.length >= LEAST_TELLING_LETTERS;
      if (anchor.isGone && !this.isPasted && agreement < 2 && !(isTelling && isLong)) return [];
      if (agreement === 0 && this.isOldNeighbour(anchor, span)) return [];
      return { spans: spansSpelling(forms, source.text, span.start), score: agreement + 1 / (2 + distance) };
    });
  }

  changed(note: Note, line: number): Candidate[] {
    const { source } = this;
    const [forms, anchor, text] = [formsOf(note), note.anchor!, spelledText(note.sentence)];
    if (anchor.isGone && !this.isPasted) return [];
    const expected = firstReached(source.sentences, ({ end }) => source.positionAt(end).line >= line);
    const last = firstReached(source.sentences, ({ start }) => source.positionAt(start).line > line);
    const near = Array.from({ length: last - expected + 2 * REACH }, (_, at) => expected - REACH + at);
    const candidates: Candidate[] = [];
    for (const index of new Set([...this.besideContext(anchor), expected, ...near])) {
      const span = this.freeStretch(index, text.length);
      if (!span || this.isOldNeighbour(anchor, span)) continue;
      const [agreement, distance] = [this.agreement(anchor, span), this.distance(span, line)];
      if (anchor.hasTwin && agreement === 0 && distance > 0) continue;
      const tokens = source.tokensIn(span).filter((token) => !this.cutsWord(spanOf(token)));
      const spans = spansAmong(forms, text, tokens, source.tokenize);
      const share = forms.filter((_, at) => spans[at]).join("").length / forms.join("").length;
      if (share < (agreement > 0 ? LEAST_SHARE_IN_CONTEXT : LEAST_SHARE)) continue;
      candidates.push({ spans, score: share + agreement / 2 + 1 / (20 + distance) });
      if (share >= LEAST_SHARE && distance === 0 && last - expected === 1) break;
    }
    return candidates;
  }

  private agreement({ before, after }: Anchor, { start, end }: Span): number {
    const { text } = this.source;
    return Number(contextBefore(text, start) === before) + Number(contextAfter(text, end) === after);
  }

  /** When a sentence is deleted, the one next to it takes its line, and may well look like it. */
  private isOldNeighbour(anchor: Anchor, span: Span): boolean {
    const { text } = this.source;
    const movedUp = contextAfter(text, span.start) === anchor.after;
    return this.agreement(anchor, span) < 2 && (movedUp || contextBefore(text, span.end) === anchor.before);
  }

  private distance({ start }: Span, line: number): number {
    return Math.abs(this.source.positionAt(start).line - line);
  }

  /** What is free of a sentence, with those after it if it is much shorter than `length`. */
  private freeStretch(index: number, length: number): Span | undefined {
    const { sentences, text } = this.source;
    if (!(index in sentences)) return undefined;
    let { start, end } = sentences[index];
    while (start < end && this.taken[start]) start++;
    if (!isFilled(trimmed(text, start, end))) return undefined;
    while (end - start < length * LEAST_SHARE_IN_CONTEXT && ++index in sentences) end = sentences[index].end;
    const blocked = this.taken.subarray(start, end).indexOf(1);
    return trimmed(text, start, blocked < 0 ? end : start + blocked);
  }

  private besideContext({ before, after }: Anchor): number[] {
    if (!this.neighbours) {
      const { sentences, text } = this.source;
      const neighbours = (this.neighbours = new Map<string, number[]>());
      sentences.forEach(({ start, end }, index) => {
        if (end < this.window.start || start > this.window.end) return;
        for (const key of [`<${contextBefore(text, start)}`, `>${contextAfter(text, end)}`]) {
          if (!neighbours.get(key)?.push(index)) neighbours.set(key, [index]);
        }
      });
    }
    return [`<${before}`, `>${after}`].flatMap((key) => this.neighbours!.get(key)?.slice(0, MOST_OCCURRENCES) ?? []);
  }

  private occurrencesOf(letters: string): Span[] {
    return this.occurrences.get(letters) ?? this.occurrences.set(letters, this.scan(letters)).get(letters)!;
  }

  private scan(wanted: string): Span[] {
    const { letters, offsets } = (this.squeezed ??= this.squeeze());
    const found: Span[] = [];
    for (let at = -1; found.length < MOST_OCCURRENCES && (at = letters.indexOf(wanted, at + 1)) >= 0;) {
      found.push({ start: offsets[at], end: offsets[at + wanted.length - 1] + 1 });
    }
    return found.filter((span) => !this.cutsWord(span));
  }

  private cutsWord({ start, end }: Span): boolean {
    return [start, end].some((at) => at > 0 && INSIDE_WORD.test(this.source.text.slice(at - 1, at + 1)));
  }

  private squeeze(): { letters: string; offsets: number[] } {
    const { source, window } = this;
    const letters = withoutSpaces(source.slice(window));
    const offsets: number[] = [];
    for (let at = window.start; at < window.end; at++)
      if (source.text[at] === letters[offsets.length]) offsets.push(at);
    return { letters, offsets };
  }
}

/** Places each note that has no place and can be found, in `pasted` or else anywhere. The surest matches choose first. */
export function withNotesFound(given: readonly Note[], source: SourceText, pasted?: Span): readonly Note[] {
  const window = pasted ?? { start: 0, end: source.text.length };
  if ((pasted && !isFilled(pasted)) || !given.some(({ place, anchor }) => anchor && !place)) return given;
  const notes = [...given];
  const search = new Search(source, window, pasted !== undefined);
  for (const { place } of notes) if (place) search.take(extentOf(place));
  const rounds = [2, 1, 0].map((agreement) => (note: Note, line: number) => search.unchanged(note, line, agreement));
  for (const candidatesFor of [...rounds, (note: Note, line: number) => search.changed(note, line)]) {
    // A sentence has most likely moved by as many lines as the one before it.
    let shift = 0;
    notes.forEach((note, at) => {
      if (!note.anchor) return;
      if (!note.place) {
        const [best] = candidatesFor(note, note.anchor.line + shift).sort((a, b) => b.score - a.score);
        if (!best) return;
        notes[at] = { ...note, place: { origin: 0, spans: best.spans } };
        search.take(extentOf(notes[at].place!));
      }
      if (!given[at].place) shift = source.positionAt(extentOf(notes[at].place!).start).line - note.anchor.line;
    });
  }
  return notes.map((note) =>
    note.place || !note.anchor ? note : { ...note, anchor: { ...note.anchor, isGone: true } },
  );
}
