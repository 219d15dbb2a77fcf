/** The corpus's words in alphabetical order, so that all those that begin alike, and their sentences, are one stretch. */
import { firstReached } from "../../corpus/sorted.ts";
import { fold } from "../../corpus/spelling.ts";
import { sentenceCount, sentenceTokens, Vocabulary } from "../../corpus/text.ts";
import { memoised } from "../../models/glossing/memo.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { isCapitalised, lowered, peel } from "./writing.ts";

interface Data {
  /** Folded, and without attached punctuation. */
  readonly words: readonly string[];
  /** The occurrences of word `w` are in `sentences[starts[w]]` up to `sentences[starts[w + 1]]`. */
  readonly starts: Int32Array;
  readonly sentences: Int32Array;
  /** How often each word has a capital though it does not open its sentence, and how often it has none. */
  readonly capitals: Int32Array;
  readonly smalls: Int32Array;
}

type Stretch = readonly [from: number, to: number];

export interface WordList extends Data {
  /** -1 for a word that is not in the corpus. */
  find(word: string): number;
  count(word: string): number;
  /** The first word that begins so, and the one after the last. */
  beginning(start: string): Stretch;
}

const listed = (word: string): string => fold(lowered(word));

export const wordList: Task<Data, WordList> = {
  name: "word-list",
  title: "Listing the words",
  needs: () => [corpusText],
  compute({ evidence }) {
    const { forms } = evidence.need(corpusText);
    const spellings = forms.types.map((form) => listed(peel(form).core));
    const words = new Vocabulary(spellings.toSorted());
    const wordOf = spellings.map((spelling) => words.idOf(spelling));
    const isCapital = forms.types.map(isCapitalised);
    const [starts, capitals, smalls] = [1, 0, 0].map((extra) => new Int32Array(words.size + extra));
    for (const form of forms.tokens) starts[wordOf[form] + 1]++;
    for (let word = 0; word < words.size; word++) starts[word + 1] += starts[word];
    const free = starts.slice();
    const sentences = new Int32Array(forms.tokens.length);
    for (let sentence = 0; sentence < sentenceCount(forms); sentence++) {
      sentenceTokens(forms, sentence).forEach((form, at) => {
        sentences[free[wordOf[form]]++] = sentence;
        if (!isCapital[form]) smalls[wordOf[form]]++;
        else if (at > 0) capitals[wordOf[form]]++;
      });
    }
    return { words: words.items, starts, sentences, capitals, smalls };
  },
  open(data) {
    const { words, starts } = data;
    const firstFrom = (text: string): number => firstReached(words, (word) => word >= text);
    const beginning = memoised((start): Stretch => {
      const spelling = start.toLowerCase();
      const from = firstFrom(spelling);
      return [from, words[from]?.startsWith(spelling) ? firstFrom(`${spelling}\uffff`) : from];
    });
    const find = (word: string): number => {
      const [from, to] = beginning(word);
      return from < to && words[from] === word.toLowerCase() ? from : -1;
    };
    return {
      ...data,
      find,
      count(word) {
        const at = find(word);
        return at < 0 ? 0 : starts[at + 1] - starts[at];
      },
      beginning,
    };
  },
};
