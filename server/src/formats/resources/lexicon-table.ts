/** A lexicon of morphemes as a table, with one row for each sense. */
import { InputError } from "../../corpus/problem.ts";
import type { LexiconEntry } from "../../corpus/resources.ts";
import { readRows, type Row } from "./table.ts";

const SHAPE = "write lines like -ka<TAB>PL<TAB>category, and start a comment with #";

/** In the order that they have in a table with no header. */
const TITLES = {
  form: /^(forms?|morph(eme)?s?|lexemes?( form)?|headwords?|lemmas?|entry|words?|citation( form)?|lx)$/i,
  gloss: /^(gloss(es)?|meanings?|senses?|english|translations?|definitions?|ge)$/i,
  category: /^(categor(y|ies)|cat|pos|part of speech|grammatical info\.?|class|ps)$/i,
  variants: /^(variants?|allomorphs?|alternates?)$/i,
  homograph: /^(homographs?|homonyms?|hm)( number)?$/i,
};
type Column = keyof typeof TITLES;
const COLUMNS = Object.keys(TITLES) as Column[];
/** A header may follow a title. */
const LATEST_HEADER = 3;

function isHeader({ cells }: Row): boolean {
  return [TITLES.form, TITLES.gloss].every((title) => cells.some((cell) => title.test(cell)));
}

/** Spreadsheets take `-ka` and `=ni` for formulas, so people type an apostrophe first; or the form is already lost. */
function checkedForm(cell: string, file: string, line: number): string {
  if (cell === "") throw new InputError(`this row has no form; ${SHAPE}`, file, line);
  if (/^#[A-Z]+[?!]$/.test(cell))
    throw new InputError(
      `a spreadsheet turned this form into ${cell}; format the column as text and type it again`,
      file,
      line,
    );
  return cell.replace(/^'(?=[-=])/, "").replace(/^[\u2010-\u2014]|[\u2010-\u2014]$/g, "-");
}

export function readLexiconTable(text: string, file: string): LexiconEntry[] {
  const rows = readRows(text.normalize("NFC"), file);
  const header = rows.slice(0, LATEST_HEADER).findIndex(isHeader);
  if (header < 0 && /^gloss(es)?$/i.test(rows[0]?.cells[0] ?? ""))
    throw new InputError(`the header names no column of forms; ${SHAPE}`, file, rows[0].line);
  const positions = COLUMNS.map((column, at) =>
    header < 0 ? at : rows[header].cells.findIndex((cell) => TITLES[column].test(cell)),
  );
  const entries = new Map<string, LexiconEntry>();
  for (const { cells, line } of rows.slice(header + 1)) {
    const [cell, glosses, category, variants, number] = positions.map((position) => cells[position] ?? "");
    const form = checkedForm(cell, file, line);
    if (glosses === "") throw new InputError(`"${form}" has no gloss; ${SHAPE}`, file, line);
    const homograph = Number(number);
    if (!Number.isInteger(homograph) || homograph < 0)
      throw new InputError(`"${number}" is not a homograph number`, file, line);
    const id = homograph ? `${form}:${homograph}` : form;
    const { forms = [form], senses = [] } = entries.get(id) ?? {};
    const others = variants
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((variant) => checkedForm(variant, file, line));
    const added = glosses
      .split(/\s*;\s*/)
      .filter(
        (gloss) => gloss && !senses.some((sense) => sense.gloss === gloss && (sense.category ?? "") === category),
      );
    entries.set(id, {
      id,
      forms: [...new Set([...forms, ...others])],
      homograph: homograph || undefined,
      senses: [...senses, ...added.map((gloss) => ({ gloss, category: category || undefined }))],
    });
  }
  if (entries.size === 0) throw new InputError(`this lexicon has no entries; ${SHAPE}`, file);
  return [...entries.values()];
}
