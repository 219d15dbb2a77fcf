/** Makes the sentences of a plain text: from its notes where it has them, and afresh elsewhere. */
import { rearranged, withoutDone, withSpaceAfter, type Slot } from "../../corpus/edits/rearrange.ts";
import type { Renumber } from "../../corpus/edits/references.ts";
import { splitSentence } from "../../corpus/edits/sentences.ts";
import { respellWord, withSpacing } from "../../corpus/edits/words.ts";
import { spelledText, surfaceTokens, withComment, type Sentence, type Word } from "../../corpus/sentence.ts";
import type { Token } from "../../corpus/tokenize.ts";
import type { Note } from "./notes.ts";
import { spanOf, type SourceText } from "./source.ts";
import { isFilled, trimmed, type Span } from "./split.ts";

// Most words share these.
const NO_VALUES = Object.freeze({});
const NO_SPACE_AFTER = Object.freeze(["SpaceAfter=No"]);

/** `runsOn` says that the next sentence follows without a space. */
export function freshWords(tokens: readonly Token[], runsOn: boolean): Word[] {
  return tokens.map(({ form, start }, at) => {
    const touches = at === tokens.length - 1 ? runsOn : tokens[at + 1].start === start + form.length;
    return { form, values: NO_VALUES, misc: touches ? NO_SPACE_AFTER : undefined };
  });
}

export interface Piece extends Span {
  readonly sentence: Sentence;
}

/** A written token of the text, and which of the note's tokens it is, if any. */
interface Written extends Span {
  readonly token?: number;
}

function writtenIn({ place }: Note, region: Span, source: SourceText): Written[] {
  const written: Written[] = [];
  const addUpTo = (end: number): void => {
    const start = written.at(-1)?.end ?? region.start;
    if (isFilled(trimmed(source.text, start, end))) written.push(...source.tokensIn({ start, end }).map(spanOf));
  };
  place!.spans.forEach((span, token) => {
    if (!span) return;
    addUpTo(place!.origin + span.start);
    written.push({ start: place!.origin + span.start, end: place!.origin + span.end, token });
  });
  addUpTo(region.end);
  return written;
}

function withTokens(sentence: Sentence, written: readonly Written[], source: SourceText, renumber: Renumber): Sentence {
  const old = surfaceTokens(sentence);
  if (written.length !== old.length || written.some(({ token }, at) => token !== at)) {
    const open = withoutDone(sentence);
    const slots = written.flatMap((span): Slot | Slot[] => {
      if (span.token === undefined) return { word: { form: source.slice(span), values: NO_VALUES }, from: [] };
      const { first, last } = old[span.token];
      return open.words.slice(first, last + 1).map((word, at) => ({ word, from: [first + at] }));
    });
    sentence = rearranged(open, slots, renumber);
  }
  surfaceTokens(sentence).forEach(({ first, last, token }, at) => {
    const form = source.slice(written[at]).replace(/\s+/g, " ");
    const hasSpace = !source.runsOn(written[at]);
    if (form !== token.form && first === last) sentence = respellWord(sentence, first, form);
    else if (form !== token.form) {
      const multiwords = sentence.multiwords!.map((one) =>
        one.first === first ? { ...one, token: { ...token, form } } : one,
      );
      sentence = { ...sentence, multiwords };
    }
    if (withSpaceAfter(token, hasSpace) !== token) sentence = withSpacing(sentence, first, hasSpace);
  });
  return withComment(sentence, "text", spelledText(sentence));
}

/** The note's sentence as the text now spells it in `region`: several, if the text has since been broken up. */
export function piecesOf(note: Note, region: Span, source: SourceText, renumber: Renumber): Piece[] {
  const written = writtenIn(note, region, source);
  let rest = withTokens(note.sentence, written, source, renumber);
  const starts = new Set(note.isFixed ? [] : source.sentencesIn(region).map(({ start }) => start));
  const pieces: Piece[] = [];
  let first = 0;
  written.forEach(({ start }, at) => {
    if (at === 0 || !starts.has(start)) return;
    const [sentence, after] = splitSentence(rest, surfaceTokens(rest)[at - first].first, renumber);
    pieces.push({ start: written[first].start, end: written[at - 1].end, sentence });
    [rest, first] = [after, at];
  });
  return [...pieces, { start: written[first].start, end: written.at(-1)!.end, sentence: rest }];
}

/** The note's sentence with the decisions of its deleted words alone, if they had any. */
export function deletedDecisions({ sentence, place }: Note): Sentence | undefined {
  const gone = surfaceTokens(sentence).filter((_, token) => !place!.spans[token]);
  const isGone = (word: number): boolean => gone.some(({ first, last }) => first <= word && word <= last);
  const isDecided = (word: Word, at: number): boolean => isGone(at) && Object.keys(word.values).length > 0;
  if (!sentence.words.some(isDecided)) return undefined;
  const words = sentence.words.map((word, at) =>
    isGone(at) ? word : { ...word, values: NO_VALUES, automatic: undefined },
  );
  return { ...sentence, words, comments: [{ key: "text", value: spelledText(sentence) }] };
}
