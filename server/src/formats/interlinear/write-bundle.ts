/** Writes the tiers of a run of words, keeping each cell that still says the same as it was typed. */
import { automaticMark } from "../../corpus/marks.ts";
import { filledValue, type Word } from "../../corpus/sentence.ts";
import { textOf, type Bundle, type Tier } from "./bundles.ts";
import { cellsUnderMorphs, morphCells, placeholder } from "./cells.ts";
import { alignRows, bestUnit, columnsOf, type Unit } from "./columns.ts";
import { entryLine, type Entry } from "./entries.ts";
import { ownTiersOf, tierValue } from "./read.ts";
import { AUTOMATIC_FIELD, markerFor, MORPHEME_FIELDS, WORD_FIELDS, type Style } from "./style.ts";

/** A word to write, and the word of the old bundle that it comes from. */
export interface Column {
  readonly word: Word;
  readonly old?: { readonly word: Word; readonly at: number };
}

export interface TierLine {
  readonly text: string;
  /** The entry that it takes the place of. */
  readonly entry?: Entry;
  /** Whether the entry's own lines say the same, and can stay. */
  readonly isSame: boolean;
}

type TierPlan = Pick<Tier, "field" | "isByMorpheme"> & Partial<Tier>;

/** A space would start a new cell, except in Toolbox's columns of glosses. */
function inOneCell(value: string, field: string, { isToolbox }: Style): string {
  return value.trim().replace(/\s+/g, isToolbox && field !== "form" && field !== "mseg" ? " " : "_") || "_";
}

function valueFor(word: Word, field: string, style: Style): string | undefined {
  if (field === AUTOMATIC_FIELD) {
    const written = Object.keys(word.automatic ?? {}).map((key) => [key, valueFor(word, key, style)]);
    return automaticMark(Object.fromEntries(written));
  }
  const value = tierValue(word, field);
  return value === undefined || (value === "_" && word.form !== "_") ? undefined : inOneCell(value, field, style);
}

/** The old tiers in their order, with a new tier for each field that now has a value. */
function planTiers(columns: readonly Column[], old: Bundle | undefined, style: Style): TierPlan[] {
  const own = ownTiersOf(columns.map(({ word }) => word));
  const tiers: TierPlan[] = [...(old?.tiers ?? [])];
  for (const field of new Set([...WORD_FIELDS, ...own])) {
    if (tiers.some((tier) => tier.field === field) || old?.unplaced.includes(field)) continue;
    if (columns.every(({ word }) => valueFor(word, field, style) === undefined)) continue;
    const rank = WORD_FIELDS.indexOf(field);
    const later = rank < 0 ? -1 : tiers.findIndex((tier) => WORD_FIELDS.indexOf(tier.field) > rank);
    tiers.splice(later < 0 ? tiers.length : later, 0, {
      field,
      isByMorpheme: rank < 0 || MORPHEME_FIELDS.includes(field),
    });
  }
  const isSpent = ({ field }: TierPlan): boolean =>
    field === AUTOMATIC_FIELD && columns.every(({ word }) => valueFor(word, field, style) === undefined);
  return tiers.filter((tier) => !isSpent(tier));
}

/** One word's cells in each tier. */
function cellsOf({ word, old }: Column, tiers: readonly TierPlan[], style: Style): string[][] {
  const typed = ({ field, cells }: TierPlan): string[] | undefined => {
    if (!old || old.word.form !== word.form) return undefined;
    return valueFor(word, field, style) === valueFor(old.word, field, style) ? cells?.[old.at].map(textOf) : undefined;
  };
  const split = tiers.find(({ field }) => field === "mseg");
  const mseg = valueFor(word, "mseg", style);
  const keptMorphs = split && typed(split);
  const morphs = keptMorphs ?? (mseg && style.isToolbox ? morphCells(mseg, filledValue(word, "mgloss")) : []);
  return tiers.map((tier) => {
    const kept = tier.isByMorpheme && style.isToolbox && split && !keptMorphs ? undefined : typed(tier);
    if (kept && (kept.some(Boolean) || (style.isToolbox && tier.entry!.tokens.length > 0))) return kept;
    const value = valueFor(word, tier.field, style) ?? placeholder(word.form, tier.field, style.isToolbox);
    return tier.isByMorpheme ? cellsUnderMorphs(value, morphs) : [value];
  });
}

/** Whether the user keeps this `.igt` bundle in columns. */
function isAligned({ text, tiers }: Bundle, unit: Unit): boolean {
  const entries = [text, ...tiers.map(({ entry }) => entry)];
  const starts = entries.map((entry) =>
    columnsOf(entry, unit)
      .map((column) => column + entry.contentStart)
      .join(),
  );
  return tiers.length > 0 && new Set(starts).size === 1 && entries.some(({ content }) => / {2}\S/.test(content));
}

/** The text line and then the tiers. Toolbox bundles are always padded into columns; others if `align`, or if they were. */
export function writeBundle(
  columns: readonly Column[],
  old: Bundle | undefined,
  style: Style,
  align = false,
): TierLine[] {
  const tiers = planTiers(columns, old, style);
  const byWord = columns.map((column) => [
    [inOneCell(column.word.form, "form", style)],
    ...cellsOf(column, tiers, style),
  ]);
  const entries = [old?.text, ...tiers.map(({ entry }) => entry)];
  const markers = ["form", ...tiers.map(({ field }) => field)].map((field) => markerFor(field, style));
  const rows = markers.map((_, row) => byWord.map((cells) => cells[row]));

  if (style.isToolbox || align || (old && isAligned(old, style.unit()))) {
    const unit = style.isToolbox
      ? bestUnit([entries.filter((entry) => entry !== undefined)], style.unit())
      : style.unit();
    const markerWidth = style.isToolbox ? 0 : Math.max(...markers.map(({ length }) => length));
    return alignRows(rows, unit).map((content, row) => {
      const text = entryLine(markers[row].padEnd(markerWidth), content);
      const entry = entries[row];
      return {
        text,
        entry,
        isSame:
          entry !== undefined && text === entryLine(entry.marker, entry.content) && entry.endLine === entry.line + 1,
      };
    });
  }
  const separator = old?.text.content.trim().includes("\t") ? "\t" : " ";
  return rows.map((cells, row) => {
    const field = tiers[row - 1]?.field;
    const say = (word: Word): string | undefined => (field ? valueFor(word, field, style) : word.form);
    const isSame =
      entries[row] !== undefined &&
      columns.length === old?.text.tokens.length &&
      columns.every((column) => column.old && say(column.word) === say(column.old.word));
    return { text: entryLine(markers[row], cells.flat().join(separator)), entry: entries[row], isSame };
  });
}
