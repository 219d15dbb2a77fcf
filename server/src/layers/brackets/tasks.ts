/** The slow work behind the `tree` layer. No parsing is left for the thread that answers the editor. */
import type { Sentence } from "../../corpus/sentence.ts";
import { GRAMMAR_METHODS, learnGrammar, type Grammar } from "../../models/syntax/brackets/grammar.ts";
import { TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import { Parser, type Parse } from "../../models/syntax/brackets/parser.ts";
import type { Run } from "../../models/run.ts";
import type { Task } from "../task.ts";
import { isFinished, parseSentence, trainingTrees } from "./trees.ts";

/** By the key of the sentence's words. */
export type Parses = ReadonlyMap<string, Parse>;

export function wordsKey({ words }: Sentence): string {
  return words.map(({ form }) => form).join(" ");
}

export function parseAll(learned: Grammar | undefined, sentences: readonly Sentence[], run: Run): Parses {
  const parses = new Map<string, Parse>();
  if (!learned || sentences.length === 0) return parses;
  const parser = new Parser(learned);
  sentences.forEach((sentence, at) => {
    if (!parses.has(wordsKey(sentence))) parses.set(wordsKey(sentence), parseSentence(parser, sentence));
    run.report(at / sentences.length);
  });
  return parses;
}

/** There is no grammar until a tree is finished. */
export const grammar: Task<{ readonly learned?: Grammar }, { readonly learned?: Grammar }> = {
  name: "grammar",
  title: "Learning a phrase grammar",
  methods: GRAMMAR_METHODS,
  learnsFrom: [TREE],
  sees: [TAG],
  compute({ sentences, setup }, run) {
    const trees = trainingTrees(sentences);
    return trees.length > 0 ? { learned: learnGrammar(trees, setup.methods.grammar, run) } : {};
  },
  open: (data) => data,
};

/** It does not see unfinished brackets, so adding one does not parse the whole corpus again. */
export const freeParses: Task<Parses, Parses> = {
  name: "freeParses",
  title: "Parsing",
  takesAllSentences: true,
  learnsFrom: [TREE, TAG],
  needs: () => [grammar],
  compute: ({ sentences, evidence }, run) =>
    parseAll(
      evidence.need(grammar).learned,
      sentences.filter((sentence) => !isFinished(sentence)),
      run,
    ),
  open: (parses) => parses,
};
