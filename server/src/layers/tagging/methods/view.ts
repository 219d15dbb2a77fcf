/** The one view of all tagging methods, and what their tasks share. */
import type { Sentence } from "../../../corpus/sentence.ts";
import type { Text } from "../../../corpus/text.ts";
import { withUsualSpellings } from "../../../models/tagging/methods/spelling.ts";
import type { Tagging } from "../../../models/tagging/methods/tagging.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Evidence, Task } from "../../task.ts";

/** A method that lacks its input (labels, translations, a dictionary…) has no labels. */
export interface MethodTags extends Tagging {
  /** The rows of `probabilities` for this sentence's words, unless the sentence is newer than they are. */
  inSentence(sentence: Sentence): Float32Array | undefined;
}

export type MethodTask = Task<Tagging, MethodTags>;

export const NO_TAGGING: Tagging = { labels: [], probabilities: new Float32Array(0) };

export function openTagging({ labels, probabilities }: Tagging, evidence: Evidence): MethodTags {
  const text = evidence.need(corpusText);
  const { starts } = text.words;
  return {
    labels,
    probabilities,
    inSentence(sentence) {
      const index = text.indexOf(sentence);
      if (index < 0 || labels.length === 0) return undefined;
      return probabilities.subarray(starts[index] * labels.length, starts[index + 1] * labels.length);
    },
  };
}

/** The corpus's words, with the capitals that they usually have. */
export function spelledWords(evidence: Evidence): Text {
  const { words, forms } = evidence.need(corpusText);
  return withUsualSpellings(words, forms);
}
