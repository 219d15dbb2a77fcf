/** The dependency model with valence, learned from the corpus's tags alone. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { partOf, type Run } from "../../../models/run.ts";
import {
  harmonicArcs,
  initialGrammar,
  mixGrammars,
  trainGrammar,
  withoutPunctuation,
  type Grammar,
} from "../../../models/syntax/dependencies/dmv.ts";
import {
  preferredArcs,
  tagNumber,
  type Tags,
  type WordOrder,
} from "../../../models/syntax/dependencies/preferences.ts";
import { wordOrderOf } from "../../../models/syntax/dependencies/word-order.ts";
import { corpusText, sentenceKey } from "../../corpus-text.ts";
import { upos } from "../../tagging/tagger.ts";
import type { Input, Setup, Task } from "../../task.ts";
import { helperGrammars } from "./helpers.ts";
import { spreadOver } from "../../spread.ts";
import { tagsOf } from "./scene.ts";

export const PARSER_TASK = "dependencies";
export const METHODS = ["dmv", "helpers"];

/** Short sentences teach as much, and cost far less. */
const LONGEST_SENTENCE = 25;
const MOST_WORDS = 6000;
const ITERATIONS = { plain: 40, mixture: 8, guided: 4 };

/** A corpus that has all its tags is spared the training of a tagger. */
export function taggerFor({ decidedEverywhere }: Setup): Task[] {
  return decidedEverywhere?.includes("upos") ? [] : [upos.model];
}

function shortOnes(sentences: readonly Sentence[]): Sentence[] {
  return spreadOver(
    sentences.filter(({ words }) => words.length <= LONGEST_SENTENCE),
    MOST_WORDS,
  );
}

/** Apart from the grammar, so that a new tag does not send the whole corpus to a worker. */
const shortSentences: Task<Sentence[], Sentence[]> = {
  name: "short-sentences",
  title: "Choosing short sentences",
  takesAllSentences: true,
  needs: () => [corpusText],
  compute: ({ sentences }) => shortOnes(sentences),
  open: (data) => data,
};

/** Those with decided tags go first, and the tagger supplies the rest. */
function tagSequences({ sentences, evidence }: Input): Tags[] {
  const tagged = shortOnes(sentences);
  const keys = new Set(tagged.map(sentenceKey));
  const room = MOST_WORDS - tagged.reduce((total, { words }) => total + words.length, 0);
  const others = evidence.need(shortSentences).filter((sentence) => !keys.has(sentenceKey(sentence)));
  return [...tagged, ...spreadOver(others, room)].map((sentence) =>
    Uint8Array.from(tagsOf(sentence, evidence.use(upos.model)), tagNumber),
  );
}

function induce({ setup, evidence }: Input, tags: readonly Tags[], order: WordOrder, run: Run): Grammar {
  const method = setup.methods[PARSER_TASK];
  const sentences = tags.map(withoutPunctuation).filter(({ length }) => length > 0);
  if (method === "dmv") {
    const start = initialGrammar(sentences, sentences.map(harmonicArcs));
    return trainGrammar(start, sentences, { iterations: ITERATIONS.plain }, run);
  }
  const helpers = evidence.use(helperGrammars) ?? [];
  const preferred = sentences.map((sentence) => preferredArcs(sentence, order));
  const start =
    helpers.length > 0
      ? mixGrammars(helpers, sentences, ITERATIONS.mixture, partOf(run, 0, 0.6))
      : initialGrammar(sentences, preferred);
  // Left to itself, likelihood drifts towards function words as heads.
  const options = { iterations: ITERATIONS.guided, biases: method ? [] : preferred };
  return trainGrammar(start, sentences, options, partOf(run, 0.6, 1));
}

interface Induced {
  readonly grammar: Grammar;
  readonly order: WordOrder;
}

export const inducedGrammar: Task<Induced, Induced> = {
  name: "valence-grammar",
  title: "Learning word order",
  learnsFrom: ["upos"],
  needs: () => [shortSentences],
  uses: (setup) => [...taggerFor(setup), ...(setup.hasHelpers ? [helperGrammars] : [])],
  compute(input, run) {
    const tags = tagSequences(input);
    const order = wordOrderOf(tags);
    return { order, grammar: induce(input, tags, order, run) };
  },
  open: (data) => data,
};
