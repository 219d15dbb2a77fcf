import { tagByPrototypes } from "../../../models/tagging/methods/prototypes.ts";
import { corpusText } from "../../corpus-text.ts";
import { dictionaryOf } from "./dictionary.ts";
import { NO_TAGGING, openTagging, spelledWords, type MethodTask } from "./view.ts";

/** It costs nothing without a prototypes file. */
export const prototypeTags: MethodTask = {
  name: "tags-by-prototypes",
  title: "Tagging from prototypes",
  resources: ["prototypes"],
  needs: () => [corpusText],
  compute({ evidence, resources: { prototypes = [] } }, run) {
    const text = evidence.need(corpusText);
    // A label none of whose words occurs would be free to mean anything.
    const entries = prototypes.flatMap(([label, words]) =>
      words.filter((word) => text.typeOf(word) >= 0).map((word) => [word, [label]] as const),
    );
    return entries.length === 0
      ? NO_TAGGING
      : tagByPrototypes(spelledWords(evidence), dictionaryOf(text, entries), run);
  },
  open: openTagging,
};
