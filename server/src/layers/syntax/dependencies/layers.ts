/** The layers of a dependency tree. They are decoded together. */
import { depsOf, edgesOf, withFilled } from "../../../corpus/edits/references.ts";
import { ancestors, hasEnhancedGraph } from "../../../corpus/edits/tree.ts";
import { filledValue, withValue, withWord, type Sentence } from "../../../corpus/sentence.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Adviser, Layer } from "../../layer.ts";
import { upos } from "../../tagging/tagger.ts";
import type { Evidence, Task } from "../../task.ts";
import { alignment } from "../../translation/alignment.ts";
import { isParsable, parserAdviser } from "./adviser.ts";
import { transferredParser, translationTrees } from "./helpers.ts";
import { inducedGrammar, METHODS, PARSER_TASK, taggerFor } from "./induction.ts";
import { Parser, type ParserData, type Tree, type Trust } from "./parser.ts";
import { projectedArcs } from "./projection.ts";
import { spreadOver } from "../../spread.ts";
import { decidedIn, formsOf, sceneOf, tagChoices } from "./scene.ts";

/** A refit's time and memory grow with its words, and it follows every decision. */
const MOST_TRAINING_WORDS = 25_000;
const ALL_EVIDENCE: Trust = { grammar: 0.3, projection: 3.5 };
const GRAMMAR_ALONE: Trust = { preferences: 0, grammar: 1, projection: 0 };

function treeOf(sentence: Sentence, evidence: Evidence): Tree {
  const choices = tagChoices(sentence, evidence.use(upos.model));
  const tags = choices.map(({ value }) => value);
  const scene = sceneOf(formsOf(sentence), tags, projectedArcs(sentence, evidence));
  return {
    scene: { ...scene, ...evidence.use(inducedGrammar) },
    decided: decidedIn(sentence),
    tagProbabilities: choices.map(({ probability }) => probability),
  };
}

const model: Task<{ readonly parser: ParserData; readonly learns: boolean }, Adviser> = {
  name: PARSER_TASK,
  title: "Learning dependencies",
  methods: METHODS,
  learnsFrom: ["head", "deprel"],
  sees: ["upos"],
  needs: () => [corpusText],
  uses: (setup) => [
    ...taggerFor(setup),
    inducedGrammar,
    ...(setup.hasHelpers && !setup.methods[PARSER_TASK] ? [transferredParser, translationTrees, alignment] : []),
  ],
  compute({ setup, sentences, evidence }, run) {
    const learns = setup.methods[PARSER_TASK] === undefined;
    const parser = new Parser(evidence.use(transferredParser)?.parser);
    parser.trust(learns ? ALL_EVIDENCE : GRAMMAR_ALONE);
    const examples = learns ? sentences.filter(isParsable) : [];
    parser.train(
      spreadOver(examples, MOST_TRAINING_WORDS).map((sentence) => treeOf(sentence, evidence)),
      run,
    );
    return { parser: parser.toData(), learns };
  },
  open: ({ parser, learns }, evidence) =>
    parserAdviser(new Parser(parser), (sentence) => treeOf(sentence, evidence), learns),
};

/** Sets a head or a relation. An edge of DEPS that mirrored the arc follows it. */
function withArc(sentence: Sentence, word: number, field: "head" | "deprel", value: string): Sentence {
  const changed = withValue(sentence, word, field, value);
  const [before, after] = [sentence.words[word], changed.words[word]];
  const [oldHead, oldRelation] = [filledValue(before, "head"), filledValue(before, "deprel")];
  const [head, relation] = [filledValue(after, "head"), filledValue(after, "deprel")];
  if (!head || !relation || !hasEnhancedGraph(sentence.words)) return changed;
  const edges = edgesOf(filledValue(before, "deps"));
  // An enhanced relation may add a case marker to the basic one, as obl:in does.
  const mirror = edges.find((edge) => edge.head === oldHead && `${edge.relation}:`.startsWith(`${oldRelation}:`));
  if (!mirror) return changed;
  const moved = { head, relation: relation === oldRelation ? mirror.relation : relation };
  return withWord(
    changed,
    word,
    withFilled(after, "deps", depsOf(edges.map((edge) => (edge === mirror ? moved : edge)))),
  );
}

function headFault({ words }: Sentence, word: number, value: string): string | undefined {
  if (!/^(0|[1-9]\d*)$/.test(value) || Number(value) > words.length)
    return `A head is the number of a word, from 1 to ${words.length}, or 0 for the root.`;
  const head = Number(value) - 1;
  if (head === word) return "A word cannot be its own head.";
  if (head < 0 || !ancestors(words, head).includes(word)) return undefined;
  return `That would make a cycle, since "${words[head].form}" depends on "${words[word].form}". Change its head first.`;
}

export const head: Layer = {
  name: "head",
  title: "Heads",
  model,
  refersTo: "words",
  apply: (sentence, word, value) => withArc(sentence, word, "head", value),
  fault: headFault,
};

export const deprel: Layer = {
  name: "deprel",
  title: "Relations",
  model,
  apply: (sentence, word, value) => withArc(sentence, word, "deprel", value),
  fault: (_, __, value) => (/\s/.test(value) ? "A relation is one word, such as nsubj or obl:agent." : undefined),
};
