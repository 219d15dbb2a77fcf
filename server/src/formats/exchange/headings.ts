/** Works out what each column of a spreadsheet holds. */
import { translationIn } from "../../corpus/translations.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";
import { looseCells, TITLE_ROWS, type Row } from "../table.ts";
import { languageNamed } from "./languages.ts";
import { WORDS } from "./word-lines.ts";

/** A table with this column has a row for each word. */
export const FORM_COLUMN = "form";
/** Tags that may be those of words or of morphemes. */
export const TAG_COLUMN = "pos";
export const META_LANGUAGE = "meta_language_id";

/** What people and CLDF call the columns. Any other heading is the key of a comment. */
const HEADINGS: readonly (readonly [key: string, heading: RegExp])[] = [
  ["sent_id", /^(id|(sent(ence)?|example|line)_?(id|no\.?|number|#)|ref(erence)?|no\.?|nr\.?|#|number)$/],
  ["text", /^(text[oe]?|sentences?|primary_text|transcri(ption|pción|ção|pt)|utterance|vernacular|source_text)$/],
  ["translation", /^((free_)?translations?|translated_text|target(_text)?|tradu(ction|cción|ção))$/],
  ["mseg", /^(analy[sz]ed_word|mor(ph[eè]mes?|femas?)(_breaks?)?|segmentation)$/],
  ["mgloss", /^(morpheme_)?glos(s|ses|es?|as?)$/],
  ["gloss", /^word_gloss$/],
  [TAG_COLUMN, /^(pos(_tags?)?|parts?_of_speech|tags?|labels?)$/],
  ["note", /^word_note$/],
  ["sent_note", /^note$/],
  ["language", /^language_id$/],
  [WORDS, /^(words|tokens)$/],
  [FORM_COLUMN, /^(word(_?form)?|form|token)$/],
  [META_LANGUAGE, /^meta_language_id$/],
];
/** Beside a column of text, these say where an example comes from. */
const MAY_BE_TEXT = /^(source|original)$/i;
const LONGEST_HEADING = 100;

function knownKey(heading: string): string | undefined {
  if (heading.length > LONGEST_HEADING) return undefined;
  if (translationIn({ key: heading, value: "?" }) && /[_[]/.test(heading)) return heading;
  const name = heading.normalize("NFC").toLowerCase().replace(/\s+/g, "_");
  const known = HEADINGS.find(([, pattern]) => pattern.test(name))?.[0] ?? WORD_FIELDS.find((field) => field === name);
  const language = known ? undefined : languageNamed(heading.replace(/(free )?translation|[():]/gi, ""));
  return language ? `text_${language}` : known;
}

function isTranslationKey(key: string | undefined): boolean {
  return key !== undefined && translationIn({ key, value: "?" }) !== undefined;
}

export function isHeader(cells: readonly string[]): boolean {
  const keys = cells.map(knownKey);
  const has = (...wanted: string[]): boolean => keys.some((key) => key && wanted.includes(key));
  if (has(FORM_COLUMN)) return keys.filter(Boolean).length > 1;
  if (has("text", WORDS)) return true;
  return cells.filter(Boolean).length > 1 && (has("mseg", "mgloss") || keys.some(isTranslationKey));
}

/** Whether a text starts with a row of tab-separated headings, rather than with a word and its label. */
export function hasTabbedHeadings(head: string): boolean {
  return head.split(/[\r\n]+/, TITLE_ROWS).some((line) => looseCells(line, "\t").filter(knownKey).length > 1);
}

/** Of the columns that may hold the text, the fullest: `Text` may be a story's name, and `Sentence` a number. */
function textColumn(headings: readonly string[], keys: readonly (string | undefined)[], body: readonly Row[]): number {
  const among = (test: (column: number) => boolean): number[] => [...headings.keys()].filter(test);
  const named = [among((at) => keys[at] === "text"), among((at) => MAY_BE_TEXT.test(headings[at]))];
  const hasWords = keys.some((key) => key === WORDS || key === FORM_COLUMN);
  const others = [
    among((at) => !keys[at]),
    keys.includes("mseg") ? [] : among((at) => isTranslationKey(keys[at])).slice(0, 1),
  ];
  const lettersIn = (column: number): number =>
    body.reduce((count, { cells }) => count + (cells[column]?.length ?? 0), 0);
  // Beside analysed words, an unknown column is the text only if it is about as long as they are.
  const least = keys.includes("mseg") ? lettersIn(keys.indexOf("mseg")) / 2 : 1;
  const candidates = hasWords
    ? named[0]
    : [...named, ...others.map((columns) => columns.filter((at) => lettersIn(at) >= least))].find(
        ({ length }) => length > 0,
      );
  return candidates?.map((at) => [at, lettersIn(at)]).sort((a, b) => b[1] - a[1])[0]?.[0] ?? -1;
}

/** The field or comment key of each column. Only translations may share one. */
export function keysOf(headings: readonly string[], body: readonly Row[]): string[] {
  const known = headings.map(knownKey);
  const text = textColumn(headings, known, body);
  const taken = new Set(["text"]);
  return headings.map((heading, at) => {
    if (at === text) return "text";
    const own = heading.replace(/[\s=]+/g, " ").trim() || `column_${at + 1}`;
    const isFree = (key: string | undefined): boolean =>
      key !== undefined && (!taken.has(key) || isTranslationKey(key));
    const key = [known[at], known[at] === own.toLowerCase() ? undefined : own].find(isFree) ?? `${own}_${at + 1}`;
    taken.add(key);
    return key;
  });
}

/** Without headings: an optional column of identifiers, the text, and its translations. */
export function assumedKeys(rows: readonly Row[]): string[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const hasIds = width > 1 && rows.every(({ cells: [first] }) => /\d/.test(first) && !/\s/.test(first));
  const keys = [...(hasIds ? ["sent_id"] : []), "text"];
  return [...keys, ...Array<string>(width - keys.length).fill("translation")];
}
