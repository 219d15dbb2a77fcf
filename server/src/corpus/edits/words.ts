/** Splitting, merging, inserting, deleting and respelling words. Words count from 0. */
import { joinMorphemes, splitMorphemes } from "../morphemes.ts";
import { InputError } from "../problem.ts";
import {
  filledValue,
  hasSpaceAfter,
  spelledText,
  withWord,
  type Multiword,
  type Sentence,
  type Word,
} from "../sentence.ts";
import { fold, isPunctuation } from "../spelling.ts";
import { rearranged, slotsOf, withoutDone, withSpaceAfter, withTextUpdated, type Slot } from "./rearrange.ts";
import { depsOf, edgesOf, withFilled, type Renumber } from "./references.ts";
import { attached, hasEnhancedGraph, headOf, highest, UNSPECIFIED } from "./tree.ts";

/** Each has an entry for every morpheme of the word. */
const MORPHEME_FIELDS = ["mseg", "mgloss", "mpos", "mentry"];

export function multiwordAt({ multiwords }: Sentence, word: number): Multiword | undefined {
  return multiwords?.find(({ first, last }) => first <= word && word <= last);
}

function bareWord(form: string): Word {
  return { form, values: {} };
}

/** In a sentence with a tree, a new word hangs from `host` until someone decides better. */
function newWord({ words }: Sentence, form: string, host: number): Word {
  const word = bareWord(form);
  return headOf(words, host) === undefined ? word : attached(word, host, UNSPECIFIED, hasEnhancedGraph(words));
}

/** A lemma or split that only repeated the spelling follows it. */
function withForm(word: Word, form: string): Word {
  return ["lemma", "mseg"].reduce(
    (changed, field) => (filledValue(word, field) === word.form ? withFilled(changed, field, form) : changed),
    { ...word, form },
  );
}

/** Deals the morphemes out to the pieces, if the word is split between morphemes. Otherwise they no longer apply. */
function withMorphemesDealt(whole: Word, pieces: readonly Word[]): readonly Word[] {
  const split = filledValue(whole, "mseg");
  if (split === undefined) return pieces;
  const morphs = splitMorphemes(split);
  const ends = [0];
  for (const { form } of pieces) {
    let [end, spelled] = [ends.at(-1)!, ""];
    while (end < morphs.length && spelled.length < form.length) spelled += morphs[end++].text;
    if (fold(spelled) === fold(form)) ends.push(end);
  }
  const fits = ends.length > pieces.length && ends.at(-1) === morphs.length;
  if (!fits && morphs.length > 1) {
    // The glosses stay with the word's labels, where they can be corrected.
    return pieces.map((piece) => withFilled(piece, "mseg", undefined));
  }
  return pieces.map((piece, at) =>
    MORPHEME_FIELDS.reduce((word, field) => {
      const entries = splitMorphemes(filledValue(whole, field) ?? "");
      if (!fits || entries.length !== morphs.length) return word;
      const own = entries.slice(ends[at], ends[at + 1]).map((entry, nth) => (nth ? entry : { ...entry, mark: "" }));
      return withFilled(word, field, joinMorphemes(own) || undefined, whole);
    }, piece),
  );
}

/** The longest piece keeps the labels. `space` says whether a piece is followed by a space. */
function withPieces(
  given: Sentence,
  word: number,
  forms: readonly string[],
  space: (piece: number) => boolean,
  renumber: Renumber,
): Sentence {
  const sentence = withoutDone(given);
  const whole = sentence.words[word];
  const heir = forms.reduce((best, form, at) => (form.length > forms[best].length ? at : best), 0);
  const pieces = forms.map((form, at) => (at === heir ? withForm(whole, form) : newWord(sentence, form, word)));
  const slots = withMorphemesDealt(whole, pieces).map((piece, at): Slot => {
    return { word: withSpaceAfter(piece, space(at)), from: [word], isOffshoot: at !== heir };
  });
  return rearranged(sentence, slotsOf(sentence).toSpliced(word, 1, ...slots), renumber);
}

/** The running text stays as it is: the pieces are parted by a space only where the word held one. */
export function splitWord(sentence: Sentence, word: number, forms: readonly string[], renumber: Renumber): Sentence {
  const whole = sentence.words[word];
  let rest = whole.form;
  const spaces = forms.map((form) => {
    const after = rest.slice(form.length);
    rest = after.trimStart();
    return after === "" ? hasSpaceAfter(whole) : after !== rest;
  });
  const isWritten = !multiwordAt(sentence, word);
  if (isWritten && forms.join("") !== whole.form.replace(/\s/g, "") && forms.join(" ") !== whole.form) {
    throw new InputError(`The pieces must spell "${whole.form}". For other spellings, make a multiword token.`);
  }
  return withPieces(sentence, word, forms, (piece) => !isWritten || spaces[piece], renumber);
}

/** One written token comes to stand for these words, which need not spell it. */
export function makeMultiword(
  sentence: Sentence,
  word: number,
  forms: readonly string[],
  renumber: Renumber,
): Sentence {
  const split = withPieces(sentence, word, forms, () => true, renumber);
  if (multiwordAt(sentence, word) || forms.length === 1) return split;
  const whole = sentence.words[word];
  const token = withSpaceAfter(bareWord(whole.form), hasSpaceAfter(whole));
  const multiwords = [...(split.multiwords ?? []), { first: word, last: word + forms.length - 1, token }];
  return {
    ...split,
    comments: withoutDone(sentence).comments,
    multiwords: multiwords.sort((a, b) => a.first - b.first),
  };
}

function mergedWord(parts: readonly Word[], main: Word, form: string): Word {
  const all = (field: string): (string | undefined)[] => parts.map((part) => filledValue(part, field));
  let word = withForm(main, form);
  for (const field of MORPHEME_FIELDS) {
    const values = all(field);
    if (!values.includes(undefined)) word = withFilled(word, field, values.join("-"));
    else if (field === "mseg") word = withFilled(word, field, undefined);
  }
  for (const field of ["gloss", "note"]) {
    word = withFilled(
      word,
      field,
      all(field)
        .filter(Boolean)
        .join(field === "gloss" ? "." : "; ") || undefined,
    );
  }
  return withFilled(word, "deps", depsOf(all("deps").flatMap(edgesOf)));
}

/** The word nearest the root gives its labels. `separator` stands where the words had a space between them. */
export function mergeWords(
  sentence: Sentence,
  first: number,
  last: number,
  separator: "" | " ",
  renumber: Renumber,
): Sentence {
  const [opening, closing] = [multiwordAt(sentence, first), multiwordAt(sentence, last)];
  const inside = sentence.multiwords?.filter((multiword) => multiword.first >= first && multiword.last <= last) ?? [];
  const isWithin = opening !== undefined && opening === closing && inside.length === 0;
  if (!isWithin && [opening, closing].some((multiword) => multiword && !inside.includes(multiword))) {
    throw new InputError("Select the whole multiword token, or only words inside it.");
  }
  const from = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const parts = from.map((word) => sentence.words[word]);
  const multiwords = inside.map((inner) => ({ ...inner, first: inner.first - first, last: inner.last - first }));
  const form = spelledText({ words: parts, multiwords, comments: [] }).replaceAll(" ", isWithin ? "" : separator);
  const merged = mergedWord(parts, sentence.words[highest(sentence.words, from)], form);
  const word = withSpaceAfter(merged, isWithin || hasSpaceAfter(closing?.token ?? parts.at(-1)!));
  return rearranged(sentence, slotsOf(sentence).toSpliced(first, from.length, { word, from }), renumber);
}

/** `position` is the number of words before the new one. */
export function insertWord(given: Sentence, position: number, form: string, renumber: Renumber): Sentence {
  const sentence = withoutDone(given);
  const word = newWord(sentence, form, Math.max(position - 1, 0));
  const inserted = rearranged(sentence, slotsOf(sentence).toSpliced(position, 0, { word, from: [] }), renumber);
  if (position === 0 || multiwordAt(inserted, position)) return inserted;
  // Before a comma, the new word takes over the missing space.
  const spaced = withSpacing(withSpacing(inserted, position - 1, true), position, isSpaced(sentence, position - 1));
  return withTextUpdated(spaced, inserted);
}

function isSpaced(sentence: Sentence, word: number): boolean {
  return hasSpaceAfter(multiwordAt(sentence, word)?.token ?? sentence.words[word]);
}

/** Sets the space after the token that a word belongs to. */
export function withSpacing(sentence: Sentence, word: number, hasSpace: boolean): Sentence {
  const multiword = multiwordAt(sentence, word);
  if (!multiword) return withWord(sentence, word, withSpaceAfter(sentence.words[word], hasSpace));
  const changed = { ...multiword, token: withSpaceAfter(multiword.token, hasSpace) };
  return { ...sentence, multiwords: sentence.multiwords!.map((other) => (other === multiword ? changed : other)) };
}

export function deleteWord(sentence: Sentence, word: number, renumber: Renumber): Sentence {
  if (sentence.words.length === 1) throw new InputError("This is the sentence's only word.");
  const multiword = multiwordAt(sentence, word);
  const deleted = rearranged(sentence, slotsOf(sentence).toSpliced(word, 1), renumber);
  if (multiword) return withTextUpdated(withSpacing(deleted, multiword.first, isSpaced(sentence, word)), deleted);
  if (word === 0) return deleted;
  // Two words never run together, and a closing mark stays against what comes before it.
  const [before, after] = [isSpaced(sentence, word - 1), isSpaced(sentence, word)];
  const isMark = (at: number): boolean => isPunctuation(sentence.words[at]?.form ?? "");
  const whereOneHadSpace = before ? !isMark(word + 1) : !isMark(word - 1) || isMark(word);
  return withTextUpdated(withSpacing(deleted, word - 1, before === after ? before : whereOneHadSpace), deleted);
}

export function respellWord(sentence: Sentence, word: number, form: string): Sentence {
  return withTextUpdated(withWord(sentence, word, withForm(sentence.words[word], form)), sentence);
}
