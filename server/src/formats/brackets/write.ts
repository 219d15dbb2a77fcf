import { filledValue, type Sentence, type Word } from "../../corpus/sentence.ts";
import {
  bracketsOf,
  closedBy,
  DRAFT,
  escaped,
  NO_BRACKETS,
  NO_TAG,
  openedBy,
  partsOf,
  ROOT_LABEL,
  TAG,
  TREE,
} from "../../models/syntax/brackets/notation.ts";
import type { Source } from "../format.ts";
import { AUTOMATIC, readLeaves, UNFINISHED, type Leaf } from "./read.ts";

/** What stands before a word, the word, and what stands after it. */
type Spelling = readonly [before: string, form: string, after: string];

/** A guess at only some of the words cannot be marked, so it is not written. */
function draftParts({ words }: Sentence, before: Sentence | undefined): string[] {
  const partOf = (word: Word | undefined): string | undefined =>
    word && (word.values[DRAFT] ?? filledValue(word, TREE));
  const old = before?.words.length === words.length ? before.words : undefined;
  const source = old && words.some(({ automatic }) => automatic?.[DRAFT] !== undefined) ? old : words;
  return source.map((word, at) => partOf(word) ?? partOf(old?.[at]) ?? NO_BRACKETS);
}

/** Balanced, and with one bracket round the whole. */
function wellFormed(parts: readonly string[]): string[] {
  const brackets = bracketsOf(parts);
  const isWrapped = brackets[0]?.start === 0 && brackets[0].end === parts.length;
  return partsOf(
    isWrapped ? brackets : [{ label: ROOT_LABEL, start: 0, end: parts.length }, ...brackets],
    parts.length,
  );
}

function tagOf({ values, automatic }: Word): string | undefined {
  const tag = values[TAG] ?? (automatic?.[TAG] && automatic[TAG] + AUTOMATIC);
  return tag && escaped(tag);
}

function spellings(sentence: Sentence, before?: Sentence): Spelling[] {
  const { words } = sentence;
  const isFinished = words.every((word) => filledValue(word, TREE) !== undefined);
  const parts = wellFormed(isFinished ? words.map((word) => filledValue(word, TREE)!) : draftParts(sentence, before));
  const tags = words.map((word, at) => {
    // A bare word alone in a bracket would be read as tagged with its label.
    const isAlone = openedBy(parts[at]).length > Number(at === 0) && closedBy(parts[at]) > 0;
    return tagOf(word) ?? (isFinished || isAlone ? NO_TAG : undefined);
  });
  const isGuessed = isFinished && words.some(({ automatic }) => automatic?.[TREE] !== undefined);
  const looksFinished = !isFinished && !tags.includes(undefined);
  const mark = (isGuessed ? AUTOMATIC : "") + (looksFinished ? UNFINISHED : "");
  return words.map(({ form }, at) => {
    const labels = openedBy(parts[at]).map((label, depth) => (at === 0 && depth === 0 ? label + mark : label));
    const tag = tags[at] ?? [];
    const opening = labels.concat(tag).map((label) => `(${label} `);
    return [opening.join(""), escaped(form), ")".repeat(closedBy(parts[at]) + Number(tags[at] !== undefined))];
  });
}

export function treeLine(sentence: Sentence): string {
  return spellings(sentence)
    .map((spelling) => spelling.join(""))
    .join(" ");
}

/** After words are split or joined, each bracket keeps its letters. */
function withBracketsCarried(sentence: Sentence, before: Sentence): Sentence {
  const letters = ({ words }: Sentence): string => words.map(({ form }) => form).join("");
  if (letters(sentence) !== letters(before)) return sentence;
  const wordAt = sentence.words.flatMap(({ form }, word) => new Array<number>(form.length).fill(word));
  let offset = 0;
  const moved = before.words
    .map(({ form }) => wordAt[(offset += form.length) - form.length])
    .concat(sentence.words.length);
  const carried = bracketsOf(draftParts(before, undefined)).map(({ label, start, end }) => ({
    label,
    start: moved[start],
    end: moved[end],
  }));
  const parts = partsOf(
    carried.filter(({ start, end }) => start < end),
    sentence.words.length,
  );
  const field = before.words[0].values[TREE] === undefined ? DRAFT : TREE;
  const words = sentence.words.map((word, at) => ({
    ...word,
    values: { ...word.values, [TREE]: undefined, [field]: parts[at] },
    automatic: { ...word.automatic, [TREE]: undefined },
  }));
  return { ...sentence, words };
}

/** A piece that differs from the text only in its spacing stays as it was typed. */
function respelled(text: string, { from, form, to }: Leaf, [before, word, after]: Spelling): string {
  const kept = (typed: string, wanted: string): string =>
    typed === wanted || typed.replace(/\s/g, "") === wanted.replaceAll(" ", "") ? typed : wanted;
  return kept(text.slice(from, form.at), before) + word + kept(text.slice(form.at + form.text.length, to), after);
}

// Each hint of a sentence carries its own edit of the same source.
const studied = new WeakMap<Source["lines"], { text: string; leaves: Leaf[] }>();

/** Only the pieces that changed are written anew, so the layout of an indented tree stays. */
export function rewrite(sentences: readonly Sentence[], source: Source): string[] {
  const { lines, sentence: before } = source;
  if (!studied.has(lines)) studied.set(lines, { text: lines.join("\n"), leaves: readLeaves(lines) });
  const { text, leaves } = studied.get(lines)!;
  const [head, tail] = [text.slice(0, leaves[0].from), text.slice(leaves.at(-1)!.to)];
  if (sentences.length !== 1 || sentences[0].words.length !== leaves.length)
    return (
      head +
      sentences.map((sentence) => treeLine(withBracketsCarried(sentence, before))).join("\n") +
      tail
    ).split("\n");
  const wanted = spellings(sentences[0], before);
  const pieces = leaves.map((leaf, at) => {
    if (at === 0) return respelled(text, leaf, wanted[at]);
    const needsSpace = wanted[at - 1][2] === "" && wanted[at][0] === "";
    return (text.slice(leaves[at - 1].to, leaf.from) || (needsSpace ? " " : "")) + respelled(text, leaf, wanted[at]);
  });
  return (head + pieces.join("") + tail).split("\n");
}
