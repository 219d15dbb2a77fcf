import { InputError } from "../../corpus/problem.ts";
import { isTitle, readRows, rowsUnder } from "../table.ts";

export interface CognateTable {
  readonly columns: readonly string[];
  /** As they were typed, each with a cell for every column. */
  readonly rows: readonly (readonly string[])[];
  /** The columns that hold words, not meanings or notes. */
  readonly languages: readonly number[];
}

const NOT_A_LANGUAGE = /^(|id|no\.?|number|gloss|meaning|concept|notes?|comments?|remarks?|source)$/i;
const MISSING = /^[-–—?_*]*$/;
const LONGEST_FORM = 60;

/** The form in a cell: "" for a dash or a question mark, and the first of several. */
export function formIn(cell: string): string {
  return MISSING.test(cell) ? "" : cell.replace(/^\*/, "").split(/[,;]\s/)[0];
}

/** The first row with several cells names the languages. */
export function readCognateTable(text: string, file: string): CognateTable {
  const all = readRows(text, file, { isHeader: () => false });
  const start = all.findIndex((row) => !isTitle(row));
  const columns = all[start]?.cells ?? [];
  const languages = [...columns.keys()].filter((column) => !NOT_A_LANGUAGE.test(columns[column]));
  if (languages.length < 2 || start === all.length - 1)
    throw new InputError(
      "a table of cognates needs a row that names two languages or more, with tabs between, and rows of words",
      file,
    );
  const rows = rowsUnder(all, start).map(({ cells, line }) => {
    if (cells.length > columns.length)
      throw new InputError(`this row has ${cells.length} cells, but the header has ${columns.length}`, file, line);
    if (languages.some((column) => formIn(cells[column] ?? "").length > LONGEST_FORM))
      throw new InputError(`a word here has over ${LONGEST_FORM} letters`, file, line);
    return columns.map((_, column) => cells[column] ?? "");
  });
  return { columns, rows, languages };
}
