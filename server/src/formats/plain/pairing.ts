/** Pairs the sentences of a plain text with those of its translation. */
import { firstReached } from "../../corpus/sorted.ts";
import { alignSentences, type Paragraphs } from "../../models/sentence-alignment/align.ts";
import type { Edit } from "./follow.ts";
import { overlap, type SourceText } from "./source.ts";
import { isFilled, linesOf, splitSentences, type Span, type Splitting } from "./split.ts";

export interface TranslationFile {
  readonly name: string;
  readonly language: string | undefined;
  readonly text: string;
}

export interface Pair extends Span {
  readonly translation: string;
  /** Otherwise it rests on little but the order of the sentences. */
  readonly isSure: boolean;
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

const FEWEST_TELLING_PARAGRAPHS = 3;

/** Blank lines hold the place of missing sentences only in files with as many lines. */
function lineByLine(source: SourceText, translation: string): [Span[], Span[]] | undefined {
  const [ours, theirs] = [linesOf(source.text), linesOf(translation)];
  if (source.layout !== "lines" || ours.length !== theirs.length) return undefined;
  if (ours.filter(isFilled).length === theirs.filter(isFilled).length)
    return [ours.filter(isFilled), theirs.filter(isFilled)];
  const inBoth = (_: Span, line: number): boolean => isFilled(ours[line]) && isFilled(theirs[line]);
  return [ours.filter(inBoth), theirs.filter(inBoth)];
}

/** The translation is cut as the text is, unless its own layout gives nearer to as many sentences. */
function splitLike(translation: string, source: SourceText): Splitting {
  const own = splitSentences(translation);
  const layout = source.layout === "lines" ? "lines" : "paragraphs";
  if (own.layout === "wrapped" || own.layout === layout) return own;
  const alike = splitSentences(translation, layout);
  const misfit = ({ sentences }: Splitting): number => Math.abs(sentences.length - source.sentences.length);
  return misfit(own) < misfit(alike) ? own : alike;
}

function textsOf(text: string, spans: readonly Span[]): string[] {
  return spans.map(({ start, end }) => text.slice(start, end));
}

/** Paragraphs that match one to one keep the alignment of their sentences in step. */
function matchingParagraphs(source: SourceText, text: string, split: Splitting): Paragraphs | undefined {
  const count = source.paragraphs.length;
  if (count < FEWEST_TELLING_PARAGRAPHS || count !== split.paragraphs.length) return undefined;
  const beads = alignSentences(textsOf(source.text, source.paragraphs), textsOf(text, split.paragraphs));
  if (beads.length < count) return undefined;
  const numbered = ({ sentences, paragraphs }: Splitting): number[] =>
    sentences.map(({ start }) => firstReached(paragraphs, ({ end }) => end > start));
  return { source: numbered(source), target: numbered(split), areSure: beads.map(({ isSure }) => isSure) };
}

function sidesOf(source: SourceText, text: string): [readonly Span[], readonly Span[], Paragraphs | undefined] {
  const split = splitLike(text, source);
  const isByLine = source.layout === "lines" && split.layout === "lines";
  return [source.sentences, split.sentences, isByLine ? undefined : matchingParagraphs(source, text, split)];
}

export function pairingOf(source: SourceText, file: TranslationFile): Pairing {
  const { text } = file;
  const byLine = lineByLine(source, text);
  const [ours, theirs, paragraphs] = byLine ?? sidesOf(source, text);
  const beads = alignSentences(textsOf(source.text, ours), textsOf(text, theirs), paragraphs);
  const lines = linesOf(text);
  const isPaired = new Uint8Array(text.length);
  const pairs = beads.map((bead) => {
    const [start, end] = [theirs[bead.target].start, theirs[bead.target + bead.targetCount - 1].end];
    isPaired.fill(1, start, end);
    const translation = text.slice(start, end).replace(/\s{2,}|[\t\r\n]/g, " ");
    const { source: first, sourceCount, isSure } = bead;
    return { start: ours[first].start, end: ours[first + sourceCount - 1].end, translation, isSure };
  });
  const unpaired = (byLine ? lines.filter(isFilled) : theirs).filter(({ start }) => !isPaired[start]);
  return { file, pairs, unpairedLines: unpaired.map(({ start }) => firstReached(lines, ({ end }) => end > start)) };
}

/** The pairs that a stretch of the text has a part in. */
export function pairsIn({ pairs }: Pairing, { start, end }: Span): Pair[] {
  return pairs.slice(
    firstReached(pairs, (pair) => pair.end > start),
    firstReached(pairs, (pair) => pair.start >= end),
  );
}

export function translationOf(pairing: Pairing, span: Span): string {
  return pairsIn(pairing, span)
    .map(({ translation }) => translation)
    .join(" ");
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
