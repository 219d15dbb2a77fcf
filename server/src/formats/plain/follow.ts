/** Keeps each note's tokens with their words through an edit that we see being made. */
import { spelledText, surfaceTokens } from "../../corpus/sentence.ts";
import type { Token } from "../../corpus/tokenize.ts";
import { spansAmong } from "./match.ts";
import type { Note } from "./notes.ts";
import { extentOf, withNotesFound } from "./search.ts";
import { overlap, spanOf, type SourceText } from "./source.ts";
import { isFilled, type Span } from "./split.ts";

export interface Edit {
  readonly before: SourceText;
  readonly after: SourceText;
  /** In the text before, and in the text after. */
  readonly removed: Span;
  readonly inserted: Span;
}

/** Where a token is after the edit: letters typed against it or inside it belong to it. */
function followed(token: Span, { removed, inserted }: Edit, fresh: readonly Span[]): Span | undefined {
  const shift = inserted.end - removed.end;
  if (token.end < removed.start) return token;
  if (token.start > removed.end) return { start: token.start + shift, end: token.end + shift };
  const remains = [
    { start: token.start, end: Math.min(token.end, removed.start) },
    { start: Math.max(token.start, removed.end) + shift, end: token.end + shift },
  ].filter(isFilled);
  const share = (span: Span): number => remains.reduce((total, part) => total + overlap(span, part), 0);
  const holders = fresh.filter((span) => share(span) > 0);
  if (holders.length === 0) return undefined;
  const isIntact = remains.length === 1 && remains[0].end - remains[0].start === token.end - token.start;
  const [main] = holders.toSorted((a, b) => share(b) - share(a));
  const whole = isIntact ? { start: holders[0].start, end: holders.at(-1)!.end } : main;
  // The edge away from the edit stays, since it may have been set by hand.
  return {
    start: token.start < removed.start ? Math.max(whole.start, token.start) : whole.start,
    end: token.end > removed.end ? Math.min(whole.end, token.end + shift) : whole.end,
  };
}

/** Tokens that are gone come back if they are typed again between the same neighbours. */
function withGapsFilled(note: Note, spans: (Span | undefined)[], typed: readonly Token[], source: SourceText): void {
  const words = surfaceTokens(note.sentence).map(({ token }) => token);
  for (let first = 0; first < spans.length; first++) {
    if (spans[first]) continue;
    let end = first;
    while (end < spans.length && !spans[end]) end++;
    const [from, to] = [spans[first - 1]?.end ?? 0, spans[end]?.start ?? Infinity];
    const between = typed.filter((token) => token.start >= from && spanOf(token).end <= to);
    const gone = words.slice(first, end);
    const text = spelledText({ words: gone, comments: [] });
    const forms = gone.map(({ form }) => form);
    spans.splice(first, gone.length, ...spansAmong(forms, text, between, source.tokenize));
    first = end;
  }
}

/** `freeFrom` is where the note before this one ends in the new text. */
function followedNote(note: Note, edit: Edit, freeFrom: number): Note {
  const { before, after, removed, inserted } = edit;
  const { origin, spans: old } = note.place!;
  const extent = extentOf(note.place!);
  const isCovered = removed.start <= extent.start && extent.end <= removed.end;
  const beside = isCovered
    ? []
    : [inserted.start, inserted.end].flatMap((at) => after.sentencesIn({ start: at - 1, end: at + 1 }));
  const fresh = [...new Set(beside)].flatMap((sentence) => after.tokensIn(sentence).map(spanOf));
  let reached = freeFrom;
  const spans = old.map((relative) => {
    const token = relative && { start: origin + relative.start, end: origin + relative.end };
    const span = token && followed(token, edit, fresh);
    // Of two words that have run together, the first keeps its decisions.
    if (!span || span.start < reached) return undefined;
    reached = span.end;
    return span;
  });
  if (!spans.some(Boolean)) return { ...note, place: undefined, anchor: { ...before.anchorOf(extent), isGone: true } };
  const near = after.widened(extentOf({ origin: 0, spans }));
  const typed = after.tokensIn(near).filter((token) => token.start >= freeFrom && overlap(spanOf(token), inserted) > 0);
  withGapsFilled(note, spans, typed, after);
  return { ...note, place: { origin: 0, spans } };
}

/** The notes that have a place must be in the order of the text. */
export function withNotesFollowing(notes: readonly Note[], edit: Edit): readonly Note[] {
  const { before, after, removed, inserted } = edit;
  const shift = inserted.end - removed.end;
  // A deleted first or last word may be typed again a space away from the rest.
  const reach = before.widened({ start: removed.start - 2, end: removed.end + 2 });
  let reached = 0;
  const followedNotes = notes.map((note) => {
    if (!note.place) return note;
    const { start, end } = extentOf(note.place);
    if (start > reach.end) return { ...note, place: { ...note.place, origin: note.place.origin + shift } };
    const moved = end < reach.start ? note : followedNote(note, edit, reached);
    if (moved.place) reached = extentOf(moved.place).end;
    return moved;
  });
  return withNotesFound(followedNotes, after, inserted);
}
