/** Shares a text out among its notes and its undecided sentences, and turns decisions into notes. */
import type { Renumber } from "../../corpus/edits/references.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { withoutSpaces } from "../../corpus/tokenize.ts";
import { spansSpelling } from "./match.ts";
import type { Note, Place } from "./notes.ts";
import type { Stretch } from "./passage.ts";
import { piecesOf, type Piece } from "./pieces.ts";
import { extentOf, formsOf } from "./search.ts";
import type { SourceText } from "./source.ts";
import { isFilled, trimmed, type Span } from "./split.ts";

/** A note's pieces, counted from its origin, and the text that they were made from. */
const knownPieces = new WeakMap<Place["spans"], { readonly key: string; readonly pieces: readonly Piece[] }>();

/** A decision leaves the text and the other notes as they are, so their stretches are known. */
const knownStretches = new WeakMap<
  Note,
  { readonly region: Span; readonly sentences: readonly Span[]; readonly stretches: Stretch[] }
>();

function stretchesOfNote(note: Note, region: Span, source: SourceText, renumber: Renumber): Stretch[] {
  const known = knownStretches.get(note);
  if (known?.sentences === source.sentences && known.region.start === region.start && known.region.end === region.end)
    return known.stretches;
  const { origin, spans } = note.place!;
  const breaks = note.isFixed ? 0 : source.sentencesIn(region).length;
  const key = `${region.start - origin} ${breaks} ${source.text.slice(region.start, region.end + 1)}`;
  const moved = (pieces: readonly Piece[], by: number): Piece[] =>
    pieces.map(({ start, end, sentence }) => ({ start: start + by, end: end + by, sentence }));
  if (knownPieces.get(spans)?.key !== key) {
    knownPieces.set(spans, { key, pieces: moved(piecesOf(note, region, source, renumber), -origin) });
  }
  const stretches = moved(knownPieces.get(spans)!.pieces, origin).map(({ start, end, sentence }) => ({
    start,
    end,
    sentence,
    note,
  }));
  knownStretches.set(note, { region, sentences: source.sentences, stretches });
  return stretches;
}

/** `notes` all have a place, and are in order. Words typed into a noted sentence join it. */
export function stretchesOf(notes: readonly Note[], source: SourceText, renumber: Renumber): Stretch[] {
  const stretches: Stretch[] = [];
  let reached = 0;
  const addUndecided = (end: number): void => {
    for (const span of source.sentencesIn({ start: reached, end })) {
      const isWhole = span.start >= reached && span.end <= end;
      const rest = isWhole ? span : trimmed(source.text, Math.max(span.start, reached), Math.min(span.end, end));
      if (isFilled(rest)) stretches.push(rest);
    }
  };
  notes.forEach((note, at) => {
    const extent = extentOf(note.place!);
    const { start, end } = note.isFixed ? extent : source.widened(extent);
    const next = at + 1 < notes.length ? extentOf(notes[at + 1].place!).start : Infinity;
    const region = { start: Math.max(start, reached), end: Math.min(end, next) };
    addUndecided(region.start);
    stretches.push(...stretchesOfNote(note, region, source, renumber));
    reached = region.end;
  });
  addUndecided(source.text.length);
  return stretches;
}

/** A note for a sentence that spells the text from `start`. */
export function noteAt(sentence: Sentence, start: number, source: SourceText): Note {
  const forms = formsOf({ sentence });
  const place = { origin: 0, spans: spansSpelling(forms, source.text, start) };
  const extent = extentOf(place);
  const [natural] = source.sentencesIn(extent);
  return { sentence, place, isFixed: natural.start !== extent.start || natural.end !== extent.end };
}

/** Fails unless the sentences that replace these stretches spell the same text. */
export function notesFor(changes: readonly (readonly [Stretch, readonly Sentence[]])[], source: SourceText): Note[] {
  const refusal = new InputError("Glossator never changes a plain text. Type this change into the text itself.");
  const spelled = changes.flatMap(([, sentences]) => sentences.flatMap((sentence) => formsOf({ sentence })));
  const written = changes.map(([stretch]) => source.slice(stretch));
  if (withoutSpaces(spelled.join("")) !== withoutSpaces(written.join(""))) throw refusal;
  return changes.flatMap(([{ start }, sentences]) =>
    sentences.map((sentence) => {
      const note = noteAt(sentence, start, source);
      const hasSpace = (text: string): boolean => text !== withoutSpaces(text);
      if (formsOf(note).some((form, at) => hasSpace(form) !== hasSpace(source.slice(note.place!.spans[at]!))))
        throw refusal;
      start = extentOf(note.place!).end;
      return note;
    }),
  );
}
