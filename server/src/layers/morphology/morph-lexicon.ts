/** Evidence for every layer that looks inside words: the corpus's morphs, learned with no labels. */
import { Memo, memoised } from "../../models/glossing/memo.ts";
import { learnLexicon, lexiconSegmenter, type Lexicon, type LexiconView } from "../../models/morphology/lexicon.ts";
import { commonest, type Split, type WordList } from "../../models/morphology/segmenter.ts";
import type { Evidence, Task } from "../task.ts";
import { wordList } from "./word-list.ts";

/** More words teach next to nothing about affixes, and these hold most stems. */
const MOST_WORDS = 25_000;

/** The corpus's commonest words that have a letter, for a task that needs `wordList`. */
export function wordListOf(evidence: Evidence, most = MOST_WORDS): WordList {
  const { words, starts } = evidence.need(wordList);
  const kept = [...words.keys()].filter((word) => /\p{L}/u.test(words[word]));
  const counts = kept.map((word) => starts[word + 1] - starts[word]);
  return commonest({ words: kept.map((word) => words[word]), counts }, most);
}

export const morphLexicon: Task<Lexicon, LexiconView> = {
  name: "morphs",
  title: "Finding morphs",
  needs: () => [wordList],
  compute: ({ evidence }, run) => learnLexicon(wordListOf(evidence), run),
  open(lexicon) {
    // Every layer that looks inside words asks about each token, and again after each refit.
    const view = lexiconSegmenter(lexicon);
    const splits = new Memo<string, Split[]>();
    return {
      ...view,
      splits: (form, most = 1) => splits.get(`${most} ${form}`, () => view.splits(form, most)),
      boundaries: memoised((form) => view.boundaries(form)),
    };
  },
};
