import { splitAndMerge, type Subclasses } from "../../../models/tagging/methods/split.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Task } from "../../task.ts";
import { labelledText } from "./labelled.ts";
import { NO_TAGGING, openTagging, type MethodTags } from "./view.ts";

export type SplitTask = Task<Subclasses, Subclasses & MethodTags>;

const NO_SUBCLASSES: Subclasses = { ...NO_TAGGING, labelOf: new Int32Array(0), subclassOf: new Int32Array(0) };

export function splitMethod(field: string): SplitTask {
  return {
    name: `${field}-by-split`,
    title: "Finding subclasses of tags",
    learnsFrom: [field],
    needs: () => [corpusText],
    compute({ evidence, sentences }, run) {
      const training = labelledText(sentences, field);
      return training.labels.length === 0
        ? NO_SUBCLASSES
        : splitAndMerge(training, evidence.need(corpusText).forms, run);
    },
    open: (data, evidence) => ({ ...data, ...openTagging(data, evidence) }),
  };
}
