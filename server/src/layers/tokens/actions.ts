/** What a user can do to the tokens and sentences under the cursor. */
import type { Renumber } from "../../corpus/edits/references.ts";
import { joinSentences, splitSentence } from "../../corpus/edits/sentences.ts";
import {
  deleteWord,
  insertWord,
  makeMultiword,
  mergeWords,
  multiwordAt,
  respellWord,
  splitWord,
} from "../../corpus/edits/words.ts";
import { InputError } from "../../corpus/problem.ts";
import { hasSpaceAfter, type Sentence } from "../../corpus/sentence.ts";
import { fold, graphemes } from "../../corpus/spelling.ts";
import type { Action, Caret } from "../layer.ts";
import { spelledLike } from "./multiwords.ts";
import { isSettled } from "./runs.ts";
import { multiwordValue, withFixed, wordsIn } from "./values.ts";

export interface Scene {
  readonly sentence: Sentence;
  readonly selection: readonly number[];
  readonly caret: Caret | undefined;
  readonly next: Sentence | undefined;
  /** The words that the first selected token is thought to stand for, if several. */
  readonly suggested: readonly string[] | undefined;
  /** Whether word boundaries are being learned here, so that fixed ones are worth a mark. */
  readonly isUnspaced: boolean;
  readonly renumber: Renumber;
}

function action(id: string, title: string, run: Action["run"], ask?: Action["ask"]): Action {
  return { id: `tokens.${id}`, title, scope: "sentence", run, ask };
}

function formIn(answer: string): string {
  if (answer.trim() === "") throw new InputError("Type a word.");
  return answer.trim().replace(/\s+/g, " ");
}

/** The two sides of a cursor that stands between letters of the word. */
function piecesAt(form: string, caret: Caret | undefined): string[] | undefined {
  if (!caret || caret.field !== undefined) return undefined;
  const pieces = [form.slice(0, caret.offset), form.slice(caret.offset)];
  const cutsLetter = pieces.flatMap(graphemes).length > graphemes(form).length;
  return pieces.includes("") || cutsLetter ? undefined : pieces;
}

function wordActions({ sentence, selection: [word], caret, suggested, isUnspaced, renumber }: Scene): Action[] {
  const { form } = sentence.words[word];
  const split: Action["run"] = (old, answer) => {
    const pieces = answer.trim().split(/\s+/);
    const changed = splitWord(old, word, pieces, renumber);
    return isUnspaced ? withFixed(changed, word, pieces.length) : changed;
  };
  const inserting = (side: "Before" | "After", position: number): Action =>
    action(
      `insert${side}`,
      `Insert a word ${side.toLowerCase()} "${form}"…`,
      (old, answer) => insertWord(old, position, formIn(answer), renumber),
      { prompt: "The new word" },
    );
  const pieces = piecesAt(form, caret);
  const atCaret =
    pieces && action("splitHere", `Split into "${pieces.join('" and "')}"`, (old) => split(old, pieces.join(" ")));
  return [
    ...(atCaret ? [atCaret] : []),
    action("split", `Split "${form}"…`, split, { prompt: "Put spaces between the words", initial: form }),
    action(
      "multiword",
      `Make "${form}" a multiword token…`,
      (old, answer) => makeMultiword(old, word, wordsIn(answer), renumber),
      { prompt: "The words that it stands for, with spaces between them", initial: suggested?.join(" ") ?? form },
    ),
    action("respell", `Respell "${form}"…`, (old, answer) => respellWord(old, word, formIn(answer)), {
      prompt: "The word's spelling",
      initial: form,
    }),
    inserting("Before", word),
    inserting("After", word + 1),
    action("delete", `Delete "${form}"`, (old) => deleteWord(old, word, renumber)),
  ];
}

/** With one word selected, its multiword token is undone, or it takes in the next word. */
function mergeActions({ sentence, selection, isUnspaced, renumber }: Scene): Action[] {
  const multiword = selection.length === 1 ? multiwordAt(sentence, selection[0]) : undefined;
  const first = multiword?.first ?? selection[0];
  const last = multiword?.last ?? Math.max(selection.at(-1)!, first + 1);
  if (last >= sentence.words.length) return [];
  const words = sentence.words.slice(first, last + 1);
  const merging = (separator: "" | " ") => (old: Sentence) => {
    const merged = mergeWords(old, first, last, separator, renumber);
    return isUnspaced ? withFixed(merged, first, 1) : merged;
  };
  const title = `Merge "${multiwordValue(words.map(({ form }) => form))}" into one word`;
  const hasSpace = !multiword && words.slice(0, -1).some(hasSpaceAfter);
  const keepingSpaces = hasSpace ? [action("mergeSpaced", `${title}, keeping the space`, merging(" "))] : [];
  return [action("merge", title, merging("")), ...keepingSpaces];
}

function splitAllActions({ sentence, selection: [word], suggested, renumber }: Scene): Action[] {
  const multiword = multiwordAt(sentence, word);
  const { form } = multiword?.token ?? sentence.words[word];
  const words = multiword
    ? sentence.words.slice(multiword.first, multiword.last + 1).map(({ form }) => form)
    : suggested;
  if (!words) return [];
  const splitting = (takesLabelled: boolean) => (old: Sentence) =>
    old.words.reduceRight((changed, other, at) => {
      const isAlike = fold(other.form) === fold(form) && !multiwordAt(old, at) && (takesLabelled || !isSettled(other));
      return isAlike ? makeMultiword(changed, at, spelledLike(other.form, words.map(fold)), renumber) : changed;
    }, old);
  const title = `"${form}" into ${multiwordValue(words)}`;
  return [
    { ...action("splitAll", `Split every unlabelled ${title}`, splitting(false)), scope: "corpus" },
    { ...action("splitAllLabelled", `Split every ${title}, labelled or not`, splitting(true)), scope: "corpus" },
  ];
}

function sentenceActions({ sentence, selection: [word], next, renumber }: Scene): Action[] {
  const position = multiwordAt(sentence, word)?.first ?? word;
  const title = `Start a new sentence at "${sentence.words[position].form}"`;
  const join = action("joinSentences", "Join this sentence and the next", (old) => joinSentences(old, next!, renumber));
  return [
    ...(position > 0 ? [action("splitSentence", title, (old) => splitSentence(old, position, renumber))] : []),
    ...(next ? [{ ...join, scope: "sentenceAndNext" as const }] : []),
  ];
}

export function tokenActions(scene: Scene): Action[] {
  if (scene.selection.length > 1) return mergeActions(scene);
  return [...wordActions(scene), ...mergeActions(scene), ...splitAllActions(scene), ...sentenceActions(scene)];
}
