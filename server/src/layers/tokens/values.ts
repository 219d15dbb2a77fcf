/** The values of the tokens layer: `de + el` is a multiword token, and `ab c` spaces the text from a word on anew. */
import type { Renumber } from "../../corpus/edits/references.ts";
import { makeMultiword, mergeWords, splitWord } from "../../corpus/edits/words.ts";
import { InputError } from "../../corpus/problem.ts";
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import { withoutSpaces } from "../../corpus/tokenize.ts";

export const FIELD = "tokens";
const FIXED = "Fixed";

export function multiwordValue(words: readonly string[]): string {
  return words.join(" + ");
}

/** People part words with spaces, plus signs or both. */
export function wordsIn(answer: string): string[] {
  const words = answer.split(/\s+|(?<=\S)\+(?=\S)/).filter((word) => word !== "" && word !== "+");
  if (words.length === 0) throw new InputError("Type the words, with spaces between them.");
  return words;
}

/** Records that a person set the edges of these words, so that word boundaries are learned from them. */
export function withFixed(sentence: Sentence, first: number, count: number): Sentence {
  return Array.from({ length: count }).reduce<Sentence>(
    (marked, _, at) => withValue(marked, first + at, FIELD, FIXED),
    sentence,
  );
}

export function withTokens(sentence: Sentence, word: number, value: string, renumber: Renumber): Sentence {
  const words = wordsIn(value);
  if (/\S\s*\+\s*\S/.test(value)) return makeMultiword(sentence, word, words, renumber);
  let [last, spelled] = [word, withoutSpaces(sentence.words[word].form)];
  while (spelled.length < words.join("").length && last + 1 < sentence.words.length)
    spelled += sentence.words[++last].form;
  const merged = last > word ? mergeWords(sentence, word, last, "", renumber) : sentence;
  return withFixed(splitWord(merged, word, words, renumber), word, words.length);
}
