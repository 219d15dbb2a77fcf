/** The methods that learn from people's labels, in this language or in others. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { toText, Vocabulary } from "../../../corpus/text.ts";
import { tagByHelpers } from "../../../models/tagging/methods/helpers.ts";
import { withUsualSpellings } from "../../../models/tagging/methods/spelling.ts";
import { UNLABELLED, type LabelledText } from "../../../models/tagging/methods/tagging.ts";
import { tnt } from "../../../models/tagging/methods/tnt.ts";
import { corpusText } from "../../corpus-text.ts";
import { dictionaryOf } from "./dictionary.ts";
import { NO_TAGGING, openTagging, spelledWords, type MethodTask } from "./view.ts";

function formsOf(sentences: readonly Sentence[]): string[][] {
  return sentences.map(({ words }) => words.map(({ form }) => form));
}

/** Its types are spelled as in `corpusText.forms`. New labels are added to `labels`. */
export function labelledText(sentences: readonly Sentence[], field: string, labels = new Vocabulary()): LabelledText {
  const values = sentences.flatMap(({ words }) => words.map((word) => word.values[field]));
  const tags = Int32Array.from(values, (value) => (value === undefined ? UNLABELLED : labels.add(value)));
  return { text: toText(formsOf(sentences), (form) => form.normalize("NFC")), labels: labels.items, tags };
}

export function tntMethod(field: string): MethodTask {
  return {
    name: `${field}-by-tnt`,
    title: "Tagging by tnt",
    learnsFrom: [field],
    needs: () => [corpusText],
    compute({ evidence, sentences }, run) {
      const training = labelledText(sentences, field);
      return training.labels.length === 0 ? NO_TAGGING : tnt(training, evidence.need(corpusText).forms, run);
    },
    open: openTagging,
  };
}

export function helpersMethod(field: string): MethodTask {
  return {
    name: `${field}-by-helpers`,
    title: "Tagging with other languages' help",
    helperFields: [field],
    resources: ["tagDictionary"],
    needs: () => [corpusText],
    compute({ evidence, helpers, resources }, run) {
      const labels = new Vocabulary(resources.tagDictionary?.flatMap(([, names]) => names));
      const treebanks = helpers
        .filter(({ sentences }) => sentences.length > 0)
        .map(({ sentences }) => {
          const labelled = labelledText(sentences, field, labels);
          return { ...labelled, text: withUsualSpellings(toText(formsOf(sentences)), labelled.text) };
        });
      if (treebanks.length === 0 || labels.size === 0) return NO_TAGGING;
      const dictionary = dictionaryOf(evidence.need(corpusText), resources.tagDictionary ?? [], labels);
      return tagByHelpers(spelledWords(evidence), dictionary, treebanks, run);
    },
    open: openTagging,
  };
}
