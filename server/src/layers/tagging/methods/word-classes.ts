import { induceClasses } from "../../../models/tagging/methods/classes.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Task } from "../../task.ts";
import { spelledWords } from "./view.ts";

export interface WordClasses {
  readonly classCount: number;
  /** For each type of `corpusText.words`. */
  readonly classOf: Int32Array;
}

const MOST_CLASSES = 32;

export const wordClasses: Task<WordClasses, WordClasses> = {
  name: "word-classes",
  title: "Finding word classes",
  needs: () => [corpusText],
  compute({ evidence }, run) {
    const classOf = induceClasses(spelledWords(evidence), MOST_CLASSES, run);
    return { classOf, classCount: new Set(classOf).size };
  },
  open: (data) => data,
};
