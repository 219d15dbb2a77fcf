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
import { AUTOMATIC, readLeaves, UNFINISHED } from "./read.ts";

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

/** Only the pieces that changed are written anew, so the layout of an indented tree stays. */
export function rewrite(sentences: readonly Sentence[], source: Source): string[] {
  const text = source.lines.join("\n");
  const leaves = readLeaves(source.lines);
  const [head, tail] = [text.slice(0, leaves[0].from), text.slice(leaves.at(-1)!.to)];
  if (sentences.length !== 1 || sentences[0].words.length !== leaves.length)
    return (head + sentences.map(treeLine).join("\n") + tail).split("\n");
  const [old, wanted] = [spellings(source.sentence), spellings(sentences[0], source.sentence)];
  const isSame = (at: number): boolean => wanted[at].join("") === old[at].join("");
  const pieces = leaves.map(({ from, form, to }, at) => {
    const typed = [text.slice(from, form.at), form.text, text.slice(form.at + form.text.length, to)];
    // The file may say `(_ dog)` where we would write a bare word, and then its pieces do not match ours.
    const isAsWeWrite =
      typed[2].replace(/\s/g, "") === old[at][2] &&
      (at > 0 || typed[0].replace(/\s/g, "") === old[0][0].replaceAll(" ", ""));
    const spelled = wanted[at].map((piece, side) => (piece === old[at][side] && isAsWeWrite ? typed[side] : piece));
    if (at === 0) return spelled.join("");
    const space = text.slice(leaves[at - 1].to, from);
    return (space || (isSame(at - 1) && isSame(at) ? "" : " ")) + spelled.join("");
  });
  return (head + pieces.join("") + tail).split("\n");
}
