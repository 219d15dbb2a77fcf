/** Files whose lines are `key<TAB>item item`: prototypes, tag dictionaries and tag maps. */
import { InputError } from "../../corpus/problem.ts";
import { readColumns } from "../table.ts";

export interface KeyedList {
  readonly key: string;
  readonly items: readonly string[];
  /** Counts from 1. */
  readonly line: number;
}

/** What the two columns hold, for messages, and what a header may call them. */
export interface ListShape {
  readonly key: string;
  readonly items: string;
  readonly example: string;
  readonly titles: readonly [key: RegExp, items: RegExp];
}

export const LABEL_TITLE = /^(labels?|tags?|[ux]?pos( tags?)?|parts? of speech|categor(y|ies))$/i;

export function readKeyedLists(text: string, file: string, shape: ListShape): KeyedList[] {
  const rows = readColumns(text.normalize("NFC"), file, shape.titles);
  if (rows.length === 0) throw new InputError(`this file has no entries; write lines like ${shape.example}`, file);
  return rows.map(({ cells: [key, ...rest], line }) => {
    const items = rest.flatMap((cell) => cell.split(/\s+/)).filter(Boolean);
    if (key !== "" && items.length > 0) return { key, items, line };
    const cause = key
      ? `the ${shape.key} "${key}" has no ${shape.items} after a tab`
      : `there is no ${shape.key} before the tab`;
    throw new InputError(`${cause}; write lines like ${shape.example}, and start a comment with #`, file, line);
  });
}

/** Lines with the same key add up. */
export function merged(lists: readonly KeyedList[]): [key: string, items: string[]][] {
  const itemsOf = new Map<string, Set<string>>();
  for (const { key, items } of lists) {
    const known = itemsOf.get(key) ?? new Set();
    for (const item of items) known.add(item);
    itemsOf.set(key, known);
  }
  return [...itemsOf].map(([key, items]) => [key, [...items]]);
}

/** `dog, cat` is two items, but a comma that stands alone is an item itself. */
export function withoutCommas(list: KeyedList): KeyedList {
  return { ...list, items: list.items.map((item) => item.replace(/(?<=[\p{L}\p{M}\p{N}])[,;]$/u, "")) };
}

/** A label goes into a corpus's column, where a space or the mark of an empty value cannot stand. */
export function checkLabel(label: string, file: string, line: number): void {
  if (/\s/.test(label)) throw new InputError(`the label "${label}" has a space in it`, file, line);
  if (label === "_") throw new InputError(`"_" marks an empty value, so it cannot be a label`, file, line);
}

/** Each method keeps a number for every word and label. */
const MOST_LABELS = 500;

export function checkLabelCount(labels: Iterable<string>, file: string): void {
  const { size } = new Set(labels);
  if (size > MOST_LABELS)
    throw new InputError(`it has ${size} labels, and the limit is ${MOST_LABELS}; are its columns swapped?`, file);
}
