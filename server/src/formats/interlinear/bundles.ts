/** Finds which cells of each tier belong to which word. A long sentence is wrapped into several bundles of tiers. */
import type { Problem } from "../../corpus/problem.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { BYTES, bestUnit, cellsUnder, columnsOf, cutAtAnchors, type Unit } from "./columns.ts";
import { readEntries, type Entry, type Token } from "./entries.ts";
import { keyFor, MORPHEME_FIELDS, WORD_FIELDS, type Style } from "./style.ts";

/** The tokens of one cell. A gloss may have several words, or none. */
export type Cell = readonly Token[];

export interface Tier {
  readonly entry: Entry;
  /** A field of `WORD_FIELDS`, or the marker of a tier of the project's own. */
  readonly field: string;
  readonly isByMorpheme: boolean;
  /** For each word, its one cell or a cell for each morpheme. */
  readonly cells: readonly (readonly Cell[])[];
}

export interface Bundle {
  readonly text: Entry;
  readonly firstWord: number;
  readonly tiers: readonly Tier[];
  /** Fields whose tier has too many cells to place. It is read as a comment, and never written over. */
  readonly unplaced: readonly string[];
}

export interface Interlinear {
  readonly bundles: readonly Bundle[];
  /** The entries about the sentence as a whole. */
  readonly remarks: readonly Entry[];
  readonly problems: readonly Problem[];
}

interface Placing {
  readonly cells: readonly Cell[];
  readonly isSure: boolean;
}

export const SENTENCE_MARKER =
  /^(n[tq]?|note|co?mm?(ent)?|cmt|lit|src|dt|done|text|translation|language|ft.*|.*[ _[].*)$/;

export function textOf(cell: Cell): string {
  return cell.map(({ text }) => text).join(" ");
}

/** Tokens that boundary marks tie together, as in `ta -li -lo`. */
function groupByMarks(tokens: readonly Token[]): Token[][] {
  const groups: Token[][] = [];
  tokens.forEach((token, at) => {
    if (at > 0 && (/^[-=~]/.test(token.text) || /[-=~]$/.test(tokens[at - 1].text))) groups.at(-1)!.push(token);
    else groups.push([token]);
  });
  return groups;
}

/** One cell for each anchor, in order. A tier may skip the punctuation, or stop early. */
function placeByCount(anchors: readonly string[], groups: readonly Cell[]): Placing | undefined {
  if (groups.length > anchors.length) return undefined;
  const skips = groups.length < anchors.length && groups.length === anchors.filter((a) => !isPunctuation(a)).length;
  let next = 0;
  const cells = anchors.map((anchor) => (skips && isPunctuation(anchor) ? [] : (groups[next++] ?? [])));
  return { cells, isSure: skips || groups.length === anchors.length || groups.length === 0 };
}

interface Anchor {
  readonly word: number;
  readonly text: string;
  readonly column: number;
}

function placeByColumn(anchors: readonly Anchor[], entry: Entry, isSplit: boolean, grid: Grid): Placing | undefined {
  const columns = anchors.map(({ column }) => column);
  const { cells, isExact } = cellsUnder(columns, entry, grid.unit);
  if (isExact && grid.isPadded) return { cells, isSure: true };
  const texts = anchors.map(({ text }) => text);
  const [single, grouped] = [entry.tokens.map((token) => [token]), groupByMarks(entry.tokens)];
  const counted = (isSplit ? [grouped, single] : [single, grouped]).map((groups) => placeByCount(texts, groups));
  const sure = counted.find((placing) => placing?.isSure);
  if (sure || isExact) return sure ?? { cells, isSure: cells.every((cell) => cell.length > 0) };
  if (!grid.isPadded) return counted[0];
  const cut = cutAtAnchors(columns, entry, grid.unit);
  return cut ? { cells: cut.map((token) => [token]), isSure: true } : { cells, isSure: false };
}

interface Grid {
  readonly unit: Unit;
  readonly isPadded: boolean;
}

/** Places the tiers under one text line. The morpheme tier must come first, since others stand under it. */
class TierPlacer {
  private readonly grid: Grid | undefined;
  private readonly words: readonly Anchor[];
  private morphs: readonly Anchor[];

  constructor(text: Entry, others: readonly Entry[], isToolbox: boolean) {
    const entries = [text, ...others];
    const isPadded = entries.some(({ content }) => / {2}\S/.test(content));
    this.grid = isToolbox ? { unit: bestUnit([entries], BYTES), isPadded } : undefined;
    const columns = this.grid ? columnsOf(text, this.grid.unit) : [];
    this.morphs = this.words = text.tokens.map((token, word) => ({ word, text: token.text, column: columns[word] }));
  }

  place(entry: Entry, field: string, isByMorpheme: boolean): { tier: Tier; isSure: boolean } | undefined {
    const anchors = isByMorpheme && field !== "mseg" ? this.morphs : this.words;
    const placing = this.grid
      ? placeByColumn(anchors, entry, field === "mseg", this.grid)
      : placeByCount(
          anchors.map(({ text }) => text),
          entry.tokens.map((token) => [token]),
        );
    if (!placing) return undefined;
    const cells = this.words.map((): Cell[] => []);
    placing.cells.forEach((cell, at) => {
      const pieces = field === "mseg" && cell.length > 1 ? cell.map((token) => [token]) : [cell];
      cells[anchors[at].word].push(...pieces);
    });
    if (field === "mseg" && this.grid) this.anchorMorphs(entry, placing.cells, this.grid.unit);
    return { tier: { entry, field, isByMorpheme, cells }, isSure: placing.isSure };
  }

  private anchorMorphs(entry: Entry, cells: readonly Cell[], unit: Unit): void {
    const columns = columnsOf(entry, unit);
    let next = 0;
    this.morphs = cells.flatMap((cell, word) =>
      cell.length === 0 ? this.words[word] : cell.map(({ text }) => ({ word, text, column: columns[next++] })),
    );
  }
}

function warning({ line }: Entry, code: string, message: string): Problem {
  return { line, severity: "warning", code, message };
}

function countWarning(entry: Entry, text: Entry, isToolbox: boolean): Problem {
  const message = isToolbox
    ? `The cells of \\${entry.marker} match the line above neither in number nor by column.`
    : `\\${entry.marker} has ${entry.tokens.length} words, but \\${text.marker} has ${text.tokens.length}. Write _ for a word that is not yet decided.`;
  return warning(entry, "tier-word-count", message);
}

function readBundle(
  text: Entry,
  below: readonly Entry[],
  firstWord: number,
  style: Style,
  problems: Problem[],
): Bundle {
  const keyOf = ({ marker }: Entry): string => keyFor(marker, style);
  // `\note` is the key of a field that has another marker.
  const isKnown = (entry: Entry): boolean => WORD_FIELDS.includes(keyOf(entry)) && entry.marker !== "note";
  const gap = below.findIndex(
    (entry, at) => entry.line > (below[at - 1] ?? text).endLine || keyOf(entry) === "translation",
  );
  const candidates = below
    .filter((entry, at) => isKnown(entry) || ((gap < 0 || at < gap) && !SENTENCE_MARKER.test(keyOf(entry))))
    .filter((entry, at, all) => {
      const isRepeated = all.findLastIndex(({ marker }) => marker === entry.marker) > at;
      if (isRepeated && isKnown(entry)) {
        problems.push(warning(entry, "repeated-tier", `There is another \\${entry.marker} below; only that is used.`));
      }
      return !isRepeated;
    });
  const split = candidates.find((entry) => keyOf(entry) === "mseg");
  const placer = new TierPlacer(text, candidates, style.isToolbox);
  const tiers: Tier[] = [];
  const unplaced: string[] = [];
  for (const entry of new Set(split ? [split, ...candidates] : candidates)) {
    const field = keyOf(entry);
    const isByMorpheme = isKnown(entry) ? MORPHEME_FIELDS.includes(field) : entry.line > (split?.line ?? Infinity);
    const placed = placer.place(entry, field, isByMorpheme);
    if (isKnown(entry)) {
      if (!placed?.isSure) problems.push(countWarning(entry, text, style.isToolbox));
      if (placed) tiers.push(placed.tier);
      else unplaced.push(field);
    } else if (placed && entry.tokens.length > 0) {
      const isAmongTiers = candidates.some((other) => other.line > entry.line && isKnown(other));
      const fillsEveryWord = placed.isSure && placed.tier.cells.every((cells) => cells[0].length === 1);
      if (fillsEveryWord || (isAmongTiers && (placed.isSure || style.isToolbox))) tiers.push(placed.tier);
    }
  }
  return { text, firstWord, tiers: tiers.sort((a, b) => a.entry.line - b.entry.line), unplaced };
}

export function readInterlinear(lines: readonly string[], style: Style): Interlinear {
  const entries = readEntries(lines);
  const starts = entries.flatMap(({ marker, tokens }, at) =>
    marker === style.markers.form && tokens.length > 0 ? at : [],
  );
  const problems: Problem[] = [];
  let words = 0;
  const bundles = starts.map((start, at) => {
    const bundle = readBundle(entries[start], entries.slice(start + 1, starts[at + 1]), words, style, problems);
    words += bundle.text.tokens.length;
    return bundle;
  });
  for (const entry of entries.slice(0, starts[0])) {
    if (entry.marker === "") {
      problems.push(
        warning(entry, "no-marker", `This line has no marker. A sentence starts with \\${style.markers.form}.`),
      );
    } else if (entry.text !== "" && ["mseg", "mgloss"].includes(keyFor(entry.marker, style))) {
      problems.push(warning(entry, "no-text-tier", `\\${entry.marker} has no \\${style.markers.form} line above it.`));
    }
  }
  const placed = new Set(bundles.flatMap(({ text, tiers }) => [text, ...tiers.map(({ entry }) => entry)]));
  return { bundles, remarks: entries.filter((entry) => !placed.has(entry) && entry.text !== ""), problems };
}
