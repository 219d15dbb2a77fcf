/** The methods that learn from raw text, under a tag dictionary if the user has one. */
import { Vocabulary, type Text } from "../../../corpus/text.ts";
import type { Run } from "../../../models/run.ts";
import { className, tagDictionary, type TagDictionary, type Tagging } from "../../../models/tagging/methods/tagging.ts";
import { corpusText, type CorpusText } from "../../corpus-text.ts";
import { openTagging, spelledWords, type MethodTask } from "./view.ts";

/** With no dictionary, as many classes as Universal Dependencies has tags. */
const UNNAMED_CLASSES = 17;

export function dictionaryOf(
  text: CorpusText,
  entries: readonly (readonly [word: string, labels: readonly string[]])[],
  labels = new Vocabulary(),
): TagDictionary {
  const pairs = entries.flatMap(([word, names]) => names.map((name) => [text.typeOf(word), labels.add(name)] as const));
  const names =
    labels.size > 0 ? labels.items : Array.from({ length: UNNAMED_CLASSES }, (_, index) => className(index));
  return tagDictionary(names, text.words.types.length, pairs);
}

export function dictionaryMethod(
  name: string,
  model: (text: Text, dictionary: TagDictionary, run: Run) => Tagging,
): MethodTask {
  return {
    name: `tags-by-${name}`,
    title: `Tagging by ${name}`,
    resources: ["tagDictionary"],
    needs: () => [corpusText],
    compute: ({ evidence, resources }, run) =>
      model(spelledWords(evidence), dictionaryOf(evidence.need(corpusText), resources.tagDictionary ?? []), run),
    open: openTagging,
  };
}
