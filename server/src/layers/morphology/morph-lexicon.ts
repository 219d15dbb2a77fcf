/** Evidence for every layer that looks inside words: the corpus's morphs, learned with no labels. */
import { typeCounts } from "../../corpus/text.ts";
import { learnLexicon, lexiconSegmenter, type Lexicon, type LexiconView } from "../../models/morphology/lexicon.ts";
import type { WordList } from "../../models/morphology/segmenter.ts";
import { corpusText } from "../corpus-text.ts";
import type { Evidence, Task } from "../task.ts";

/** The corpus's words that have a letter. */
export function wordListOf(evidence: Evidence): WordList {
  const { words } = evidence.need(corpusText);
  const isWord = words.types.map((type) => /\p{L}/u.test(type));
  return {
    words: words.types.filter((_, type) => isWord[type]),
    counts: typeCounts(words).filter((_, type) => isWord[type]),
  };
}

export const morphLexicon: Task<Lexicon, LexiconView> = {
  name: "morphs",
  title: "Finding morphs",
  needs: () => [corpusText],
  compute: ({ evidence }, run) => learnLexicon(wordListOf(evidence), run),
  open: lexiconSegmenter,
};
