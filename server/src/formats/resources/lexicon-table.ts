/** A lexicon of morphemes as a table, with one row for each sense. */
import { InputError } from "../../corpus/problem.ts";
import type { LexiconEntry } from "../../corpus/resources.ts";
import { readColumns } from "../table.ts";

const SHAPE = "write lines like -ka<TAB>PL<TAB>category, and start a comment with #";

/** Form, gloss, category, variants and homograph number: the order in a table with no header. */
const TITLES = [
  /^(forms?|morph(eme)?s?|lexemes?( form)?|headwords?|lemmas?|entry|words?|citation( form)?|lx)$/i,
  /^(gloss(es)?|meanings?|senses?|english|translations?|definitions?|ge)$/i,
  /^(categor(y|ies)|cat|pos|part of speech|grammatical info\.?|class|ps)$/i,
  /^(variants?|allomorphs?|alternates?)$/i,
  /^(homographs?|homonyms?|hm)( number)?$/i,
];

/** Word processors turn an affix's hyphen into a dash. */
function withHyphens(form: string): string {
  return form.replace(/^[\u2010-\u2014]|[\u2010-\u2014]$/g, "-");
}

export function readLexiconTable(text: string, file: string): LexiconEntry[] {
  const rows = readColumns(text.normalize("NFC"), file, TITLES);
  if (rows[0]?.cells.some((cell) => /^gloss(es)?$/i.test(cell)))
    throw new InputError(`no heading says "form"; ${SHAPE}`, file, rows[0].line);
  const entries = new Map<string, LexiconEntry>();
  for (const { cells, line } of rows) {
    const [typed, glosses = "", category = "", variants = "", number = ""] = cells;
    const form = withHyphens(typed);
    if (form === "") throw new InputError(`this row has no form; ${SHAPE}`, file, line);
    if (glosses === "") throw new InputError(`"${form}" has no gloss; ${SHAPE}`, file, line);
    const homograph = Number(number);
    if (!Number.isInteger(homograph) || homograph < 0)
      throw new InputError(`"${number}" is not a homograph number`, file, line);
    const id = homograph ? `${form}:${homograph}` : form;
    const { forms = [form], senses = [] } = entries.get(id) ?? {};
    const others = variants
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(withHyphens);
    const added = glosses
      .split(";")
      .map((gloss) => gloss.trim())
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
