import { distributionalVectors, SYNTACTIC_WINDOW, type WordVectors } from "../../../models/tagging/methods/vectors.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Task } from "../../task.ts";

/** A vector for each type of `corpusText.words`. */
export const wordVectors: Task<WordVectors, WordVectors> = {
  name: "word-vectors",
  title: "Comparing the contexts of words",
  needs: () => [corpusText],
  compute: ({ evidence }, run) => distributionalVectors(evidence.need(corpusText).words, SYNTACTIC_WINDOW, run),
  open: (data) => data,
};
