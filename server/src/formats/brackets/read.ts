/** Reads one Penn-style tree, and remembers where each word and its brackets stand. */
import type { Problem } from "../../corpus/problem.ts";
import type { Sentence, Word } from "../../corpus/sentence.ts";
import { DRAFT, NO_BRACKETS, NO_TAG, TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import type { Position } from "../format.ts";

/** Function tags of our own. On the outermost label they speak of all the brackets; `-AUTO` also marks single tags. */
export const AUTOMATIC = "-AUTO";
export const UNFINISHED = "-DRAFT";

const TOKEN = /[()]|[^() \t\n]+/g;
/** Penn Treebank headers, and the comments of other tools. */
const COMMENT = /^(#|%|;|\*x\*|<)/;

/** Offsets count from the start of the block, with its lines joined by `\n`. */
export interface Token {
  readonly text: string;
  readonly at: number;
}

/** A word with the brackets that open before it and close after it, which take the text from `from` to `to`. */
export interface Leaf {
  readonly form: Token;
  readonly tag?: Token;
  readonly labels: string[];
  closes: number;
  readonly from: number;
  to: number;
}

export class Fault extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly token: Token,
  ) {
    super(message);
  }
}

export function positionOf(lines: readonly string[], offset: number): Position {
  let line = 0;
  while (offset > lines[line].length) offset -= lines[line++].length + 1;
  return { line, character: offset };
}

export function problemOf(lines: readonly string[], { code, message, token }: Fault): Problem {
  const { line, character } = positionOf(lines, token.at);
  return { line, start: character, end: character + token.text.length, severity: "error", code, message };
}

function isAtom(token: Token | undefined): token is Token {
  return token !== undefined && token.text !== "(" && token.text !== ")";
}

function tokensOf(lines: readonly string[]): Token[] {
  const text = lines.map((line) => (COMMENT.test(line) ? " ".repeat(line.length) : line)).join("\n");
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({ text: token, at: index }));
}

/** In a tagged tree, a tag that runs on into the next bracket is the likeliest to have lost its end. */
function unclosed(tokens: readonly Token[], innermost: Token): Fault {
  const runOn = tokens.filter(
    ({ text }, at) =>
      text === "(" && at > 0 && isAtom(tokens[at + 1]) && isAtom(tokens[at + 2]) && tokens[at + 3]?.text === "(",
  );
  const message = "This bracket is never closed. If the tree goes on in the next line, indent that line.";
  return new Fault("unclosed-bracket", message, runOn.length === 1 ? runOn[0] : innermost);
}

function checkBalance(tokens: readonly Token[]): void {
  const open: Token[] = [];
  const closesTooMany = tokens.reduce((depth, { text }) => depth + Number(text === "(") - Number(text === ")"), 0) < 0;
  tokens.forEach((token, at) => {
    if (open.length === 0 && closesTooMany && token.text === ")")
      throw new Fault("unopened-bracket", "This bracket closes nothing.", token);
    if (open.length === 0 && closesTooMany && at > 0)
      throw new Fault(
        "unopened-bracket",
        "This bracket ends the tree too early: one too many is closed.",
        tokens[at - 1],
      );
    if (open.length === 0 && token.text !== "(")
      throw new Fault("outside-tree", "This word is in no tree. Write a new sentence as (ROOT its words).", token);
    if (open.length === 0 && at > 0) throw new Fault("second-tree", "Start each tree on a new line.", token);
    if (token.text === "(") open.push(token);
    if (token.text === ")") open.pop();
  });
  if (open.length > 0) throw unclosed(tokens, open.at(-1)!);
}

/** In `( the dog barks )` the outer bracket has no label, but in `( S ( NP` it has. */
function hasOuterLabel([open, first, second, third]: readonly Token[]): boolean {
  return first.at === open.at + 1 || (second?.text === "(" && third.at > second.at + 1);
}

/** Throws a `Fault`. */
export function readLeaves(lines: readonly string[]): Leaf[] {
  const tokens = tokensOf(lines);
  checkBalance(tokens);
  const leaves: Leaf[] = [];
  let opened: Token[] = [];
  const add = (form: Token, first: Token, last: Token, tag?: Token): void => {
    const [from, to] = [(opened[0] ?? first).at, last.at + last.text.length];
    leaves.push({ form, tag, labels: opened.map(({ text }) => text), closes: 0, from, to });
    opened = [];
  };
  for (let at = 0; at < tokens.length; at++) {
    const [token, label, form, close] = tokens.slice(at, at + 4);
    if (token.text === ")") {
      if (opened.length > 0) throw new Fault("empty-bracket", "This bracket holds no word.", token);
      leaves.at(-1)!.closes++;
      leaves.at(-1)!.to = token.at + 1;
    } else if (token.text !== "(") {
      add(token, token, token);
    } else if (at > 0 && isAtom(label) && isAtom(form) && close.text === ")") {
      add(form, token, close, label);
      at += 3;
    } else {
      const isLabelled = isAtom(label) && (at > 0 || hasOuterLabel(tokens));
      opened.push({ text: isLabelled ? label.text : "", at: token.at });
      if (isLabelled) at++;
    }
  }
  return leaves;
}

function without(text: string, ending: string): string {
  return text.endsWith(ending) ? text.slice(0, -ending.length) : text;
}

/** A tree is unfinished while it has a bare word, or is marked so. */
export function sentenceOf(leaves: readonly Leaf[]): Sentence {
  const [outermost] = leaves[0].labels;
  const field = outermost.endsWith(UNFINISHED) || leaves.some(({ tag }) => !tag) ? DRAFT : TREE;
  const isGuessed = field === TREE && outermost.endsWith(AUTOMATIC);
  const words = leaves.map(({ form, tag, labels, closes }, at): Word => {
    const plain = at === 0 ? labels.with(0, without(without(outermost, AUTOMATIC), UNFINISHED)) : labels;
    const values: Record<string, string> = {};
    const automatic: Record<string, string> = {};
    (isGuessed ? automatic : values)[field] =
      plain.map((label) => `(${label}`).join("") + NO_BRACKETS + ")".repeat(closes);
    if (tag && tag.text !== NO_TAG)
      (tag.text.endsWith(AUTOMATIC) ? automatic : values)[TAG] = without(tag.text, AUTOMATIC);
    return Object.keys(automatic).length > 0 ? { form: form.text, values, automatic } : { form: form.text, values };
  });
  return { words, comments: [] };
}
