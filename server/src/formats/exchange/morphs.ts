/** ELAN and FLEx list a word's morphemes one by one; a word here has one string for each field. */
import { joinMarked, splitMorphemes } from "../../corpus/morphemes.ts";
import { filledValue, withEntry, type Word } from "../../corpus/sentence.ts";
import { bare, cellsUnderMorphs, morphCells, valueOfCells } from "../interlinear/cells.ts";
import { tierValue } from "../interlinear/read.ts";
import { origins } from "./sentences.ts";

/** A boundary mark inside one morpheme's gloss (`to-go`) is kept as a look-alike, so that the counts still agree. */
const LOOK_ALIKES: Readonly<Record<string, string>> = { "-": "\u2011", "=": "\ua78a" };
const INNER_MARK = /(?<=[^-=~])[-=](?=[^-=~])/g;

function withLookAlikes(cell: string): string {
  return cell.replace(INNER_MARK, (mark) => LOOK_ALIKES[mark]);
}

function withMarks(cell: string): string {
  return Object.entries(LOOK_ALIKES).reduce((text, [mark, lookAlike]) => text.replaceAll(lookAlike, mark), cell);
}

/** The split of a word from its morphemes, which may carry boundary marks. */
export function joinedMorphs(morphs: readonly string[]): string | undefined {
  if (!morphs.some(Boolean)) return undefined;
  return morphs.length === 1 ? morphs[0] : joinMarked(morphs.map((morph) => withLookAlikes(morph || "∅")));
}

/** One value from a cell for each of `morphs`. */
export function joinedCells(
  cells: readonly string[],
  morphs: readonly string[],
  form: string,
  field: string,
): string | undefined {
  const isWhole = morphs.length === 1 && splitMorphemes(morphs[0]).length > 1;
  const filled = cells.map((cell) => (isWhole ? cell : withLookAlikes(cell)) || "***");
  return valueOfCells(filled, morphs, form, field);
}

/** A word's morphemes with their marks. One that has glosses but no split is a single morpheme. */
export function morphsOf(word: Word, fields: readonly string[]): string[] {
  const mseg = filledValue(word, "mseg") ?? (fields.some((field) => tierValue(word, field)) ? word.form : undefined);
  return mseg === undefined ? [] : morphCells(mseg, filledValue(word, "mgloss"));
}

/** What stands under each of `morphs` in a field; undefined where nothing does. */
export function cellsOf(word: Word, field: string, morphs: readonly string[]): (string | undefined)[] {
  if (field === "mseg") return morphs.map(withMarks);
  const value = tierValue(word, field);
  if (value === undefined) return morphs.map(() => undefined);
  const cells = cellsUnderMorphs(value, morphs).map((cell) => (morphs.length > 1 ? bare(cell) : cell));
  return morphs.map((_, at) => (cells[at] && cells[at] !== "***" ? withMarks(cells[at]) : undefined));
}

/** One morpheme's `mentry`: its citation form, then `:2` for a homograph and `#1` for a sense. */
export function entryParts(entry: string | undefined): { form?: string; homograph?: string } {
  const [, form, homograph] = /^(.+?)(?::(\d+))?(?:#\d+)?$/.exec(entry ?? "") ?? [];
  return { form, homograph };
}

/** Drops the lexicon entry of each morpheme whose spelling or gloss has changed since `earlier`, while its entry has not. */
export function withFreshEntries(word: Word, earlier: Word): Word {
  const isSame = (field: string): boolean => filledValue(word, field) === filledValue(earlier, field);
  if (word.values.mentry === undefined || !isSame("mentry") || (isSame("mseg") && isSame("mgloss"))) return word;
  const [morphs, oldMorphs] = [morphsOf(word, []), morphsOf(earlier, [])];
  const [glosses, oldGlosses, oldEntries] = [
    cellsOf(word, "mgloss", morphs),
    cellsOf(earlier, "mgloss", oldMorphs),
    cellsOf(earlier, "mentry", oldMorphs),
  ];
  const entries = origins(oldMorphs.map(bare), morphs.map(bare)).map((origin, at) => {
    const isKept =
      origin >= 0 &&
      bare(oldMorphs[origin]) === bare(morphs[at]) &&
      (oldGlosses[origin] ?? glosses[at]) === glosses[at];
    return (isKept && oldEntries[origin]) || "";
  });
  return { ...word, values: withEntry(word.values, "mentry", joinedCells(entries, morphs, word.form, "mentry")) };
}

/** The name that FLEx and LIFT have for a morpheme with these marks. */
export function morphType(morph: string): string {
  if (morph === bare(morph)) return "stem";
  if (/^-.+-$/.test(morph)) return "infix";
  if (morph.startsWith("=")) return "enclitic";
  if (morph.endsWith("=")) return "proclitic";
  return /^[-~]/.test(morph) ? "suffix" : "prefix";
}

export interface MorphChange {
  /** The position of the old morpheme that this one still is, or -1. */
  readonly origin: number;
  /** The cells to write. Undefined empties one. */
  readonly cells: ReadonlyMap<string, string | undefined>;
}

/** How to turn the morphemes of `before`, of which the file lists `count`, into those of `after`. */
export function morphChanges(
  before: Word | undefined,
  count: number,
  after: Word,
  fields: readonly string[],
): MorphChange[] | undefined {
  const all = ["mseg", ...fields];
  if (before && all.every((field) => tierValue(before, field) === tierValue(after, field))) return undefined;
  const [oldMorphs, morphs] = [before ? morphsOf(before, fields) : [], morphsOf(after, fields)];
  const sources = origins(oldMorphs.length === count ? oldMorphs.map(bare) : [], morphs.map(bare));
  const columns = all.map(
    (field) => [field, cellsOf(after, field, morphs), before ? cellsOf(before, field, oldMorphs) : []] as const,
  );
  return morphs.map((morph, at) => {
    const origin = sources[at] >= 0 && bare(oldMorphs[sources[at]]) === bare(morph) ? sources[at] : -1;
    const changed = columns.filter(([field, cells, oldCells]) => {
      if (origin < 0) return cells[at] !== undefined;
      return field === "mseg"
        ? filledValue(before!, field) !== filledValue(after, field) && cells[at] !== oldCells[origin]
        : cells[at] !== oldCells[origin];
    });
    return { origin, cells: new Map(changed.map(([field, cells]) => [field, cells[at]])) };
  });
}
