/** A sentence as the morphological layers see it: its words without their dress, and its translation. */
import { hashText } from "../../corpus/hash.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../corpus/spelling.ts";
import { sentenceTokens } from "../../corpus/text.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import { UD_TAGS, type UdTag } from "../../models/tagging/universal.ts";
import { corpusText, translationTokens, type CorpusText } from "../corpus-text.ts";
import { translationTags, type TaggedTranslation } from "../tagging/translation-tags.ts";
import type { Evidence, Task } from "../task.ts";
import { alignment, roughAlignment, type SideAlignment } from "../translation/alignment.ts";
import { morphLexicon } from "./morph-lexicon.ts";
import { wordList, type WordList } from "./word-list.ts";
import { isCapitalised, lowered, peel, type Written } from "./writing.ts";

/** The evidence that has arrived so far. */
export interface Clues {
  readonly text?: CorpusText;
  readonly words?: WordList;
  readonly segmenter?: Segmenter;
  /** For the corpus's main language of translation. */
  readonly tagged?: TaggedTranslation;
  readonly aligned?: SideAlignment;
}

export const CLUE_TASKS: readonly Task[] = [
  corpusText,
  wordList,
  morphLexicon,
  translationTags,
  roughAlignment,
  alignment,
];

export function cluesFrom(evidence: Evidence): Clues {
  return {
    text: evidence.use(corpusText),
    words: evidence.use(wordList),
    segmenter: evidence.use(morphLexicon),
    tagged: evidence.use(translationTags)?.[0],
    aligned: (evidence.use(alignment) ?? evidence.use(roughAlignment))?.[0],
  };
}

export interface SceneWord extends Written {
  /** The core without its capital. */
  readonly text: string;
  readonly hash: number;
  readonly isCapitalised: boolean;
  readonly isPunctuation: boolean;
  /** Whether nothing but punctuation comes before it. */
  readonly isFirst: boolean;
  /** A hash of the punctuation that follows it, attached or not. Zero if a word follows directly. */
  readonly pause: number;
}

export interface TranslatedWord {
  readonly written: string;
  readonly form: string;
  readonly lemma: string;
  readonly hash: number;
  readonly tag: UdTag | undefined;
  /** Its type among the lemmas of `glossText`, or -1. */
  readonly type: number;
}

export interface Scene {
  readonly sentence: Sentence;
  /** Its position in the evidence, or -1. */
  readonly index: number;
  readonly words: readonly SceneWord[];
  readonly translation: readonly TranslatedWord[];
  /** The chance that a word and a token of the translation correspond. */
  link(word: number, token: number): number;
}

/** Only so much of a translation is searched for each word. */
const LONGEST_TRANSLATION = 150;

export function sceneOf(sentence: Sentence, clues: Clues): Scene {
  const index = clues.text?.indexOf(sentence) ?? -1;
  const link = (word: number, token: number): number => linkChance(clues, index, word, token);
  return { sentence, index, words: sceneWords(sentence), translation: translatedWords(sentence, index, clues), link };
}

function linkChance({ text, aligned }: Clues, index: number, word: number, token: number): number {
  if (!text || !aligned || index < 0) return 0;
  const { starts, targets, probabilities } = aligned.links;
  const [row, target] = [text.words.starts[index] + word, text.translations[0].words.starts[index] + token];
  for (let at = starts[row]; at < starts[row + 1]; at++) if (targets[at] === target) return probabilities[at];
  return 0;
}

function sceneWords({ words }: Sentence): SceneWord[] {
  const first = words.findIndex(({ form }) => !isPunctuation(form));
  return words.map(({ form }, at) => {
    const written = peel(form);
    const text = lowered(written.core);
    const next = words[at + 1]?.form;
    const mark = written.trail || (next === undefined ? "." : isPunctuation(next) ? next : "");
    return {
      ...written,
      text,
      hash: hashText(text),
      isCapitalised: isCapitalised(written.core),
      isPunctuation: isPunctuation(form),
      isFirst: at <= first,
      pause: mark ? hashText(mark[0]) : 0,
    };
  });
}

function translatedWords(sentence: Sentence, index: number, { text, tagged }: Clues): TranslatedWord[] {
  const side = text?.translations[0];
  if (!side) return [];
  const lemmas = tagged?.lemmas ?? side.words;
  const types = index < 0 ? undefined : sentenceTokens(lemmas, index);
  return translationTokens(sentence, side.language)
    .slice(0, LONGEST_TRANSLATION)
    .map(({ form: written }, at) => {
      const type = types?.[at] ?? -1;
      const lemma = lemmas.types[type] ?? fold(written);
      const tag = tagged && types && UD_TAGS[tagged.tags[side.words.starts[index] + at]];
      return { written, form: fold(written), lemma, hash: hashText(lemma), tag, type };
    });
}
