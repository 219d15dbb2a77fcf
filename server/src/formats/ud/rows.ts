/** A sentence as the validator sees it: the cells of each line exactly as typed, and a place to report faults. */
import type { Problem, Severity } from "../../corpus/problem.ts";
import { STANDARD_COLUMNS, type Columns } from "../conllu/columns.ts";

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  readonly kind: "word" | "multiword" | "empty";
  readonly id: string;
  readonly form: string;
  readonly upos: string;
  readonly feats: string;
  readonly head: string;
  readonly deprel: string;
  readonly deps: string;
  readonly misc: string;
}

export interface CommentLine {
  readonly line: number;
  readonly text: string;
}

export interface Rows {
  readonly comments: readonly CommentLine[];
  readonly rows: readonly Row[];
  readonly words: readonly Row[];
}

/** A word in the basic tree. Its relation has no subtype. */
export interface Node {
  readonly row: Row;
  readonly id: number;
  readonly relation: string;
  parent?: Node;
  readonly children: Node[];
}

/** A line, or one of its cells. */
export type Place = number | readonly [row: Row, column: string];

/**
 * Collects faults. Strictly, each has the severity that the official validator gives it. Otherwise the file is work in
 * progress: only what cannot be meant is an error, and what is merely unfinished is passed over.
 */
export class Report {
  readonly problems: Problem[] = [];
  /** The position of each standard column, or -1. */
  readonly places: Readonly<Record<string, number>>;

  constructor(
    readonly columns: Columns,
    readonly isStrict: boolean,
  ) {
    this.places = Object.fromEntries(STANDARD_COLUMNS.map((name) => [name, columns.indexOf(name)]));
  }

  /** Wrong under any guidelines. */
  impossible(place: Place, code: string, message: string): void {
    this.add(place, "error", code, message);
  }

  /** Against UD's rules. `fix` is the text that the cell or line should certainly have. */
  invalid(place: Place, code: string, message: string, fix?: string): void {
    this.add(place, this.isStrict ? "error" : "warning", code, message, fix);
  }

  /** Against UD's rules, but ordinary in unfinished work or under a project's own guidelines. */
  unfinished(place: Place, code: string, message: string, fix?: string): void {
    if (this.isStrict) this.add(place, "error", code, message, fix);
  }

  /** What UD only advises. */
  advise(place: Place, code: string, message: string): void {
    if (this.isStrict) this.add(place, "warning", code, message);
  }

  /** Whether an empty value in this column is a fault. */
  requires(column: string): boolean {
    return this.isStrict && this.columns.includes(column);
  }

  private add(place: Place, severity: Severity, code: string, message: string, text?: string): void {
    const fix =
      text === undefined
        ? undefined
        : { title: typeof place === "number" ? "Mend this line" : `Change to ${text}`, text };
    if (typeof place === "number") {
      this.problems.push({ line: place, severity, code, message, fix });
      return;
    }
    const [{ line, cells }, name] = place;
    const column = this.columns.indexOf(name);
    const start = cells.slice(0, column).reduce((length, cell) => length + cell.length + 1, 0);
    const range = column < 0 ? {} : { start, end: start + cells[column].length, fix };
    this.problems.push({ line, severity, code, message, ...range });
  }
}

/** Whether a FEATS or MISC cell has this item, or with `Name=` any item of that name. */
export function hasItem(cell: string, item: string): boolean {
  return (
    cell.includes(item) && cell.split("|").some((each) => (item.endsWith("=") ? each.startsWith(item) : each === item))
  );
}

/** A relation without its subtype. */
export function mainType(relation: string): string {
  const colon = relation.indexOf(":");
  return colon < 0 ? relation : relation.slice(0, colon);
}
