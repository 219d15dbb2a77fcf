import { InputError } from "../../corpus/problem.ts";
import type { Resources } from "../../corpus/resources.ts";
import { readColumns } from "../table.ts";

const SHAPE = "write lines like perro<TAB>dog, and start a comment with #";
const TITLES = [/^(source|word|headword|form|lemma)s?$/i, /^(target|translation|gloss|meaning|english)(e?s)?$/i];
/** `dog, hound` is two translations, and `1,000` is one. */
const BETWEEN_SENSES = /(?<=\S)(?:;\s*|,\s+)(?=\S)/;

/** A bilingual dictionary. Columns after the second, such as the scores that `lexicon` writes, are ignored. */
export function readDictionary(text: string, file: string): NonNullable<Resources["dictionary"]> {
  const rows = readColumns(text.normalize("NFC"), file, TITLES);
  if (rows.length === 0) throw new InputError(`this dictionary has no entries; ${SHAPE}`, file);
  return rows.flatMap(({ cells: [source, target, ...more], line, isSpaced }) => {
    if (!source) throw new InputError(`there is no word in the first column; ${SHAPE}`, file, line);
    if (!target) throw new InputError(`"${source}" has no translation in a second column; ${SHAPE}`, file, line);
    if (isSpaced && more.some((cell) => Number.isNaN(Number(cell))))
      throw new InputError(`spaces alone do not show where the translation starts; ${SHAPE}`, file, line);
    return target.split(BETWEEN_SENSES).map((sense) => [source, sense] as const);
  });
}
