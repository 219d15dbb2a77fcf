/** How one file marks and pads its tiers. */
import { MISC_KEYS } from "../../corpus/fields.ts";
import { splitLines } from "../lines.ts";
import { BYTES, bestUnit, GRAPHEMES, type Unit } from "./columns.ts";
import { readEntries, type Entry } from "./entries.ts";

export type Markers = Readonly<Record<string, string>>;

export interface Style {
  /** Toolbox gives each morpheme a column of its own; `.igt` keeps a word's morphemes together. */
  readonly isToolbox: boolean;
  /** Whether a sentence runs from one reference to the next, rather than to a blank line. */
  readonly hasRecords: boolean;
  /** The marker of each field or comment key that is not its own marker. `form` is the text tier. */
  readonly markers: Markers;
  /** What the file's columns count. */
  unit(): Unit;
}

export const AUTOMATIC_FIELD = "auto";
export const MORPHEME_FIELDS: readonly string[] = ["mseg", "mgloss", "mpos", "mentry"];
/** In the order of their tiers. */
export const WORD_FIELDS: readonly string[] = [
  ...new Set([
    ...MORPHEME_FIELDS,
    ...["upos", "xpos", "lemma", "feats", "head", "deprel", "deps"],
    ...Object.keys(MISC_KEYS),
    AUTOMATIC_FIELD,
  ]),
];

// People write `\note` for a note on the whole sentence.
const SHARED_MARKERS = { sent_id: "ref", "newdoc id": "id", "newpar id": "par", note: "wnote" };
const IGT_MARKERS = { form: "t", mseg: "m", mgloss: "g", pos: "p", translation: "l" };
const TOOLBOX_MARKERS = { form: "tx", mseg: "mb", mgloss: "ge", pos: "ps", translation: "ft" };

const BOUNDARY_MARK = /[^\s\-=~][-=~]|[-=~][^\s\-=~]/g;

export function markerFor(key: string, { markers }: Style): string {
  return Object.hasOwn(markers, key) ? markers[key] : key.replace(/\s+/g, "_");
}

/** The field or comment key that a marker stands for. */
export function keyFor(marker: string, { markers }: Style): string {
  for (const key in markers) if (markers[key] === marker) return key;
  return marker;
}

/** `tagField` is what the part-of-speech tier holds. */
export function usualStyle(isToolbox: boolean, tagField: "upos" | "mpos"): Style {
  const { pos, ...markers } = { ...SHARED_MARKERS, ...(isToolbox ? TOOLBOX_MARKERS : IGT_MARKERS) };
  const unit = isToolbox ? BYTES : GRAPHEMES;
  return { isToolbox, hasRecords: isToolbox, markers: { ...markers, [tagField]: pos }, unit: () => unit };
}

/** What other projects write in place of a usual marker. */
const OTHER_MARKERS = { mseg: ["mr"], mgloss: ["gl", "gls"], translation: ["f", "fte", "fe"] };

/** The content of each line, by its marker. */
type Marked = ReadonlyMap<string, readonly string[]>;

function markedLines(head: string): Marked {
  const marked = new Map<string, string[]>();
  for (const [, marker, content] of head.matchAll(/^[ \t\uFEFF]*\\(\S+)(.*)/gm))
    if (!marked.get(marker)?.push(content)) marked.set(marker, [content]);
  return marked;
}

/** A tag tier is by morpheme when its lines have clearly more pieces than the text has words. */
function tagFieldOf(marked: Marked, markers: Markers, isToolbox: boolean): "upos" | "mpos" {
  if (marked.has("upos")) return "mpos";
  if (marked.has("mpos")) return "upos";
  const [tags, splits, texts] = [markers.pos, markers.mseg, markers.form].map((marker) => marked.get(marker) ?? []);
  const perLine = (lines: readonly string[], pattern: RegExp): number =>
    (lines.join(" ").match(pattern)?.length ?? 0) / lines.length;
  const marksInSplits = perLine(splits, BOUNDARY_MARK);
  if (tags.length === 0 || marksInSplits === 0) return isToolbox ? "mpos" : "upos";
  if (perLine(tags, BOUNDARY_MARK) > marksInSplits / 4) return "mpos";
  return isToolbox && perLine(tags, /\S+/g) > perLine(texts, /\S+/g) ? "mpos" : "upos";
}

function bundlesIn(head: string, textMarker: string): Entry[][] {
  const bundles: Entry[][] = [[]];
  for (const entry of readEntries(splitLines(head))) {
    if (entry.marker === textMarker) bundles.push([]);
    bundles[bundles.length - 1].push(entry);
  }
  return bundles;
}

/** `chosen` may name the part-of-speech tier as `upos` or `mpos`; otherwise the file's start tells which it is. */
export function styleOf(head: string, chosen: Markers = {}): Style {
  const marked = markedLines(head);
  const has = (marker: string): boolean => marked.has(marker);
  const isToolbox = has("_sh") || has(TOOLBOX_MARKERS.form);
  const hasShortMarkers = !isToolbox || (has(IGT_MARKERS.form) && !has(TOOLBOX_MARKERS.form));
  const usual = hasShortMarkers ? IGT_MARKERS : TOOLBOX_MARKERS;
  const given = Object.fromEntries(Object.entries(chosen).map(([key, marker]) => [key, marker.replace(/^\\/, "")]));
  const found = Object.entries(OTHER_MARKERS).map(([field, others]) => {
    const first = usual[field as keyof typeof usual];
    return [field, [first, ...others].find(has) ?? first] as const;
  });
  const { pos, ...named } = { ...SHARED_MARKERS, ...usual, ...Object.fromEntries(found), ...given };
  const tagField = tagFieldOf(marked, { ...named, pos }, isToolbox);
  const defaults = Object.entries({ [tagField]: pos, ...named });
  const markers = Object.fromEntries(
    defaults.filter(([key, marker]) => key in given || !Object.values(given).includes(marker) || given.pos === marker),
  );
  let unit: Unit | undefined;
  return {
    isToolbox,
    hasRecords: isToolbox && has(named.sent_id),
    markers,
    unit: () => (unit ??= isToolbox ? bestUnit(bundlesIn(head, named.form), BYTES) : GRAPHEMES),
  };
}
