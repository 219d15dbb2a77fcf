/** The tagging methods that can be run alone. */
import { featureHmm } from "../../../models/tagging/methods/feature-hmm.ts";
import { emHmm } from "../../../models/tagging/methods/hmm.ts";
import type { Task } from "../../task.ts";
import { dictionaryMethod } from "./dictionary.ts";
import type { MethodTags } from "./view.ts";

export type Methods = Readonly<Record<string, Task<unknown, MethodTags>>>;

const FOR_ANY_FIELD: Methods = {
  "em-hmm": dictionaryMethod("em-hmm", emHmm),
  "feature-hmm": dictionaryMethod("feature-hmm", featureHmm),
};

/** By the names that `--method` takes. Each call for a field gives the same tasks. */
export function taggingMethods(_field: string): Methods {
  return FOR_ANY_FIELD;
}
