import { InputError } from "../../corpus/problem.ts";
import type { Resources } from "../../corpus/resources.ts";
import { readRows } from "./table.ts";

const SHAPE = "write lines like perro<TAB>dog, and start a comment with #";
const COLUMN_TITLE = /^(source|target|word|headword|form|lemma|translation|gloss|meaning|english)s?$/i;
/** `dog, hound` is two translations, and `1,000` is one. */
const BETWEEN_SENSES = /(?<=\S)(?:;\s*|,\s+)(?=\S)/;

/** A bilingual dictionary. Columns after the second, such as the scores that `lexicon` writes, are ignored. */
export function readDictionary(text: string, file: string): NonNullable<Resources["dictionary"]> {
  const rows = readRows(text.normalize("NFC"), file);
  const hasHeader = rows.length > 1 && rows[0].cells.slice(0, 2).every((cell) => COLUMN_TITLE.test(cell));
  if (rows.length === 0) throw new InputError(`this dictionary has no entries; ${SHAPE}`, file);
  return rows.slice(Number(hasHeader)).flatMap(({ cells: [source, target], line }) => {
    if (!source) throw new InputError(`there is no word in the first column; ${SHAPE}`, file, line);
    if (!target) throw new InputError(`"${source}" has no translation in a second column; ${SHAPE}`, file, line);
    return target.split(BETWEEN_SENSES).map((sense) => [source, sense] as const);
  });
}
