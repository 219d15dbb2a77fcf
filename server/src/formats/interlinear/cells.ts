/** Between a word's value and the cells that show it. */
import { joinMarked, joinMorphemes, markedMorphemes, splitMorphemes, type Morpheme } from "../../corpus/morphemes.ts";
import { MORPHEME_FIELDS } from "./style.ts";

const UNDECIDED = new Set(["_", "?", "???", "***"]);
const MISSING_MORPHEME = "***";
const MARKS = "-=~";

/** The boundary marks before a cell's text, the text, and the marks after it. */
function edgesOf(cell: string): [string, string, string] {
  let [start, end] = [0, cell.length];
  while (start < end && MARKS.includes(cell[start])) start++;
  while (end > start && MARKS.includes(cell[end - 1])) end--;
  return [cell.slice(0, start), cell.slice(start, end), cell.slice(end)];
}

function isMark(cell: string): boolean {
  return /^[-=~]+$/.test(cell);
}

export function bare(cell: string): string {
  return edgesOf(cell)[1] || cell;
}

/** `text` with the boundary marks that `morph` has. */
export function markedLike(morph: string, text: string): string {
  const [before, , after] = edgesOf(morph);
  return isMark(morph) ? morph : before + bare(text) + after;
}

/** What stands in a tier for a word that is not yet decided. */
export function placeholder(form: string, field: string, isToolbox: boolean): string {
  const [usual, other] = isToolbox && MORPHEME_FIELDS.includes(field) ? ["***", "_"] : ["_", "???"];
  return form === usual ? other : usual;
}

/** `morphs` are the cells of the morpheme tier that `cells` stand under. */
export function valueOfCells(
  cells: readonly string[],
  morphs: readonly string[],
  form: string,
  field: string,
): string | undefined {
  // In the roles tier a question mark is a value: an argument whose role is wanted.
  const isUndecided = (cell: string): boolean =>
    cell === "" || (UNDECIDED.has(bare(cell)) && cell !== form && !(field === "roles" && cell === "?"));
  const filled = cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1);
  if (filled.every((cell) => isUndecided(cell) || (filled.length > 1 && isMark(cell)))) return undefined;
  if (filled.length === 1) return filled[0].replace(/ (?=[-=~])|(?<=[-=~]) /g, "");
  return joinMarked(filled.map((cell, at) => markedLike(morphs[at], cell || MISSING_MORPHEME)));
}

/** The morphemes, with each infix left inside its host. */
function hostsOf(value: string): Morpheme[] {
  const groups: Morpheme[][] = [];
  for (const morpheme of splitMorphemes(value)) {
    if (morpheme.infixAt === undefined) groups.push([morpheme]);
    else groups[groups.length - 1].push(morpheme);
  }
  return groups.map(([host, ...infixes]) => ({
    text: joinMorphemes([{ ...host, mark: "" }, ...infixes]),
    mark: host.mark,
  }));
}

/** The stem is the first morpheme with a gloss in small letters, or else the longest. */
function stemOf(morphs: readonly Morpheme[], glosses: readonly Morpheme[]): number {
  const lexical = glosses.findIndex(({ text }) => /^\p{Lu}?[\p{Ll}\p{Lo}]/u.test(text));
  if (lexical >= 0 && glosses.length === morphs.length) return lexical;
  return morphs.reduce((best, { text }, at) => (text.length > morphs[best].text.length ? at : best), 0);
}

/** A cell for each morpheme, with the marks on the affixes. */
export function morphCells(mseg: string, mgloss = ""): string[] {
  const hosts = hostsOf(mseg);
  return markedMorphemes(hosts, stemOf(hosts, hostsOf(mgloss)));
}

/** A cell under each of `morphs`. A value with other morphemes or marks goes whole into the first. */
export function cellsUnderMorphs(value: string, morphs: readonly string[]): string[] {
  const hosts = hostsOf(value);
  const whole = [value, ...morphs.slice(1).map(() => "")];
  if (morphs.length < 2 || hosts.length !== morphs.filter((morph) => !isMark(morph)).length) return whole;
  let next = 0;
  const cells = morphs.map((morph) => (isMark(morph) ? morph : markedLike(morph, hosts[next++].text)));
  return joinMarked(cells) === value ? cells : whole;
}
