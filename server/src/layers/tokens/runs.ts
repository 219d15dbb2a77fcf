/** Runs: stretches of letters with no space or punctuation in them, inside which word boundaries must be found. */
import { hasSpaceAfter, type Sentence, type Word } from "../../corpus/sentence.ts";
import { multiwordAt } from "../../corpus/edits/words.ts";
import { graphemes, isPunctuation } from "../../corpus/spelling.ts";
import { dictionaryWords } from "../../corpus/tokenize.ts";

export interface Run {
  readonly text: string;
  readonly letters: readonly string[];
  /** After each letter: whether a word ends there, if that is known. */
  readonly ends: readonly (boolean | undefined)[];
}

/** `isSettled` says which of the words a person has vouched for. */
export function runOf(forms: readonly string[], isSettled: (word: number) => boolean = () => true): Run {
  const words = forms.map(graphemes);
  const ends = words.flatMap((letters, word) =>
    letters.map((_, at) => {
      const isLast = at === letters.length - 1;
      return isSettled(word) || (isLast && word + 1 < words.length && isSettled(word + 1)) ? isLast : undefined;
    }),
  );
  return { text: forms.join(""), letters: words.flat(), ends };
}

/** The positions of the words of each run. */
export function runsIn(sentence: Sentence): number[][] {
  const runs: number[][] = [];
  sentence.words.forEach(({ form }, at) => {
    if (isPunctuation(form) || /\s/.test(form) || multiwordAt(sentence, at)) return;
    if (runs.at(-1)?.at(-1) === at - 1 && !hasSpaceAfter(sentence.words[at - 1])) runs.at(-1)!.push(at);
    else runs.push([at]);
  });
  return runs;
}

/** A word whose edges someone set, or that someone labelled, is a word. */
export function isSettled({ values }: Word): boolean {
  return Object.entries(values).some(([field, value]) => value !== undefined && field !== "rejected");
}

/** The word ends that ICU's dictionary gives. */
export function dictionaryEnds({ text, letters }: Run): Float32Array {
  const starts = new Set(dictionaryWords({ form: text, start: 0 }).map(({ start }) => start));
  let offset = 0;
  return Float32Array.from(letters, ({ length }) => Number(starts.has((offset += length)) || offset === text.length));
}

/** The words that these chances of a word's end give. */
export function wordsOf(letters: readonly string[], chances: ArrayLike<number>): string[] {
  const words = [""];
  letters.forEach((letter, at) => {
    words[words.length - 1] += letter;
    if (chances[at] > 0.5 && at < letters.length - 1) words.push("");
  });
  return words;
}
