/** For review: expressions that seem to be missed, wrongly marked or in the wrong category. */
import { expressionsOf, withExpression, withNewExpression, type Expression } from "../../corpus/expressions.ts";
import { decisions } from "../../corpus/fields.ts";
import { withComment, withValue, type Sentence } from "../../corpus/sentence.ts";
import { disjoint } from "../../models/phrases/matcher.ts";
import type { Opinion, Verdict } from "../layer.ts";
import { reasonsFor } from "./explain.ts";
import type { Finder, Found } from "./finder.ts";
import { formsAt } from "./reading.ts";

const NONE = "none";
/** The chance that an expression has another category than its usual one. */
const OTHER_CATEGORY = 0.05;

type Span = Omit<Expression, "id">;

const overlaps = (a: Span, b: Span): boolean => a.words.some((word) => b.words.includes(word));
const hasSameWords = (a: Span, b: Span): boolean => String(a.words) === String(b.words);
const labelOf = ({ category }: Span): string => category ?? "expression";

function replacing(old: readonly Span[], added: Span | undefined): Opinion["corrected"] {
  return (sentence) => {
    const rest = expressionsOf(sentence)
      .filter((expression) => old.some((span) => hasSameWords(span, expression)))
      .reduce((changed, { id }) => withExpression(changed, { id, words: [] }), sentence);
    return added ? withNewExpression(rest, added.words, added.category) : rest;
  };
}

function opinionOn(sentence: Sentence, found: Found, marked: readonly Span[], isLikely: boolean): Opinion[] {
  const { words, probability } = found;
  const twin = marked.find((span) => hasSameWords(span, found));
  const rivals = twin ? [twin] : marked.filter((span) => overlaps(span, found));
  if (!twin && !isLikely && rivals.length > 0) return [];
  const proposed = { words, category: found.category ?? twin?.category };
  const none: Verdict = { label: NONE, probability: 1 - probability };
  const decided = twin
    ? { label: labelOf(twin), probability: probability * (twin.category === proposed.category ? 1 : OTHER_CATEGORY) }
    : rivals.length > 0
      ? { ...none, label: rivals.map((span) => `“${formsAt(sentence, span.words)}”`).join(", "), kind: "other words" }
      : none;
  const isBest = twin ? probability > 0.5 : isLikely;
  const opinion = {
    word: (rivals.at(0) ?? found).words[0],
    subject: formsAt(sentence, words),
    decided,
    best: isBest ? { label: labelOf(proposed), probability } : none,
    corrected: replacing(rivals, isBest ? proposed : undefined),
    reasons: () => (isBest ? reasonsFor(found) : []),
  };
  return [opinion];
}

/** An expression that the model would never have proposed gets no opinion: most are simply new to it. */
export function opinions(finder: Finder, sentence: Sentence): Opinion[] {
  const decided = decisions(sentence, "mwe");
  const cleared = sentence.words.reduce(
    (rest, _, word) => withValue(rest, word, "mwe", undefined),
    withComment(sentence, "done", undefined),
  );
  const candidates = finder.candidates(cleared).filter(({ words }) => words.every((word) => decided[word]));
  const likely = disjoint(candidates.filter(({ probability }) => probability > 0.5));
  const marked = expressionsOf(sentence).map(({ words, category }) => ({ words, category }));
  return candidates.flatMap((found) => opinionOn(sentence, found, marked, likely.includes(found)));
}
