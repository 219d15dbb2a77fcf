/** Lists of `field:value` that the corpus keeps beside a word: automatic, rejected and checked values. */
import { hashText } from "./hash.ts";
import { withValue, type Sentence, type Values, type Word } from "./sentence.ts";

const FITS_IN_A_LIST = /^[^\s,|=#()]{1,24}$/;

/** Values that are long or hold a separator or a bracket are recorded by a short hash. */
function markOf(field: string, value: string): string {
  const spelling = value.normalize("NFC");
  return `${field}:${FITS_IN_A_LIST.test(spelling) ? spelling : `#${(hashText(spelling) >>> 2).toString(36)}`}`;
}

export function hasMark(list: string | undefined, field: string, value: string): boolean {
  return list?.normalize("NFC").split(",").includes(markOf(field, value)) ?? false;
}

/** Adds a value to one of the word's lists. */
export function withMark(
  sentence: Sentence,
  word: number,
  list: "rejected" | "checked",
  field: string,
  value: string,
): Sentence {
  const marks = sentence.words[word].values[list];
  if (hasMark(marks, field, value)) return sentence;
  return withValue(sentence, word, list, `${marks ? `${marks},` : ""}${markOf(field, value)}`);
}

export function isRejected(word: Word, field: string, value: string): boolean {
  return hasMark(word.values.rejected, field, value);
}

/** The mark that a file holds for these automatic values, if there are any. */
export function automaticMark(automatic: Values | undefined): string | undefined {
  const marks: string[] = [];
  for (const field in automatic) if (automatic[field] !== undefined) marks.push(markOf(field, automatic[field]));
  return marks.join(",") || undefined;
}

/** Parts what a file holds into decisions and automatic values. A value that no longer fits its mark is a decision. */
export function partByMark(filled: Values, mark: string): Pick<Word, "values" | "automatic"> {
  const values: Record<string, string> = {};
  const automatic: Record<string, string> = {};
  for (const [field, value] of Object.entries(filled)) {
    if (value !== undefined) (hasMark(mark, field, value) ? automatic : values)[field] = value;
  }
  return { values, automatic };
}
