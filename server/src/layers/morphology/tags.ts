/** Parts of speech as evidence for lemmas and features. */
import { filledValue, type Sentence } from "../../corpus/sentence.ts";
import type { Surroundings } from "../layer.ts";
import { upos } from "../tagging/tagger.ts";
import type { Evidence, Task } from "../task.ts";
import { CLUE_TASKS } from "./scene.ts";

export const WORD_CLUE_TASKS: readonly Task[] = [...CLUE_TASKS, upos.model];

const ALONE: Surroundings = { neighbour: () => undefined };

/** Gives each word's tag as the file has it, or else as the tagger guesses it, or else empty. */
export function tagsOf(evidence: Evidence): (sentence: Sentence) => string[] {
  const tagger = evidence.use(upos.model);
  const known = new WeakMap<Sentence, string[]>();
  return (sentence) => {
    if (known.has(sentence)) return known.get(sentence)!;
    const tags = sentence.words.map((word) => filledValue(word, "upos") ?? "");
    if (tags.includes(""))
      for (const { word, choices } of tagger?.suggest?.(sentence, "upos", ALONE) ?? [])
        tags[word] ||= choices[0]?.value ?? "";
    known.set(sentence, tags);
    return tags;
  };
}
