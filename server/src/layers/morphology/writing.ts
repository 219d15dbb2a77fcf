/** What the writing of a sentence adds to a word: a capital, and punctuation attached to it. */
import { memoised } from "../../models/glossing/memo.ts";

export interface Written {
  readonly lead: string;
  readonly core: string;
  readonly trail: string;
}

// Apostrophes are often letters, and hyphens are boundaries.
const OUTSIDE = /(?!['’\-@#%&_/\\*])\p{P}/u;

export function peel(form: string): Written {
  const text = form.normalize("NFC");
  let [start, end] = [0, text.length];
  while (start < end && OUTSIDE.test(text[start])) start++;
  while (start < end && OUTSIDE.test(text[end - 1])) end--;
  if (start === end) return { lead: "", core: text, trail: "" };
  return { lead: text.slice(0, start), core: text.slice(start, end), trail: text.slice(end) };
}

// Ø is how a zero morpheme is written.
const CASED = /(?!Ø-)[\p{Lu}\p{Ll}]/u;

function isAllCapitals(text: string): boolean {
  return /\p{Lu}.*\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
}

export function isCapitalised(text: string): boolean {
  const first = CASED.exec(text)?.[0];
  return first !== undefined && first !== first.toLowerCase();
}

// The lower case of a dotted capital I has a combining dot that no orthography writes.
export function inLowerCase(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase();
}

/** Other capitals stay: they may be letters in their own right, or stand for a vowel that harmonises. */
export const lowered = memoised((text) => (isAllCapitals(text) ? inLowerCase(text) : text.replace(CASED, inLowerCase)));

/** Undoes `lowered`, for a value that belongs to a word written as `form`. */
export function raised(value: string, form: string): string {
  if (isAllCapitals(form)) return value.toUpperCase();
  const written = CASED.exec(form)?.[0] ?? "";
  return value.replace(CASED, (first) =>
    isCapitalised(written) && inLowerCase(written) === first ? written : first.toUpperCase(),
  );
}

const composed = memoised((text) => text.normalize("NFC"));

/** A value without the punctuation that it repeats from its word. */
export function undressed(value: string, { lead, trail }: Pick<Written, "lead" | "trail">): string {
  const text = composed(value);
  const start = text.startsWith(lead) ? lead.length : 0;
  return text.slice(start, text.endsWith(trail) ? text.length - trail.length : text.length) || text;
}
