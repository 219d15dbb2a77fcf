/** Files whose lines are `key<TAB>item item`: prototypes, tag dictionaries and tag maps. */
import { InputError } from "../../corpus/problem.ts";
import { splitLines } from "../lines.ts";

export interface KeyedList {
  readonly key: string;
  readonly items: readonly string[];
  /** Counts from 1. */
  readonly line: number;
}

/** What the two columns hold, for messages. */
export interface ListShape {
  readonly key: string;
  readonly items: string;
  readonly example: string;
}

/** Editors often turn a typed tab into spaces. */
const TYPED_TAB = / {2,}/;
const COLUMN_TITLE = /^(words?|forms?|tokens?|prototypes?|examples?|labels?|tags?|pos|from|to|fine|coarse)$/i;

/** Spreadsheets put quotes around a cell, and double those inside it. */
function unquoted(cell: string): string {
  return /^"(?! )([^"]|"")+"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}

function cellsOf(line: string): string[] {
  return (line.includes("\t") ? line.split("\t") : line.trim().split(TYPED_TAB)).map((cell) => unquoted(cell.trim()));
}

/** `#` is also a word and a tag, so a line with a tab straight after its first word is no comment. */
function isSkipped(line: string): boolean {
  return line.trim() === "" || (line.startsWith("#") && !/^\S+\t+\S/.test(line));
}

function isHeader(cells: readonly string[]): boolean {
  return cells.length === 2 && cells.every((cell) => COLUMN_TITLE.test(cell));
}

export function readKeyedLists(text: string, file: string, shape: ListShape): KeyedList[] {
  const lists: KeyedList[] = [];
  splitLines(text.normalize("NFC")).forEach((content, index) => {
    if (isSkipped(content)) return;
    const cells = cellsOf(content);
    if (lists.length === 0 && isHeader(cells)) return;
    const fail = (cause: string): never => {
      throw new InputError(`${cause}; write lines like ${shape.example}, and start a comment with #`, file, index + 1);
    };
    const [key, ...rest] = cells;
    const items = rest.flatMap((cell) => cell.split(/\s+/)).filter(Boolean);
    if (key === "") fail(`there is no ${shape.key} before the tab`);
    if (rest.length === 0) fail(`there is no tab between the ${shape.key} and its ${shape.items}`);
    if (items.length === 0) fail(`the ${shape.key} "${key}" has no ${shape.items}`);
    lists.push({ key, items, line: index + 1 });
  });
  if (lists.length === 0) throw new InputError(`this file has no entries; write lines like ${shape.example}`, file);
  return lists;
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
