import { withValue, type Sentence } from "../corpus/sentence.ts";
import type { Action } from "../layers/layer.ts";

export function noteAction({ words }: Sentence, word: number): Action {
  return {
    id: "note",
    title: "Write a note or question…",
    scope: "sentence",
    ask: { prompt: `A note on “${words[word].form}”; an empty one closes it`, initial: words[word].values.note },
    run: (sentence, answer) => withValue(sentence, word, "note", answer.trim() || undefined),
  };
}
