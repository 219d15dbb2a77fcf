/**
 * The layout of the Universal Propositions: ten columns of CoNLL-U, a predicate's roleset, and then a column of roles
 * for each predicate. All those are folded into one `roles` column to be read or written, and unfolded again.
 */
import type { Problem } from "../../corpus/problem.ts";
import { NO_PREDICATE, readProposition, rolesetWithoutSense, writeProposition } from "../../corpus/roles.ts";
import type { Dialect } from "../format.ts";
import { STANDARD_COLUMNS, type Columns } from "./columns.ts";
import { isBlank, isComment } from "./read.ts";

export const FOLDED_COLUMNS: Columns = [...STANDARD_COLUMNS, "roles"];
const ROLESET = STANDARD_COLUMNS.length;
const [FORM, LEMMA] = [1, 2];
const PREDICATE = "V";
const CHARACTERS_SEEN = 16_000;

type Cells = readonly string[];

/** Most words must have an eleventh column that is empty or holds a roleset. */
export function hasPropositions(head: string): boolean {
  const seen = head.slice(0, CHARACTERS_SEEN);
  // This is asked after every edit, and most files have no eleventh column at all.
  if (!/^\d+(?:\t[^\t\r\n]*){10}/m.test(seen)) return false;
  const rows = seen.match(/^\d+\t.*/gm) ?? [];
  const fitting = rows.filter((row) => {
    const cell = cellsOf(row)?.at(ROLESET)?.trim();
    return cell !== undefined && /^_?$|\.\w+$/.test(cell);
  });
  return 2 * fitting.length > rows.length && !/^\uFEFF?#\s*global\.columns/im.test(head);
}

/** Undefined for a line that is not a row. Empty cells at the end do not count. */
function cellsOf(line: string): Cells | undefined {
  const cells = isBlank(line) || isComment(line) ? [] : line.split("\t");
  while (cells.length > ROLESET && isBlank(cells.at(-1)!)) cells.pop();
  return cells.length >= ROLESET ? cells : undefined;
}

function isWord(cells: Cells | undefined): cells is Cells {
  return /^\d+$/.test(cells?.[0].trim() ?? "");
}

function labelAt(cells: Cells, column: number): string | undefined {
  const label = cells.at(column)?.trim();
  return label && label !== NO_PREDICATE ? label : undefined;
}

function predicatesOf(words: readonly Cells[]): Cells[] {
  return words.filter((cells) => labelAt(cells, ROLESET));
}

function folded(lines: readonly string[]): string[] {
  const rows = lines.map(cellsOf);
  const words = rows.filter(isWord);
  const predicates = predicatesOf(words);
  const valueOf = (predicate: Cells): string => {
    const column = ROLESET + 1 + predicates.indexOf(predicate);
    const marked = words.flatMap((cells, word) =>
      labelAt(cells, column) ? { word, role: labelAt(cells, column)! } : [],
    );
    // The V is implied where it is only on the predicate itself.
    const isImplied = marked.every(({ word, role }) => role !== PREDICATE || words[word] === predicate);
    const args = marked.filter(({ role }) => !isImplied || role !== PREDICATE);
    return writeProposition({ roleset: labelAt(predicate, ROLESET), args });
  };
  return rows.map((cells, line) =>
    cells ? [...cells.slice(0, ROLESET), predicates.includes(cells) ? valueOf(cells) : "_"].join("\t") : lines[line],
  );
}

/** For the lines of one sentence. */
function unfolded(lines: readonly string[]): string[] {
  const rows = lines.map(cellsOf);
  const words = rows.filter(isWord);
  const predicates = predicatesOf(words);
  const propositions = predicates.map((cells) => readProposition(cells[ROLESET]));
  return rows.map((cells, line) => {
    if (!cells) return lines[line];
    const [word, own] = [words.indexOf(cells), predicates.indexOf(cells)];
    const roles = propositions.map(({ args }, at) => {
      const isImplied = at === own && args.every(({ role }) => role !== PREDICATE);
      return args.find((argument) => word >= 0 && argument.word === word)?.role ?? (isImplied ? PREDICATE : "_");
    });
    const roleset =
      own < 0 ? "_" : (propositions[own].roleset ?? rolesetWithoutSense(labelAt(cells, LEMMA) ?? cells[FORM]));
    return [...cells.slice(0, ROLESET), roleset, ...roles].join("\t");
  });
}

/** A column too many or too few leaves it unclear which predicate a role belongs to. */
function columnProblems(lines: readonly string[]): Problem[] {
  const rows = lines.map(cellsOf);
  const count = predicatesOf(rows.filter(isWord)).length;
  const wanted = ROLESET + 1 + count;
  return rows.flatMap((cells, line): Problem[] => {
    if (!isWord(cells)) return [];
    const isShort = count > 0 && lines[line].split("\t").length < wanted;
    if (!isShort && !cells.some((_, column) => column >= wanted && labelAt(cells, column))) return [];
    const message = `This line has ${cells.length} of ${wanted} columns: 11, and one for each of the ${count} rolesets in column 11.`;
    return [{ line, severity: "error", code: "number-of-columns", message }];
  });
}

/** `base` is the dialect of `FOLDED_COLUMNS`. */
export function propositionsDialect(base: Dialect): Dialect {
  return {
    ...base,
    id: "propositions",
    firstLayers: ["roles"],
    read(lines) {
      const [reading, problems] = [base.read(folded(lines)), columnProblems(lines)];
      return reading.sentence && problems.length > 0 ? { problems } : reading;
    },
    write(sentences, source) {
      const old = source && { ...source, lines: folded(source.lines) };
      // A row that means the same keeps its bytes.
      const typed = new Map(old && unfolded(old.lines).map((line, at) => [line, source.lines[at]]));
      const blocks: string[][] = [[]];
      for (const line of base.write(sentences, old)) {
        blocks.at(-1)!.push(line);
        if (isBlank(line)) blocks.push([]);
      }
      return blocks.flatMap(unfolded).map((line) => (cellsOf(line) && typed.get(line)) ?? line);
    },
    layout(source) {
      const layout = base.layout(source);
      // Column 11 is far off the screen, so these hints stand where those of the fields in MISC do.
      return { ...layout, hintAt: (word, field) => layout.hintAt(word, field === "roles" ? "entity" : field) };
    },
    check: (source) => base.check!({ ...source, lines: folded(source.lines) }),
  };
}
