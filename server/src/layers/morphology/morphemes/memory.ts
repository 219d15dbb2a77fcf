/** What has been decided about splits, as counts, and the lexicon beside it. */
import { decision } from "../../../corpus/fields.ts";
import { hashText, mix } from "../../../corpus/hash.ts";
import { splitMorphemes, type Morpheme } from "../../../corpus/morphemes.ts";
import { Grammar } from "../../../models/glossing/grammar.ts";
import { Memo, memoised } from "../../../models/glossing/memo.ts";
import { affix, readMorphs, stemOf, type Morph } from "../../../models/glossing/morph.ts";
import { parseWord } from "../../../models/glossing/parse.ts";
import { keysFor, type Tally } from "../../../models/glossing/tally.ts";
import { argmax } from "../../../models/math/vectors.ts";
import type { Clues, Scene, SceneWord } from "../scene.ts";
import { lowered, undressed } from "../writing.ts";
import type { Lexicon } from "./lexicon.ts";

const KEY = keysFor("splits", [
  "ofWord",
  "stemAt",
  "beginnings",
  "endings",
  "punctuation",
  "paradigm",
  "stems",
  "labelsMarks",
]);

/** A gloss that translates, as opposed to an abbreviation in capitals. */
export const isLexical = memoised((gloss) => /^[^.]*[\p{Ll}\p{Lo}]/u.test(gloss) && !/^\d\p{L}/u.test(gloss));

export const morphemesIn = memoised((value): readonly Morpheme[] => splitMorphemes(value));

export function piecesBefore(morphs: readonly Morph[]): string {
  return morphs.reduce((letters, { role, piece }) => (role === "prefix" ? letters + piece : letters), "");
}

export function piecesAfter(morphs: readonly Morph[]): string {
  return morphs.reduce((letters, { role, piece }) => (role === "suffix" ? letters + piece : letters), "");
}

const PARSED_WORDS_KEPT = 5000;
const MARKS_FOR_HABIT = 3;
const readings = new Memo<string, readonly Morph[]>();

export class Memory {
  readonly grammar: Grammar;
  private readonly parses = new Memo<string, readonly (readonly Morph[])[]>(PARSED_WORDS_KEPT);
  private knownBeginnings: readonly string[] | undefined;

  constructor(
    readonly tally: Tally,
    readonly lexicon: Lexicon,
    readonly clues: Clues,
    /** The segmenter that the user chose to see by itself. */
    readonly method: string | undefined,
  ) {
    this.grammar = new Grammar(tally);
  }

  /** Whether there is neither a decided split nor a lexicon. */
  get isBlank(): boolean {
    return this.beginnings().length === 0 && this.lexicon.entries.length === 0;
  }

  /** The context in which a word's splits are counted. They are kept without a capital. */
  splitsKey(word: Pick<SceneWord, "hash">): number {
    return mix(KEY.ofWord, word.hash);
  }

  /** The strings of prefixes that words have had, the commonest first. */
  beginnings(): readonly string[] {
    return (this.knownBeginnings ??= this.tally.answers(KEY.beginnings));
  }

  /** Up to `count` analyses by the grammar, the likeliest first. */
  parsesOf({ text }: SceneWord, count: number): readonly (readonly Morph[])[] {
    return this.parses.get(`${count} ${text}`, () => parseWord(this.grammar, text, count));
  }

  /** How many sentences ago a word had this stem. */
  stemAge({ nameHash }: Morph): number {
    return this.tally.age(KEY.stems, nameHash);
  }

  /** Whether some word has had this word's letters from `start` on as its suffixes. */
  isEnding(word: string, start: number): boolean {
    return this.tally.count(KEY.endings, hashText(word, 0, start)) > 0;
  }

  /** The context in which the decided words with this stem are counted, each as its form, split and gloss with tabs between. */
  paradigmKey(stem: Morph): number {
    return mix(KEY.paradigm, stem.id);
  }

  /** A decided value, without the punctuation that it repeats from the word. */
  decided({ sentence, words }: Scene, at: number, field: string): string | undefined {
    const value = decision(sentence, at, field);
    return value && undressed(value, words[at]);
  }

  /** Puts back the word's punctuation, if this project repeats it in this field. */
  dressed(value: string, { lead, trail }: SceneWord, field: string): string {
    if (lead === "" && trail === "") return value;
    return this.tally.answers(hashText(field, KEY.punctuation))[0] === "kept" ? lead + value + trail : value;
  }

  countPunctuation({ sentence, words }: Scene, at: number, field: string, amount: 1 | -1): void {
    const value = decision(sentence, at, field);
    if (value === undefined || words[at].lead + words[at].trail === "") return;
    const isKept = undressed(value, words[at]).length < value.normalize("NFC").length;
    this.tally.add(hashText(field, KEY.punctuation), isKept ? "kept" : "dropped", amount);
  }

  /** Counts whether marks of punctuation have a value in this field, in a sentence whose words all do. */
  countMarks({ sentence, words }: Scene, field: string, amount: 1 | -1): void {
    const isFilled = words.map((_, at) => decision(sentence, at, field) !== undefined);
    if (!isFilled.includes(true) || words.some((word, at) => !word.isPunctuation && !isFilled[at])) return;
    words.forEach(({ isPunctuation }, at) => {
      if (isPunctuation) this.tally.add(hashText(field, KEY.labelsMarks), String(isFilled[at]), amount);
    });
  }

  /** Whether this project leaves marks of punctuation without a value in this field. */
  skipsMarks(field: string): boolean {
    const key = hashText(field, KEY.labelsMarks);
    return this.tally.total(key) >= MARKS_FOR_HABIT && this.tally.answers(key)[0] === "false";
  }

  /** The morphs of a split of this word. A split keeps the stem that it was first read with. */
  morphsOf(word: SceneWord, split: string, gloss?: string): readonly Morph[] {
    return this.read(word, lowered(split), this.stemAt(word, lowered(split), gloss));
  }

  /** Returns the morphs if the grammar changed, as it does for the first and the last word with an analysis. */
  countSplit(
    word: SceneWord,
    written: string,
    gloss: string | undefined,
    amount: 1 | -1,
  ): readonly Morph[] | undefined {
    const { tally } = this;
    const split = lowered(written);
    const stem = this.stemAt(word, split, gloss);
    tally.add(hashText(split, mix(KEY.stemAt, word.hash)), String(stem), amount);
    const morphs = this.read(word, split, stem);
    tally.add(KEY.stems, stemOf(morphs).name, amount);
    const isNewOrGone = tally.add(this.splitsKey(word), split, amount);
    if (!isNewOrGone || word.isPunctuation) return;
    if (stemOf(morphs).piece === "") return;
    this.grammar.count(morphs, amount);
    this.knownBeginnings = undefined;
    this.parses.clear();
    tally.add(KEY.beginnings, piecesBefore(morphs), amount);
    tally.add(KEY.endings, piecesAfter(morphs), amount);
    return morphs;
  }

  private read({ text }: SceneWord, split: string, stem: number): readonly Morph[] {
    return readings.get(`${stem}\t${text}\t${split}`, () => readMorphs(text, split, stem));
  }

  /** The stem is a morpheme that translates; failing that, one not known as an affix; and of those the longest. */
  private stemAt(word: SceneWord, split: string, gloss: string | undefined): number {
    const morphemes = morphemesIn(split);
    if (morphemes.length === 1) return 0;
    const [remembered] = this.tally.answers(hashText(split, mix(KEY.stemAt, word.hash)));
    if (remembered) return Number(remembered);
    const glosses = morphemesIn(gloss ?? "");
    const scores = morphemes.map(({ text, mark, infixAt }, at) => {
      if (infixAt !== undefined) return -Infinity;
      const translates = gloss !== undefined && glosses.length === morphemes.length && isLexical(glosses[at].text);
      const asSuffix = mark ? this.grammar.uses(affix("suffix", mark + text, "")) : 0;
      const nextMark = morphemes[at + 1]?.mark;
      const asPrefix = nextMark ? this.grammar.uses(affix("prefix", text + nextMark, "")) : 0;
      const asStem = this.grammar.uses(affix("stem", text, ""));
      return (
        TRANSLATES * Number(translates) + KNOWN_ROLE * Math.log((1 + asStem) / (1 + asSuffix + asPrefix)) + text.length
      );
    });
    return argmax(scores);
  }
}

// In letters of length.
const TRANSLATES = 10;
const KNOWN_ROLE = 3;
