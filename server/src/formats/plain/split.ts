/** Finds the sentences of a plain text, whether it has a sentence a line, a paragraph a line, or wrapped paragraphs. */
import { InputError } from "../../corpus/problem.ts";
import { SPACES } from "../../corpus/tokenize.ts";
import { eachLine } from "../lines.ts";

/** A stretch of a text, in UTF-16 units, without its end. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const LAYOUTS = ["lines", "paragraphs", "wrapped"] as const;
export type TextLayout = (typeof LAYOUTS)[number];

const LONGEST_LINE = 100_000;
/** Where nothing marks the end of a sentence, one is cut off at the last space within this length. */
const LONGEST_SENTENCE = 2_000;
/** With more sentences than this to a line, the lines are paragraphs. */
const MOST_SENTENCES_A_LINE = 1.6;
const NARROWEST_WRAP = 25;
const WIDEST_WRAP = 135;

const STOP = String.raw`[\p{Sentence_Terminal}…\u037e\u0f0d\u17d4]`;
const CLOSER = String.raw`[\p{Pe}\p{Pf}\p{Pi}"']`;
const ENDING = new RegExp(
  String.raw`[。！？｡]+[\p{Pe}\p{Pf}]*|(?<!${STOP})${STOP}+${CLOSER}*(?:\s[»›](?=\s))?(?=\s)`,
  "gu",
);
const ENDS_WITH_STOP = new RegExp(String.raw`${STOP}${CLOSER}*$`, "u");
/** An initial, a title with no vowel (`Dr`), or letters with stops between them. */
const ABBREVIATION = /(?:^|[^\p{L}\p{M}'’])(?:\p{Lu}|[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{1,2}|\p{L}\.\p{L})$/u;
const SPACE = new RegExp(`[${SPACES}]`, "u");

function isSpace(character: string): boolean {
  return (character <= " " || character > "~") && SPACE.test(character);
}

export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && isSpace(text[start])) start++;
  while (end > start && isSpace(text[end - 1])) end--;
  return { start, end };
}

/** Every line, without the spaces around it. Blank lines at the end do not count. */
export function linesOf(text: string): Span[] {
  const lines: Span[] = [];
  eachLine(text, (start, end) => lines.push(trimmed(text, start, end)));
  return lines.slice(0, lines.findLastIndex(isFilled) + 1);
}

export function isFilled({ start, end }: Span): boolean {
  return end > start;
}

export function refuseLongLines(text: string, file: string): void {
  const line = linesOf(text).findIndex(({ start, end }) => end - start > LONGEST_LINE);
  if (line < 0) return;
  const limit = LONGEST_LINE.toLocaleString("en");
  throw new InputError(`this line is over the limit of ${limit} characters; break it into paragraphs`, file, line + 1);
}

/** The offsets at which punctuation ends a sentence. */
function sentenceEnds(text: string): number[] {
  const endings = Array.from(text.matchAll(ENDING), ({ 0: marks, index }) => {
    const end = index + marks.length;
    const isAbbreviation = marks === "." && ABBREVIATION.test(text.slice(Math.max(index - 4, 0), index));
    return { end, isAbbreviation, goesOnSmall: /^[\s\p{P}]*\p{Ll}/u.test(text.slice(end, end + 8)) };
  });
  // Transcriptions often have no capitals at all.
  const usesCapitals = endings.filter(({ goesOnSmall }) => goesOnSmall).length < endings.length / 2;
  return endings.filter((at) => !at.isAbbreviation && !(usesCapitals && at.goesOnSmall)).map(({ end }) => end);
}

/** Text is wrapped if most lines that another follows stop in mid-sentence, just where the next word would not fit. */
function isWrapped(text: string, lines: readonly Span[], ends: readonly number[]): boolean {
  const lengths = Int32Array.from(lines.filter(isFilled), ({ start, end }) => end - start).sort();
  const width = lengths[Math.floor(lengths.length * 0.95)];
  if (!(width >= NARROWEST_WRAP && width <= WIDEST_WRAP)) return false;
  const followed = [...lines.keys()].filter((at) => isFilled(lines[at]) && lines[at + 1] && isFilled(lines[at + 1]));
  const cutShort = followed.filter((at) => {
    const line = text.slice(lines[at].start, lines[at].end);
    const [nextWord] = text.slice(lines[at + 1].start, lines[at + 1].end).split(" ", 1);
    return !ENDS_WITH_STOP.test(line.slice(-4)) && line.length + 1 + Math.min(nextWord.length, 20) > 0.85 * width;
  });
  const hasStops = ends.length > 0 || ENDS_WITH_STOP.test(text.trimEnd().slice(-4));
  return hasStops && cutShort.length > followed.length / 2;
}

function paragraphsOf(text: string, lines: readonly Span[]): Span[] {
  const paragraphs: Span[] = [];
  lines.forEach((line, at) => {
    if (!isFilled(line)) return;
    const continues = at > 0 && isFilled(lines[at - 1]) && text[line.start - 1] !== "\t";
    paragraphs.push(continues ? { start: paragraphs.pop()!.start, end: line.end } : line);
  });
  return paragraphs;
}

function cutAt(text: string, units: readonly Span[], ends: readonly number[]): Span[] {
  const pieces: Span[] = [];
  let next = 0;
  for (const unit of units) {
    let start = unit.start;
    for (; next < ends.length && ends[next] < unit.end; next++) {
      if (ends[next] > start) pieces.push(trimmed(text, start, (start = ends[next])));
    }
    pieces.push(trimmed(text, start, unit.end));
  }
  return pieces.filter(isFilled);
}

function cutToLength(text: string, span: Span): Span[] {
  const cuts: number[] = [];
  for (let start = span.start; span.end - start > LONGEST_SENTENCE; cuts.push(start)) {
    const stretch = text.slice(start, start + LONGEST_SENTENCE);
    start +=
      /^.+\s/su.exec(stretch)?.[0].length ?? /^.+(?=[\p{L}\p{N}\p{P}])/su.exec(stretch)?.[0].length ?? stretch.length;
  }
  return cutAt(text, [span], cuts);
}

export interface Splitting {
  readonly layout: TextLayout;
  readonly sentences: readonly Span[];
  /** The lines, unless the text is wrapped. */
  readonly paragraphs: readonly Span[];
}

/** Without `given`, the layout is worked out from the text. */
export function splitSentences(text: string, given?: TextLayout): Splitting {
  const lines = linesOf(text);
  const filled = lines.filter(isFilled);
  const ends = sentenceEnds(text);
  const withinLines = cutAt(text, filled, ends);
  const unwrapped = withinLines.length > MOST_SENTENCES_A_LINE * filled.length ? "paragraphs" : "lines";
  const layout = given ?? (isWrapped(text, lines, ends) ? "wrapped" : unwrapped);
  const paragraphs = layout === "wrapped" ? paragraphsOf(text, lines) : filled;
  const units = layout === "wrapped" ? cutAt(text, paragraphs, ends) : layout === "lines" ? filled : withinLines;
  const isLong = ({ start, end }: Span): boolean => end - start > LONGEST_SENTENCE;
  const sentences = units.flatMap((unit) =>
    isLong(unit) ? cutAt(text, [unit], ends).flatMap((piece) => cutToLength(text, piece)) : unit,
  );
  return { layout, sentences, paragraphs };
}
