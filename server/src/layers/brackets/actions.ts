/** Adding, relabelling and removing one bracket. */
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { crosses, DRAFT, hasSameWords, isWrapper, TREE, type Bracket } from "../../models/syntax/brackets/notation.ts";
import type { Action } from "../layer.ts";
import { bracketsIn, isFinished, withParts } from "./trees.ts";

/** A finished tree stays finished. In one filled in bulk, the rest is still unconfirmed, and so becomes a draft. */
function withBrackets(sentence: Sentence, brackets: readonly Bracket[]): Sentence {
  return isFinished(sentence) ? withParts(sentence, TREE, brackets) : asDraft(sentence, brackets);
}

function asDraft(sentence: Sentence, brackets: readonly Bracket[]): Sentence {
  return withParts(withParts(sentence, TREE, undefined), DRAFT, brackets);
}

function labelFrom(answer: string): string {
  const label = answer.trim();
  if (!/^[^\s()]+$/.test(label)) throw new InputError("A label is one word with no round brackets, such as NP.");
  return label;
}

/** The new bracket goes outside any on the same words, but for the outermost. Those that it crosses give way. */
function added(sentence: Sentence, bracket: Bracket): Sentence {
  const [outermost, ...inner] = bracketsIn(sentence);
  const kept = inner.filter((other) => !crosses(other, bracket));
  const brackets = [outermost, bracket, ...kept];
  return kept.length < inner.length ? asDraft(sentence, brackets) : withBrackets(sentence, brackets);
}

/** `labels` are offered as answers. */
export function bracketActions(sentence: Sentence, selection: readonly number[], labels: readonly string[]): Action[] {
  const brackets = bracketsIn(sentence);
  if (brackets.length === 0) return [];
  const span = { start: selection[0], end: selection.at(-1)! + 1 };
  const add: Action = {
    id: "tree.add",
    title: "Put a bracket round these words",
    ask: { prompt: "The phrase's label", choices: labels },
    scope: "sentence",
    run: (current, answer) => added(current, { ...span, label: labelFrom(answer) }),
  };
  const reopen: Action = {
    id: "tree.reopen",
    title: "Mark the tree as unfinished, to get suggestions again",
    scope: "sentence",
    run: (current) => asDraft(current, bracketsIn(current)),
  };
  const general = isFinished(sentence) ? [add, reopen] : [add];
  const at = brackets.findLastIndex(
    ({ label, start, end }) => !isWrapper(label) && start <= span.start && span.end <= end,
  );
  if (at < 0) return general;
  const { label } = brackets[at];
  const name = `the ${label} ${hasSameWords(brackets[at], span) ? "of" : "round"} these words`;
  const relabel: Action = {
    id: "tree.relabel",
    title: `Relabel ${name}`,
    ask: { prompt: "The phrase's label", choices: labels },
    scope: "sentence",
    run: (current, answer) => withBrackets(current, brackets.with(at, { ...brackets[at], label: labelFrom(answer) })),
  };
  const remove: Action = {
    id: "tree.remove",
    title: `Remove ${name}`,
    scope: "sentence",
    run: (current) => withBrackets(current, brackets.toSpliced(at, 1)),
  };
  return [...general, relabel, remove];
}
