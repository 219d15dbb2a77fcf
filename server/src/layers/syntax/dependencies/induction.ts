/** The dependency model with valence, learned from the corpus's tags alone. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { partOf, type Run } from "../../../models/run.ts";
import {
  initialGrammar,
  mixGrammars,
  trainGrammar,
  withoutPunctuation,
  type Grammar,
} from "../../../models/syntax/dependencies/dmv.ts";
import { tagNumber, type Tags } from "../../../models/syntax/dependencies/preferences.ts";
import { corpusText, sentenceKey } from "../../corpus-text.ts";
import { upos } from "../../tagging/tagger.ts";
import type { Input, Task } from "../../task.ts";
import { helperGrammars } from "./helpers.ts";
import { spreadOver } from "./sample.ts";
import { tagsOf } from "./scene.ts";

export const PARSER_TASK = "dependencies";
export const METHODS = ["dmv", "helpers"];

/** Short sentences teach as much, and cost far less. */
const LONGEST_SENTENCE = 25;
const MOST_WORDS = 6000;
const ITERATIONS = { plain: 40, mixture: 8, guided: 4 };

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
  return [...tagged, ...spreadOver(others, room)]
    .map((sentence) => withoutPunctuation(Uint8Array.from(tagsOf(sentence, evidence.use(upos.model)), tagNumber)))
    .filter(({ length }) => length > 0);
}

function induce(input: Input, run: Run): Grammar {
  const [sentences, method] = [tagSequences(input), input.setup.methods[PARSER_TASK]];
  if (method === "dmv")
    return trainGrammar(
      initialGrammar(sentences, false),
      sentences,
      { iterations: ITERATIONS.plain, followsUd: false },
      run,
    );
  const helpers = input.evidence.use(helperGrammars) ?? [];
  const start =
    helpers.length > 0
      ? mixGrammars(helpers, sentences, ITERATIONS.mixture, partOf(run, 0, 0.6))
      : initialGrammar(sentences, true);
  const options = { iterations: ITERATIONS.guided, followsUd: method === undefined };
  return trainGrammar(start, sentences, options, partOf(run, 0.6, 1));
}

export const inducedGrammar: Task<Grammar, Grammar> = {
  name: "valence-grammar",
  title: "Learning word order",
  learnsFrom: ["upos"],
  needs: () => [shortSentences],
  uses: ({ hasHelpers }) => (hasHelpers ? [upos.model, helperGrammars] : [upos.model]),
  compute: induce,
  open: (data) => data,
};
