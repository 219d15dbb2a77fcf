import { harrisSegmenter, learnBranching, type Branching, type BranchingView } from "../../models/morphology/harris.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { wordListOf } from "./morph-lexicon.ts";

export const branching: Task<Branching, BranchingView> = {
  name: "branching",
  title: "Counting letter successors",
  needs: () => [corpusText],
  compute: ({ evidence }) => learnBranching(wordListOf(evidence)),
  open: harrisSegmenter,
};
