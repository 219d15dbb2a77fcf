/** What the user can do to phrases, beyond accepting a sentence. */
import { filledExpressions, withExpression, withNewExpression, type Expression } from "../../corpus/expressions.ts";
import { withMark } from "../../corpus/marks.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Occurrence } from "../../models/phrases/trie.ts";
import type { Action } from "../layer.ts";
import type { Finder, Found } from "./finder.ts";
import { formsAt } from "./reading.ts";
import { PATTERN_MARK, withRejection } from "./values.ts";

const PARSEME_CATEGORIES = ["VID", "LVC.full", "LVC.cause", "VPC.full", "VPC.semi", "IRV", "IAV", "MVC"];
/** A word is offered as a piece of the expressions that are this near. */
const NEAR = 12;

function here(id: string, title: string, run: Action["run"]): Action {
  return { id: `mwe.${id}`, title, scope: "sentence", run };
}

function categoryFrom(answer: string): string | undefined {
  const category = answer.trim();
  if (/[\s;|@]/.test(category)) throw new InputError("A category cannot hold a space, ';', '|' or '@'.");
  return category || undefined;
}

function marking(finder: Finder, words: Occurrence, title: string): Action {
  const { categories } = finder.trained;
  return {
    ...here("mark", title, (sentence, answer) => withNewExpression(sentence, words, categoryFrom(answer))),
    ask: { prompt: "Category of the expression", choices: categories.length > 0 ? categories : PARSEME_CATEGORIES },
  };
}

/** Accepts each occurrence that is on show. */
function acceptingEverywhere(finder: Finder, key: string, name: string, category: string | undefined): Action {
  const run = (sentence: Sentence): Sentence =>
    finder
      .find(sentence)
      .filter((found) => found.key === key)
      .reduce((changed, { words }) => withNewExpression(changed, words, category), sentence);
  return { id: "mwe.acceptAll", title: `Accept ${name} throughout`, scope: "corpus", run };
}

function onSuggested(finder: Finder, { words, key, category }: Found, name: string): Action[] {
  return [
    here("accept", `Accept ${name} here`, (sentence) => withNewExpression(sentence, words, category)),
    here("reject", `Reject ${name} here`, (sentence) => withRejection(sentence, words)),
    acceptingEverywhere(finder, key, name, category),
    // One mark stands for the whole corpus, and so holds for sentences that are typed later.
    here("rejectAll", `Reject ${name} throughout`, (sentence) =>
      withMark(sentence, words[0], "rejected", PATTERN_MARK, key),
    ),
  ];
}

function onFilled(finder: Finder, sentence: Sentence, expression: Expression, name: string): Action[] {
  const { words, category } = expression;
  return [
    acceptingEverywhere(finder, finder.keyAt(sentence, words), name, category),
    here("remove", `Remove the expression ${name}`, (current) =>
      withRejection(withExpression(current, { ...expression, words: [] }), words),
    ),
  ];
}

/** Changing a suggestion's pieces accepts it. */
function reshaping(id: string, title: string, target: Expression | Found, words: Occurrence): Action {
  const sorted = words.toSorted((a, b) => a - b);
  return here(id, title, (sentence) =>
    "id" in target
      ? withExpression(sentence, { ...target, words: sorted })
      : withNewExpression(sentence, sorted, target.category),
  );
}

/** They act on the expression that holds a selected word, and otherwise on the nearest. */
export function actionsFor(finder: Finder, sentence: Sentence, selection: Occurrence): Action[] {
  const quoted = (words: Occurrence): string => `“${formsAt(sentence, words)}”`;
  const distance = ({ words }: { words: Occurrence }): number =>
    Math.min(...words.flatMap((word) => selection.map((selected) => Math.abs(word - selected))));
  const all = [...filledExpressions(sentence), ...finder.unfilled(sentence)];
  const near = all.filter((each) => distance(each) <= NEAR).sort((a, b) => distance(a) - distance(b));
  const actions: Action[] = [];
  const touched = near.find((each) => distance(each) === 0);
  if (touched) {
    const name = quoted(touched.words);
    actions.push(...("id" in touched ? onFilled(finder, sentence, touched, name) : onSuggested(finder, touched, name)));
    const [dropped, kept] = [true, false].map((is) => touched.words.filter((word) => selection.includes(word) === is));
    if (kept.length > 0) actions.push(reshaping("drop", `Drop ${quoted(dropped)} from ${name}`, touched, kept));
  }
  const host = near.find(({ words }) => selection.some((word) => !words.includes(word)));
  if (host) {
    const added = selection.filter((word) => !host.words.includes(word));
    actions.push(reshaping("add", `Add ${quoted(added)} to ${quoted(host.words)}`, host, [...host.words, ...added]));
  }
  const marked = selection.length === 1 && touched ? touched.words : selection;
  return [...actions, marking(finder, marked, `Mark ${quoted(marked)} as an expression, with a category`)];
}
