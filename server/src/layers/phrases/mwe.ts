/** The layer of multiword expressions: discovered phrases at first, and more and more what people accepted. */
import { filledExpressions, isWellFormed, NO_EXPRESSION, withNewExpression } from "../../corpus/expressions.ts";
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import type { Adviser, Group, Layer, Suggestion } from "../layer.ts";
import type { Task } from "../task.ts";
import { actionsFor } from "./actions.ts";
import { discoveredIn, discoveryFor } from "./discovery.ts";
import { describe, reasonsFor, tables } from "./explain.ts";
import { Finder, patternRejections } from "./finder.ts";
import { opinions } from "./opinions.ts";
import { formsAt } from "./reading.ts";
import { train, type Trained } from "./training.ts";
import { phraseTranslations } from "./translations.ts";
import { readValue, valueAt } from "./values.ts";

interface Data {
  readonly trained: Trained;
  readonly rejections: readonly string[];
  /** Until the layer is annotated, phrases are highlighted but get no hints. */
  readonly isAnnotated: boolean;
}

function labelOf(sentence: Sentence, words: readonly number[], category: string | undefined): string {
  return `${formsAt(sentence, words)}${category ? ` (${category})` : ""}`;
}

function suggestions(finder: Finder, sentence: Sentence): Suggestion[] {
  const [found, candidates] = [finder.unfilled(sentence), finder.candidates(sentence)];
  return sentence.words.map((_, word) => {
    const chosen = found.find(({ words }) => words.includes(word));
    const likeliest = chosen ?? candidates.find(({ words }) => words.includes(word));
    const none = { value: NO_EXPRESSION, label: "no expression", probability: 1 - (likeliest?.probability ?? 0) };
    if (!likeliest) return { word, choices: [none] };
    const { words, category, probability } = likeliest;
    const expression = {
      value: valueAt(word, words, category),
      label: labelOf(sentence, words, category),
      probability,
    };
    if (!chosen) return { word, choices: [none, expression] };
    return { word, choices: [expression, none], reasons: () => reasonsFor(chosen) };
  });
}

function groups(finder: Finder, sentence: Sentence): Group[] {
  const filled = filledExpressions(sentence).map((each) => ({
    ...each,
    key: finder.keyAt(sentence, each.words),
    isDecided: sentence.words[each.words[0]].values.mwe !== undefined,
  }));
  const suggested = finder.unfilled(sentence).map((each) => ({ ...each, isDecided: false }));
  return [...filled, ...suggested].map(({ words, category, key, isDecided }) => ({
    words,
    label: labelOf(sentence, words, category),
    key: `mwe ${key}`,
    isDecided,
  }));
}

const expressions: Task<Data, Adviser> = {
  name: "expressions",
  title: "Learning expressions",
  learnsFrom: ["mwe", "rejected"],
  sees: ["lemma", "upos", "xpos", "feats", "head", "deprel"],
  uses: (setup) => [discoveryFor(setup), phraseTranslations],
  compute: ({ setup, sentences, evidence }, run) => ({
    trained: train(sentences, discoveredIn(evidence), run),
    rejections: sentences.flatMap(patternRejections),
    isAnnotated: setup.annotating.includes("mwe"),
  }),
  open({ trained, rejections, isAnnotated }, evidence) {
    const finder = new Finder(trained, rejections, discoveredIn(evidence));
    const translations = evidence.use(phraseTranslations);
    return {
      suggest: (sentence) => (isAnnotated ? suggestions(finder, sentence) : []),
      opinions: (sentence) => opinions(finder, sentence),
      learn: (sentence, before) => finder.learn(sentence, before),
      groups: (sentence) => groups(finder, sentence),
      describe: (sentence, word) => describe(finder, translations, sentence, word),
      actions: (sentence, selection) => actionsFor(finder, sentence, selection),
      tables: () => tables(finder, translations),
    };
  },
};

export const mwe: Layer = {
  name: "mwe",
  title: "Phrases",
  model: expressions,
  showsByDefault: true,
  refersTo: "spans",
  apply(sentence, word, value) {
    const named = readValue(word, value);
    return named ? withNewExpression(sentence, named.words, named.category) : withValue(sentence, word, "mwe", value);
  },
  fault(sentence, word, value) {
    const named = readValue(word, value);
    if (!named)
      return isWellFormed(value)
        ? undefined
        : "Write 1:CATEGORY on an expression's first word, 1 on its others, or * for none.";
    return named.words.every((each) => each in sentence.words) ? undefined : "That reaches outside the sentence.";
  },
};
