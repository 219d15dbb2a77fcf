/** A tree as a list of brackets, and as one part for each word in the manner of CoNLL-2005: `(S(NP*`, `*)`. */

/** Covers the words from `start` up to, but not including, `end`. Of brackets on the same words, the outer comes first. */
export interface Bracket {
  readonly label: string;
  readonly start: number;
  readonly end: number;
}

/** The field for the parts of a finished tree. */
export const TREE = "tree";
/** The field for the parts of an unfinished one, which leaves `tree` open to suggestions. */
export const DRAFT = "brackets";
export const TAG = "xpos";
export const NO_BRACKETS = "*";
export const NO_TAG = "_";
export const TRACE_TAG = "-NONE-";
export const ROOT_LABEL = "ROOT";

/** Whether a label only wraps the sentence. */
export function isWrapper(label: string): boolean {
  return label === "" || label === ROOT_LABEL || label === "TOP";
}

/** Without function tags and indices: `NP` for `NP-SBJ-1`. */
export function categoryOf(label: string): string {
  return /^[^-=]+/.exec(label)?.[0] ?? label;
}

/** Round brackets and spaces cannot stand in a word or label. */
export function escaped(text: string): string {
  return text
    .replaceAll("(", "-LRB-")
    .replaceAll(")", "-RRB-")
    .replace(/[ \t\r\n]/g, "_");
}

export function openedBy(part: string): string[] {
  return part.slice(0, part.lastIndexOf("*")).split("(").slice(1);
}

export function closedBy(part: string): number {
  return part.length - 1 - part.lastIndexOf("*");
}

/** Outer before inner, and left before right. */
export function inOrder<Item extends Bracket>(brackets: readonly Item[]): Item[] {
  return brackets.toSorted((a, b) => a.start - b.start || b.end - a.end);
}

/** A bracket left open runs to the end of the sentence, and one closed too many is passed over. */
export function bracketsOf(parts: readonly string[]): Bracket[] {
  const brackets: { label: string; start: number; end: number }[] = [];
  const open: typeof brackets = [];
  parts.forEach((part, start) => {
    for (const label of openedBy(part)) open.push(brackets[brackets.push({ label, start, end: parts.length }) - 1]);
    for (const closed of open.splice(Math.max(0, open.length - closedBy(part)))) closed.end = start + 1;
  });
  return brackets;
}

export function partsOf(brackets: readonly Bracket[], length: number): string[] {
  const parts = new Array<string>(length).fill(NO_BRACKETS);
  for (const { label, start, end } of inOrder(brackets).reverse()) {
    parts[start] = `(${label}${parts[start]}`;
    parts[end - 1] += ")";
  }
  return parts;
}

type Span = Omit<Bracket, "label">;

export function crosses(a: Span, b: Span): boolean {
  return (
    (a.start < b.start && b.start < a.end && a.end < b.end) || (b.start < a.start && a.start < b.end && b.end < a.end)
  );
}

export function hasSameWords(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

/** All the given brackets, as they are spelled, and those suggested ones that fit with them. */
export function completed<Item extends Bracket>(given: readonly Item[], suggested: readonly Item[]): Item[] {
  const unused = new Set(given);
  const phrases = given.filter(({ label }) => !isWrapper(label));
  const isLike = (a: Bracket, b: Bracket): boolean => hasSameWords(a, b) && categoryOf(a.label) === categoryOf(b.label);
  const unforeseen = phrases.filter((phrase) => !suggested.some((other) => isLike(phrase, other)));
  const fitting = suggested.flatMap((bracket) => {
    if (phrases.some((phrase) => crosses(phrase, bracket))) return [];
    if (unforeseen.some((phrase) => hasSameWords(phrase, bracket))) return [];
    const twin = phrases.find((phrase) => unused.has(phrase) && isLike(phrase, bracket));
    if (twin) unused.delete(twin);
    return [twin ?? bracket];
  });
  return inOrder([...unused, ...fitting]);
}

/** The brackets over the words that remain, given their old positions in order. */
export function narrowed(brackets: readonly Bracket[], kept: readonly number[]): Bracket[] {
  const position = (word: number): number => kept.findLastIndex((other) => other < word) + 1;
  return brackets
    .map(({ label, start, end }) => ({ label, start: position(start), end: position(end) }))
    .filter(({ start, end }) => start < end);
}
