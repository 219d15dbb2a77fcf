/** For review: the parser's brackets that a finished tree lacks, labels otherwise or cuts across. */
import type { Sentence } from "../../corpus/sentence.ts";
import {
  categoryOf,
  crosses,
  hasSameWords,
  isWrapper,
  TAG,
  TRACE_TAG,
  TREE,
  type Bracket,
} from "../../models/syntax/brackets/notation.ts";
import type { LikelyBracket } from "../../models/syntax/brackets/parser.ts";
import type { Opinion } from "../layer.ts";
import { bracketsIn, isFinished, spelled, withParts } from "./trees.ts";

/** The parser's chances are sums of rounded terms, and reach 1 sooner than it deserves. */
const LEAST_DOUBT = 1e-4;

/** As the parser would put it: without its function tags, and without traces at its edges. */
function asParsed({ words }: Sentence, { label, start, end }: Bracket): Bracket {
  const isTrace = (word: number): boolean => words[word].values[TAG] === TRACE_TAG;
  while (start < end && isTrace(start)) start++;
  while (start < end && isTrace(end - 1)) end--;
  return { label: categoryOf(label), start, end };
}

const isSame = (a: Bracket, b: Bracket): boolean => hasSameWords(a, b) && a.label === b.label;

/** The brackets that it crosses give way. It takes in the traces of those that it holds. */
function adding(added: Bracket): Opinion["corrected"] {
  return (sentence) => {
    const [outermost, ...inner] = bracketsIn(sentence);
    const kept = inner.filter((bracket) => !crosses(asParsed(sentence, bracket), added));
    const held = [added, ...kept.filter((bracket) => crosses(bracket, added))];
    const [start, end] = [Math.min(...held.map(({ start }) => start)), Math.max(...held.map(({ end }) => end))];
    const bracket = { label: added.label, start, end };
    return withParts(sentence, TREE, [outermost, ...kept.filter((other) => !crosses(other, bracket)), bracket]);
  };
}

function relabelling(old: Bracket, category: string): Opinion["corrected"] {
  const label = category + old.label.slice(categoryOf(old.label).length);
  return (sentence) =>
    withParts(
      sentence,
      TREE,
      bracketsIn(sentence).map((bracket) => (isSame(bracket, old) ? { ...bracket, label } : bracket)),
    );
}

export function opinions(sentence: Sentence, parsed: readonly LikelyBracket[]): Opinion[] {
  if (!isFinished(sentence)) return [];
  const phrases = bracketsIn(sentence)
    .filter(({ label }) => !isWrapper(label))
    .map((written) => ({ written, ...asParsed(sentence, written) }));
  const doubted = phrases.filter((phrase) => !parsed.some((bracket) => isSame(bracket, phrase)));
  return parsed.map((bracket): Opinion => {
    const { label, start, end, probability } = bracket;
    const best = { label, probability };
    const about = { word: start, subject: spelled(sentence, bracket), best, corrected: adding({ label, start, end }) };
    if (phrases.some((phrase) => isSame(phrase, bracket))) return { ...about, decided: best };
    const rest = Math.max(1 - probability, LEAST_DOUBT);
    const twin = doubted.find((phrase) => hasSameWords(phrase, bracket));
    if (twin)
      return {
        ...about,
        decided: { label: twin.label, probability: rest },
        corrected: relabelling(twin.written, label),
      };
    const crossing = doubted.find((phrase) => crosses(phrase, bracket));
    const instead = crossing ? `${crossing.label} “${spelled(sentence, crossing)}” across it` : "none";
    return { ...about, decided: { label: instead, kind: crossing?.label, probability: rest } };
  });
}
