/**
 * A suggestion names a whole expression from any of its words: its category, and where the other words are. So
 * `VID@-1+2` is this word, the one before it and the second after it. Rejections are recorded in the same form.
 */
import { isRejected, withMark } from "../../corpus/marks.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Occurrence } from "../../models/phrases/trie.ts";

/** The field under which a word's list of rejections holds patterns that are rejected everywhere. */
export const PATTERN_MARK = "phrase";

export function valueAt(word: number, words: Occurrence, category = ""): string {
  const offsets = words.filter((other) => other !== word).map((other) => `${other > word ? "+" : ""}${other - word}`);
  return `${category}@${offsets.join("")}`;
}

export function readValue(word: number, value: string): { words: Occurrence; category?: string } | undefined {
  const match = /^([^\s;|@]*)@((?:[-+]\d+)*)$/.exec(value);
  if (!match) return undefined;
  const others = (match[2].match(/[-+]\d+/g) ?? []).map((offset) => word + Number(offset));
  return { words: [...new Set([word, ...others])].sort((a, b) => a - b), category: match[1] || undefined };
}

export function withRejection(sentence: Sentence, words: Occurrence): Sentence {
  return withMark(sentence, words[0], "rejected", "mwe", valueAt(words[0], words));
}

/** Whether these words were rejected at any of them, under any of these categories or none. */
export function isRejectedHere(sentence: Sentence, words: Occurrence, categories: readonly string[]): boolean {
  return words.some(
    (word) =>
      sentence.words[word].values.rejected !== undefined &&
      ["", ...categories].some((category) => isRejected(sentence.words[word], "mwe", valueAt(word, words, category))),
  );
}
