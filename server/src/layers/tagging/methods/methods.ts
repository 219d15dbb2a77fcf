/** The tagging methods that can be run alone. */
import { contrastive, NEIGHBOURHOODS } from "../../../models/tagging/methods/contrastive.ts";
import { featureHmm } from "../../../models/tagging/methods/feature-hmm.ts";
import { graphProjection } from "../../../models/tagging/methods/graph.ts";
import { emHmm } from "../../../models/tagging/methods/hmm.ts";
import { lda } from "../../../models/tagging/methods/lda.ts";
import { directProjection, projectedDictionary } from "../../../models/tagging/methods/projection.ts";
import type { Task } from "../../task.ts";
import { dictionaryMethod } from "./dictionary.ts";
import { helpersMethod, tntMethod } from "./labelled.ts";
import { prototypeTags } from "./prototypes.ts";
import { splitMethod, type SplitTask } from "./subclasses.ts";
import { translatedMethod } from "./translated.ts";
import type { MethodTags } from "./view.ts";

export type Methods = Readonly<Record<string, Task<unknown, MethodTags>>> & { readonly split: SplitTask };

const BY_NEIGHBOURHOOD = Object.fromEntries(
  NEIGHBOURHOODS.map((neighbourhood) => {
    const name = `contrastive-${neighbourhood}`;
    return [name, dictionaryMethod(name, (text, dictionary, run) => contrastive(text, dictionary, neighbourhood, run))];
  }),
);

const FOR_ANY_FIELD = {
  "em-hmm": dictionaryMethod("em-hmm", emHmm),
  "feature-hmm": dictionaryMethod("feature-hmm", featureHmm),
  projection: translatedMethod("projection", directProjection),
  "projected-dictionary": translatedMethod("projected-dictionary", projectedDictionary),
  graph: translatedMethod("graph", (text, projected, run) => graphProjection(text, projected, "uniform", run)),
  "graph-sparse": translatedMethod("graph-sparse", (text, projected, run) =>
    graphProjection(text, projected, "sparse", run),
  ),
  contrastive: BY_NEIGHBOURHOOD["contrastive-delortrans1"],
  ...BY_NEIGHBOURHOOD,
  prototypes: prototypeTags,
  lda: dictionaryMethod("lda", lda),
};

const byField = new Map<string, Methods>();

/** By the names that `--method` takes. Each call for a field gives the same tasks. */
export function taggingMethods(field: string): Methods {
  if (!byField.has(field))
    byField.set(field, {
      tnt: tntMethod(field),
      ...FOR_ANY_FIELD,
      helpers: helpersMethod(field),
      split: splitMethod(field),
    });
  return byField.get(field)!;
}
