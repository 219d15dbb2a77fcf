/** The `links` field: `en:3+4,fr:0` links a word to the third and fourth English tokens, and to no French one. */
import type { Word } from "../../corpus/sentence.ts";
import { canonicalLanguage } from "../../corpus/translations.ts";

const ITEM = /^([a-z]{2,3}):(\d+(?:\+\d+)*)$/i;

/** Positions count from 0. Undefined when nobody has decided the word's links to this language. */
export function fixedLinks(word: Word, language: string): number[] | undefined {
  for (const item of word.values.links?.split(",") ?? []) {
    const match = ITEM.exec(item.trim());
    if (match && canonicalLanguage(match[1]) === language)
      return match[2].split("+").flatMap((number) => (Number(number) > 0 ? Number(number) - 1 : []));
  }
  return undefined;
}
