/** The sentences of a plain text that hold decisions, and the companion file that keeps them. */
import { hashText } from "../../corpus/hash.ts";
import { commentOf, withComment, type Sentence } from "../../corpus/sentence.ts";
import { withoutSpaces } from "../../corpus/tokenize.ts";
import { STANDARD_COLUMNS } from "../conllu/columns.ts";
import { conllu, conlluDialect } from "../conllu/conllu.ts";
import { Document, writeSentences } from "../document.ts";
import type { Span } from "./split.ts";

/** What is needed to find a sentence again in a text that was edited out of our sight. */
export interface Anchor {
  readonly line: number;
  /** Hashes of the letters just before and just after it. */
  readonly before: string;
  readonly after: string;
  /** Whether the text held the same sentence elsewhere. */
  readonly hasTwin: boolean;
  /** Whether the sentence is known to have left the text. It then takes more to believe that it is back. */
  readonly isGone?: boolean;
}

/** Where a note's written tokens stand, counted from `origin`. A token that is gone has no span. */
export interface Place {
  readonly origin: number;
  readonly spans: readonly (Span | undefined)[];
}

export interface Note {
  /** As it was last decided. The text may have changed since. */
  readonly sentence: Sentence;
  /** Whether a person chose where it starts and ends, against the punctuation. */
  readonly isFixed: boolean;
  /** Absent while the sentence is not in the text. */
  readonly place?: Place;
  /** Its last known place. A note with neither holds the decisions of deleted words. */
  readonly anchor?: Anchor;
}

export const COMPANION_DIALECT = conlluDialect(STANDARD_COLUMNS);

const CONTEXT_LETTERS = 24;

function contextHash(letters: string): string {
  return (hashText(letters) >>> 8).toString(36);
}

export function contextBefore(text: string, offset: number): string {
  return contextHash(
    withoutSpaces(text.slice(Math.max(offset - 4 * CONTEXT_LETTERS, 0), offset)).slice(-CONTEXT_LETTERS),
  );
}

export function contextAfter(text: string, offset: number): string {
  return contextHash(withoutSpaces(text.slice(offset, offset + 4 * CONTEXT_LETTERS)).slice(0, CONTEXT_LETTERS));
}

const PLACE_KEY = "place";
const PLACE = /^line (\d+) (\w+) (\w+)( twin)?( gone)?( fixed)?$/;
const DELETED = "deleted";
// A sentence that someone added to the companion by hand is looked for by its words alone.
const NOWHERE: Anchor = { line: -1, before: "0", after: "0", hasTwin: false };

function noteOf(stored: Sentence): Note {
  const place = commentOf(stored, PLACE_KEY) ?? "";
  const sentence = withComment(stored, PLACE_KEY, undefined);
  const [, line, before, after, twin, gone, fixed] = PLACE.exec(place) ?? [];
  const anchor = line
    ? { line: Number(line) - 1, before, after, hasTwin: Boolean(twin), isGone: Boolean(gone) }
    : NOWHERE;
  return { sentence, isFixed: Boolean(fixed), anchor: place === DELETED ? undefined : anchor };
}

/** A companion with a broken line is refused, since writing it again would lose that sentence. */
export function readNotes(companion: string, file: string): Note[] {
  return new Document(conllu, companion).sentencesOrFail(file).map(noteOf);
}

export function writeNote({ sentence, isFixed, anchor }: Note): string {
  const flags = [anchor?.hasTwin && "twin", anchor?.isGone && "gone", isFixed && "fixed"].filter(Boolean);
  const place = anchor ? ["line", anchor.line + 1, anchor.before, anchor.after, ...flags].join(" ") : DELETED;
  return writeSentences([withComment(sentence, PLACE_KEY, place)], COMPANION_DIALECT);
}
