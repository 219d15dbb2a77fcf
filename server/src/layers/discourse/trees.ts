/** The tags and trees that the discourse layers work from: those in the corpus, and else those suggested. */
import { filledValue, withValue, type Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../corpus-text.ts";
import type { Layer } from "../layer.ts";
import { deprel, head } from "../syntax/dependencies/layers.ts";
import { upos } from "../tagging/tagger.ts";
import type { Evidence, Task } from "../task.ts";
import { Tree } from "./tree.ts";

export const TREE_FIELDS = ["lemma", "upos", "feats", "head", "deprel"];

/** Each is suggested in the light of those before it. */
const SUPPLIERS: readonly Layer[] = [upos, head, deprel];
const NO_NEIGHBOURS = { neighbour: () => undefined };

/** By the sentence's key: for each word, the values of the suppliers, parted by tabs. */
type Guesses = Map<number, string>;

function isLacking({ words }: Sentence, field: string): boolean {
  return words.some((word) => filledValue(word, field) === undefined);
}

function withSuggested(sentence: Sentence, { name, model }: Layer, evidence: Evidence): Sentence {
  const suggestions = isLacking(sentence, name) ? evidence.use(model)?.suggest?.(sentence, name, NO_NEIGHBOURS) : [];
  return (suggestions ?? [])
    .filter(({ word, choices }) => choices.length > 0 && sentence.words[word].values[name] === undefined)
    .reduce((filled, { word, choices }) => withValue(filled, word, name, choices[0].value), sentence);
}

function treeOf(sentence: Sentence, guesses: Guesses): Tree {
  const rows = guesses.get(sentenceKey(sentence))?.split("\n");
  if (!rows) return new Tree(sentence.words);
  return new Tree(
    sentence.words.map((word, at) => {
      const guessed = rows[at].split("\t").map((value, field) => [SUPPLIERS[field].name, value || undefined] as const);
      const automatic = guessed.map(([name, value]) => [name, word.automatic?.[name] ?? value] as const);
      return { ...word, automatic: { ...word.automatic, ...Object.fromEntries(automatic) } };
    }),
  );
}

export const trees: Task<Guesses, (sentence: Sentence) => Tree> = {
  name: "discourse-trees",
  title: "Gathering tags and trees",
  takesAllSentences: true,
  sees: TREE_FIELDS,
  needs: ({ decidedEverywhere }) => [
    ...new Set(SUPPLIERS.filter(({ name }) => decidedEverywhere?.includes(name) === false).map(({ model }) => model)),
  ],
  compute({ sentences, evidence }, run) {
    const guesses: Guesses = new Map();
    sentences.forEach((sentence, at) => {
      run.report(at / sentences.length);
      const filled = SUPPLIERS.reduce((partial, layer) => withSuggested(partial, layer, evidence), sentence);
      if (filled === sentence) return;
      const rows = filled.words.map(({ values }) => SUPPLIERS.map(({ name }) => values[name] ?? "").join("\t"));
      guesses.set(sentenceKey(sentence), rows.join("\n"));
    });
    return guesses;
  },
  open: (guesses) => (sentence) => treeOf(sentence, guesses),
};
