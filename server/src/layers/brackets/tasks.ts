/** The slow work behind the `tree` layer. */
import type { Sentence } from "../../corpus/sentence.ts";
import { GRAMMAR_METHODS, learnGrammar, type Grammar } from "../../models/syntax/brackets/grammar.ts";
import { TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import { Parser, type Parse } from "../../models/syntax/brackets/parser.ts";
import type { Run } from "../../models/run.ts";
import { spreadOver } from "../spread.ts";
import type { Task } from "../task.ts";
import { isFinished, parseSentence, trainingTrees } from "./trees.ts";

const MOST_TRAINING_WORDS = 200_000;
const MOST_WORDS_PARSED_AHEAD = 30_000;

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
    const trees = trainingTrees(spreadOver(sentences.filter(isFinished), MOST_TRAINING_WORDS));
    return trees.length > 0 ? { learned: learnGrammar(trees, setup.methods.grammar, run) } : {};
  },
  open: (data) => data,
};

export interface FreeParses {
  readonly parses: Parses;
  /** Whether there were too many sentences, so that the others must be parsed on request. */
  readonly isPartial: boolean;
}

/** It does not see unfinished brackets, so adding one does not parse the whole corpus again. */
export const freeParses: Task<FreeParses, FreeParses> = {
  name: "freeParses",
  title: "Parsing",
  takesAllSentences: true,
  learnsFrom: [TREE, TAG],
  needs: () => [grammar],
  compute({ sentences, evidence }, run) {
    let words = 0;
    const first = sentences.filter(
      (sentence) => !isFinished(sentence) && (words += sentence.words.length) <= MOST_WORDS_PARSED_AHEAD,
    );
    return { parses: parseAll(evidence.need(grammar).learned, first, run), isPartial: words > MOST_WORDS_PARSED_AHEAD };
  },
  open: (data) => data,
};
