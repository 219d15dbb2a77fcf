import { harrisSegmenter, learnBranching, type Branching, type BranchingView } from "../../models/morphology/harris.ts";
import type { Task } from "../task.ts";
import { wordListOf } from "./morph-lexicon.ts";
import { wordList } from "./word-list.ts";

export const branching: Task<Branching, BranchingView> = {
  name: "branching",
  title: "Counting letter successors",
  needs: () => [wordList],
  compute: ({ evidence }) => learnBranching(wordListOf(evidence)),
  open: harrisSegmenter,
};
