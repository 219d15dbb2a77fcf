import type { Sentence } from "../corpus/sentence.ts";

/** Sentences from all through the list, with about so many words between them. */
export function spreadOver(sentences: readonly Sentence[], wordCount: number): Sentence[] {
  const share = wordCount / sentences.reduce((total, { words }) => total + words.length, 0);
  return sentences.filter((_, at) => Math.floor((at + 1) * share) > Math.floor(at * share));
}
