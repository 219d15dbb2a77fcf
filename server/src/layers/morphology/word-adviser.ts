import type { Sentence } from "../../corpus/sentence.ts";
import type { Adviser, Suggestion } from "../layer.ts";
import { LONGEST_SENTENCE, type Apprentice } from "./apprentice.ts";
import { Recall } from "../recall.ts";

/** The adviser of a model that fills one field. */
export function adviserOf(model: Apprentice & { suggest(sentence: Sentence): readonly Suggestion[] }): Adviser {
  const suggestions = new Recall((sentence) => model.suggest(sentence));
  return {
    longestSentence: LONGEST_SENTENCE,
    suggest: (sentence, _, surroundings) => suggestions.get(sentence, surroundings),
    learn(sentence, before) {
      if (model.learn(sentence, before)) suggestions.taught(sentence);
    },
  };
}
