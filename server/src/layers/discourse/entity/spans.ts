/** The mentions of a sentence: those in the corpus, and those proposed from its tree. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { hasMark, withMark } from "../../../corpus/marks.ts";
import { HEAD_PART, inTextOrder, pairBrackets, type Mention } from "../../../corpus/mentions.ts";
import { doneLayers, type Sentence } from "../../../corpus/sentence.ts";
import type { Run } from "../../../models/run.ts";
import type { Learner } from "../../learner.ts";
import { featureSet, learnerWithPriors, Question } from "../../morphology/ranker.ts";
import { trainInPasses } from "../passes.ts";
import type { Tree } from "../tree.ts";

export interface Extent {
  readonly first: number;
  readonly last: number;
}

export interface Span extends Extent {
  readonly head: number;
  /** That these words are a mention. */
  readonly probability: number;
  /** The brackets that the corpus has for it. */
  readonly given?: Mention;
}

const NOMINAL_TAGS = ["NOUN", "PROPN", "PRON"];
const PARTS_OF_WORDS = ["flat", "fixed", "goeswith", "compound", "expl", "reparandum"];
const OUTSIDE_A_PHRASE = [
  "case",
  "cc",
  "mark",
  "punct",
  "cop",
  "aux",
  "discourse",
  "parataxis",
  "orphan",
  "vocative",
  "reparandum",
  "list",
];
const OF_A_CLAUSE = ["nsubj", "csubj", "obl", "advcl", "advmod", "expl", "dislocated"];
/** The ways of drawing a phrase, by the further dependents that each leaves out. The first is the usual one. */
const CUTS = [["conj", "appos"], ["appos"], ["conj"], ["conj", "appos", "acl"], ["conj", "appos", "advmod", "dep"]];
const FEATURES = featureSet("mention", { usual: 2, unusual: -2, doubtful: -4, learned: 0 });
const [OPENING, CLOSING, QUOTE] = [/^\p{Ps}$/u, /^\p{Pe}$/u, /^["\p{Pi}\p{Pf}]$/u];
const RECURRENCE_REACH = 15;
const MOST_SENTENCES_LEARNED = 2500;

/** Whether a lemma heads a full phrase in the sentences nearby. In a compound, it is then likelier to refer. */
type Recurs = (lemma: string) => boolean;

export function isSameExtent(a: Extent, b: Extent): boolean {
  return a.first === b.first && a.last === b.last;
}

export function withExtentRejected(sentence: Sentence, { first, last }: Extent): Sentence {
  return withMark(sentence, first, "rejected", "entity", `+${last - first}`);
}

export function isExtentRejected({ words }: Sentence, { first, last }: Extent): boolean {
  return hasMark(words[first].values.rejected, "entity", `+${last - first}`);
}

/** The first word whose own head lies outside, a nominal if there is one. */
export function headWithin(tree: Tree, { first, last }: Extent): number {
  const words = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const tops = words.filter((word) => tree.heads[word] < first || tree.heads[word] > last);
  if (tops.length === words.length) return tops.findLast((word) => NOMINAL_TAGS.includes(tree.tag(word))) ?? last;
  return tops.find((word) => NOMINAL_TAGS.includes(tree.tag(word))) ?? tops[0];
}

function givenSpans(sentence: Sentence, tree: Tree): Span[] {
  return pairBrackets(sentence.words.map(({ values }) => values.entity)).mentions.map((given) => {
    const { first, last, parts } = given;
    const stated = first + Number(parts[HEAD_PART]) - 1;
    const head = Number.isInteger(stated) && stated >= first && stated <= last ? stated : headWithin(tree, given);
    return { first, last, head, probability: 1, given };
  });
}

/** Takes in the bracket or quotation mark that closes one inside it. */
function balanced({ words }: Tree, { first, last }: Extent): Extent {
  const count = (mark: RegExp): number => words.slice(first, last + 1).filter(({ form }) => mark.test(form)).length;
  const next = words.at(last + 1)?.form ?? "";
  const closes = CLOSING.test(next) ? count(OPENING) > count(CLOSING) : QUOTE.test(next) && count(QUOTE) % 2 === 1;
  return { first, last: last + Number(closes) };
}

function extentOf(tree: Tree, head: number, cut: readonly string[]): Extent {
  const isPredicate = tree.dependent(head, "cop", "nsubj") !== undefined;
  const leftOut = [...OUTSIDE_A_PHRASE, ...cut, ...(isPredicate ? OF_A_CLAUSE : [])];
  // A case marker that is no adposition, such as a possessive clitic, is part of the word that it follows.
  const isClitic = (child: number): boolean =>
    tree.relations[child] === "case" && child > head && tree.tag(child) === "PART";
  const kept = tree.children[head].filter((child) => isClitic(child) || !leftOut.includes(tree.relations[child]));
  const copula = tree.dependent(head, "cop") ?? head;
  const isPastCopula = (child: number): boolean => (child - copula) * (head - copula) < 0;
  const words = [
    head,
    ...kept
      .filter((child) => !isPastCopula(child))
      .flatMap((child) => tree.subtree(child))
      .filter((word) => tree.tag(word) !== "PUNCT"),
  ];
  return balanced(tree, { first: Math.min(...words), last: Math.max(...words) });
}

function questionFor(tree: Tree, head: number, recurs: Recurs): Question<Extent> {
  const { keys } = FEATURES;
  const question = new Question<Extent>();
  const [tag, relation] = [tree.tag(head), tree.value(head, "deprel")];
  const isDoubtful =
    !NOMINAL_TAGS.includes(tag) ||
    PARTS_OF_WORDS.includes(tree.relations[head]) ||
    /Rel|Int/.test(tree.feature(head, "PronType"));
  const above = tree.heads[head] < 0 ? "" : tree.tag(tree.heads[head]);
  const below = tree.children[head].map((child) => tree.relations[child]);
  const context = [`${tag} ${relation}`, `${tag} ${relation} ${above}`, tree.lemma(head), tree.value(head, "feats")];
  context.push(`${tag} ${relation} ${recurs(tree.lemma(head))}`);
  const offered: Extent[] = [];
  CUTS.forEach((cut, way) => {
    const extent = extentOf(tree, head, cut);
    if (offered.some((other) => isSameExtent(other, extent))) return;
    offered.push(extent);
    question.add(way === 0 ? keys.usual : keys.unusual);
    question.add(keys.doubtful, isDoubtful);
    for (const text of context) question.add(mix(keys.learned, hashText(text)));
    for (const text of [tag, ...below]) question.add(mix(mix(keys.learned, way), hashText(text)));
    question.offer(extent);
  });
  return question.close();
}

function possibleHeads(tree: Tree): number[] {
  const isPossible = (word: number): boolean =>
    [...NOMINAL_TAGS, "NUM"].includes(tree.tag(word)) ||
    tree.feature(word, "Poss") === "Yes" ||
    (tree.tag(word) === "ADV" && tree.feature(word, "PronType") === "Dem") ||
    ["nsubj", "obj", "obl", "nmod"].includes(tree.relations[word]);
  return [...tree.words.keys()].filter(isPossible);
}

function recurrenceIn(trees: readonly Tree[]): (sentence: number) => Recurs {
  const heads = trees.map((tree) => {
    const full = possibleHeads(tree).filter((word) => !PARTS_OF_WORDS.includes(tree.relations[word]));
    return new Set(full.map((word) => tree.lemma(word)));
  });
  return (sentence) => {
    const nearby = heads.slice(Math.max(sentence - RECURRENCE_REACH, 0), sentence + RECURRENCE_REACH);
    return (lemma) => nearby.some((lemmas) => lemmas.has(lemma));
  };
}

function isDone(sentence: Sentence): boolean {
  return doneLayers(sentence).includes("entity");
}

/** Learns what counts as a mention from the sentences in which all are marked. */
function learnSpans(
  sentences: readonly Sentence[],
  trees: readonly Tree[],
  recursAt: (sentence: number) => Recurs,
  run: Run,
): Learner {
  const learner = learnerWithPriors([FEATURES]);
  const done = [...sentences.keys()].filter((at) => isDone(sentences[at])).slice(-MOST_SENTENCES_LEARNED);
  const lessons = done.flatMap((at) => {
    const given = givenSpans(sentences[at], trees[at]);
    return possibleHeads(trees[at]).map((head) =>
      learner.lessonOf(
        questionFor(trees[at], head, recursAt(at)).example((extent) =>
          given.some((span) => isSameExtent(span, extent)),
        ),
      ),
    );
  });
  trainInPasses(learner, lessons, run);
  return learner;
}

export function crosses(a: Extent, b: Extent): boolean {
  return a.first < b.first ? b.first <= a.last && a.last < b.last : b.first < a.first && crosses(b, a);
}

function withProposals(sentence: Sentence, tree: Tree, recurs: Recurs, learner: Learner): Span[] {
  const spans = givenSpans(sentence, tree);
  for (const head of possibleHeads(tree)) {
    const ranked = questionFor(tree, head, recurs).rank(learner);
    const [{ candidate, probability }] = ranked;
    const none = ranked.reduce((left, each) => left - each.probability, 1);
    const clashes = (span: Span): boolean =>
      span.head === head || isSameExtent(span, candidate) || crosses(span, candidate);
    if (probability > none && !spans.some(clashes) && !isExtentRejected(sentence, candidate))
      spans.push({ ...candidate, head, probability });
  }
  return spans.sort(inTextOrder);
}

/** For each sentence, its mentions in text order. */
export function findSpans(sentences: readonly Sentence[], trees: readonly Tree[], run: Run): Span[][] {
  const recursAt = recurrenceIn(trees);
  let learner: Learner | undefined;
  return sentences.map((sentence, at) => {
    if (isDone(sentence)) return givenSpans(sentence, trees[at]).sort(inTextOrder);
    return withProposals(sentence, trees[at], recursAt(at), (learner ??= learnSpans(sentences, trees, recursAt, run)));
  });
}
