/**
 * The layer of bracketed trees. A suggested value is the word's part, and then the number of the last word of each
 * bracket that it opens: `(S(NP* 5 2`. So accepting one word adds whole brackets.
 */
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import { tally } from "../../models/math/tally.ts";
import { closedBy, DRAFT, isWrapper, openedBy, TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import type { Layer } from "../layer.ts";
import type { Task } from "../task.ts";
import { TreeAdviser, type TreeModel } from "./adviser.ts";
import { freeParses, grammar, parseAll } from "./tasks.ts";
import { bracketsIn, withParts } from "./trees.ts";

const PART = /^(\([^\s()]*)*\*\)*$/;

function phraseLabels(sentence: Sentence): string[] {
  return bracketsIn(sentence)
    .map(({ label }) => label)
    .filter((label) => !isWrapper(label));
}

const treeTask: Task<TreeModel, TreeAdviser> = {
  name: TREE,
  title: "Parsing round your brackets",
  learnsFrom: [DRAFT],
  sees: [TAG],
  uses: () => [grammar, freeParses],
  compute({ sentences, evidence }, run) {
    const learned = evidence.use(grammar)?.learned;
    const drafts = sentences.filter((sentence) => phraseLabels(sentence).length > 0);
    const used = learned?.rules.flatMap(({ labels, count }) =>
      labels.flatMap((label) => new Array<string>(count).fill(label)),
    );
    return {
      guided: parseAll(learned, drafts, run),
      labels: tally([...(used ?? []), ...drafts.flatMap(phraseLabels)]).map(([label]) => label),
      subcategories: learned?.subcategories ?? [],
    };
  },
  open: (model, evidence) => new TreeAdviser(model, evidence.use(freeParses), () => evidence.use(grammar)?.learned),
};

function apply(sentence: Sentence, word: number, value: string): Sentence {
  const [part, ...ends] = value.split(" ");
  if (ends.length === 0) return withValue(sentence, word, TREE, part);
  const opened = openedBy(part).map((label, at) => ({ label, start: word, end: Number(ends[at]) }));
  const others = bracketsIn(sentence).filter(({ start }) => start !== word);
  return withValue(withParts(sentence, DRAFT, [...opened, ...others]), word, TREE, part);
}

function fault(sentence: Sentence, word: number, value: string): string | undefined {
  const [part, ...ends] = value.split(" ");
  if (!PART.test(part))
    return "Write the brackets that open and close at this word, with * for the word: (S(NP* or *).";
  const opened = openedBy(part).length;
  if (ends.length > 0) {
    const isEnd = (end: string): boolean =>
      /^\d+$/.test(end) && word < Number(end) && Number(end) <= sentence.words.length;
    return ends.length === opened && ends.every(isEnd)
      ? undefined
      : "Give the number of the last word of each bracket that opens here.";
  }
  const { values, automatic } = sentence.words[word];
  const old = values[TREE] ?? automatic?.[TREE] ?? values[DRAFT] ?? "*";
  if (opened - closedBy(part) === openedBy(old).length - closedBy(old)) return undefined;
  return "That would leave a bracket unbalanced. Select the words of the phrase, and add or remove its bracket.";
}

export const tree: Layer = { name: TREE, title: "Phrase brackets", model: treeTask, refersTo: "spans", apply, fault };
