/** The `links` field: `en:3+4,fr:0` links a word to the third and fourth English tokens, and to no French one. */
import { withValue, type Sentence, type Word } from "./sentence.ts";
import { canonicalLanguage } from "./translations.ts";

const ITEM = /^([a-z]{2,3}):(\d+(?:\+\d+)*)$/i;

function itemsOf(value: string | undefined): string[] {
  return value?.split(",").map((item) => item.trim()) ?? [];
}

/** Positions count from 0. Undefined for an item that is not well formed. */
export function parseLinks(value: string): ({ language: string; positions: number[] } | undefined)[] {
  return itemsOf(value).map((item) => {
    const match = ITEM.exec(item);
    if (!match) return undefined;
    const numbers = [...new Set(match[2].split("+").map(Number))].filter(Boolean).sort((a, b) => a - b);
    return { language: canonicalLanguage(match[1]), positions: numbers.map((number) => number - 1) };
  });
}

/** Undefined when nobody has decided the word's links to this language. */
export function fixedLinks({ values: { links } }: Word, language: string): number[] | undefined {
  return links === undefined ? undefined : parseLinks(links).find((item) => item?.language === language)?.positions;
}

/** With no `positions`, the word's links to this language are left to the model again. */
export function withFixedLinks(
  sentence: Sentence,
  word: number,
  language: string,
  positions?: readonly number[],
): Sentence {
  const items = itemsOf(sentence.words[word].values.links).filter((item) => parseLinks(item)[0]?.language !== language);
  if (positions) items.push(`${language}:${positions.map((position) => position + 1).join("+") || 0}`);
  return withValue(sentence, word, "links", items.join(",") || undefined);
}
