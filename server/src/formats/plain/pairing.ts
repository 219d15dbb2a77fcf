/** Pairs the sentences of a plain text with those of its translation. */
import { alignSentences } from "../../models/sentence-alignment/align.ts";
import type { Edit } from "./follow.ts";
import { firstReached, overlap, type SourceText } from "./source.ts";
import { isFilled, linesOf, splitSentences, type Span } from "./split.ts";

export interface TranslationFile {
  readonly name: string;
  readonly language: string | undefined;
  readonly text: string;
}

export interface Pair extends Span {
  readonly translation: string;
}

export interface Pairing {
  readonly file: TranslationFile;
  /** Stretches of the text, in order. */
  readonly pairs: readonly Pair[];
  /** The line on which each unpaired sentence of the translation starts. */
  readonly unpairedLines: readonly number[];
  /** Whether sentences have come or gone since. */
  readonly isStale?: boolean;
}

/** Blank lines hold the place of missing sentences only in files with as many lines. */
function lineByLine(source: SourceText, translation: string): [Span[], Span[]] | undefined {
  const [ours, theirs] = [linesOf(source.text), linesOf(translation)];
  if (source.layout !== "lines" || ours.length !== theirs.length) return undefined;
  if (ours.filter(isFilled).length === theirs.filter(isFilled).length)
    return [ours.filter(isFilled), theirs.filter(isFilled)];
  const inBoth = (_: Span, line: number): boolean => isFilled(ours[line]) && isFilled(theirs[line]);
  return [ours.filter(inBoth), theirs.filter(inBoth)];
}

/** A translation with about a line for each of the text's is cut into lines too, whatever they hold. */
function sentencesOf(translation: string, source: SourceText): readonly Span[] {
  const own = splitSentences(translation);
  if (own.layout === "wrapped") return own.sentences;
  const other = splitSentences(translation, own.layout === "lines" ? "paragraphs" : "lines");
  const misfit = ({ length }: readonly Span[]): number => Math.abs(length - source.sentences.length);
  if (source.layout !== "lines") return (own.layout === "paragraphs" ? own : other).sentences;
  return own.layout === "paragraphs" && misfit(other.sentences) < misfit(own.sentences)
    ? other.sentences
    : own.sentences;
}

export function pairingOf(source: SourceText, file: TranslationFile): Pairing {
  const { text } = file;
  const byLine = lineByLine(source, text);
  const [ours, theirs] = byLine ?? [source.sentences, sentencesOf(text, source)];
  const beads = alignSentences(
    ours.map((span) => source.slice(span)),
    theirs.map(({ start, end }) => text.slice(start, end)),
  );
  const lines = linesOf(text);
  const isPaired = new Uint8Array(text.length);
  const pairs = beads.map((bead) => {
    const [start, end] = [theirs[bead.target].start, theirs[bead.target + bead.targetCount - 1].end];
    isPaired.fill(1, start, end);
    const translation = text.slice(start, end).replace(/\s{2,}|[\t\r\n]/g, " ");
    return { start: ours[bead.source].start, end: ours[bead.source + bead.sourceCount - 1].end, translation };
  });
  const unpaired = (byLine ? lines.filter(isFilled) : theirs).filter(({ start }) => !isPaired[start]);
  return { file, pairs, unpairedLines: unpaired.map(({ start }) => firstReached(lines, ({ end }) => end > start)) };
}

/** The translations of all the pairs that a stretch of the text has a part in. */
export function translationOf({ pairs }: Pairing, { start, end }: Span): string {
  let translation = "";
  for (let at = firstReached(pairs, (pair) => pair.end > start); pairs[at]?.start < end; at++) {
    translation += (translation && " ") + pairs[at].translation;
  }
  return translation;
}

/** A pair lasts through an edit within its sentence. Any other edit that touches it unpairs it, until the next alignment. */
export function pairingAfter(pairing: Pairing, { before, after, removed, inserted }: Edit): Pairing {
  const shift = inserted.end - removed.end;
  const pairs = pairing.pairs.flatMap((pair) => {
    if (pair.end < removed.start) return pair;
    if (pair.start > removed.end) return { ...pair, start: pair.start + shift, end: pair.end + shift };
    const grown = { ...pair, end: pair.end + shift };
    const isWithin =
      pair.start <= removed.start && removed.end <= pair.end && overlap(pair, removed) < pair.end - pair.start;
    return isWithin && after.sentencesIn(grown).length === before.sentencesIn(pair).length ? grown : [];
  });
  const isChanged = pairs.length < pairing.pairs.length || after.sentences.length !== before.sentences.length;
  const changesLines = after.lines.length !== before.lines.length;
  return { ...pairing, pairs, isStale: pairing.isStale || isChanged || changesLines };
}
