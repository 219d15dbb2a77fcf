/** The task that all others start from: the corpus and its translations as flat arrays. */
import { wideHash } from "../corpus/hash.ts";
import type { Sentence } from "../corpus/sentence.ts";
import { fold } from "../corpus/spelling.ts";
import { TextBuilder, Vocabulary, type Text } from "../corpus/text.ts";
import { tokenize, type Token } from "../corpus/tokenize.ts";
import { canonicalLanguage, translationsOf } from "../corpus/translations.ts";
import type { Task } from "./task.ts";

/** The same tokens twice: as they are written, and as models count them. */
export interface Side {
  readonly forms: Text;
  readonly words: Text;
}

/** Sentence for sentence with the corpus; an untranslated sentence is empty. */
export interface TranslationSide extends Side {
  /** A canonical code, or `und`. */
  readonly language: string;
}

interface Data extends Side {
  readonly keys: Float64Array;
  /** The one with the most tokens first. */
  readonly translations: readonly TranslationSide[];
}

export interface CorpusText extends Data {
  /** The sentence's position in these arrays, or -1 if its words or translations are newer than they are. */
  indexOf(sentence: Sentence): number;
  /** The type of a form in `words`, or -1. */
  typeOf(form: string): number;
}

const MOST_TRANSLATION_LANGUAGES = 8;

/** The tokens of a sentence's translation, as every link counts them. */
export function translationTokens(sentence: Sentence, language: string): Token[] {
  const translation = translationsOf(sentence).find((candidate) => canonicalLanguage(candidate.language) === language);
  return translation ? tokenize(translation.text) : [];
}

const keys = new WeakMap<Sentence, number>();

/** Equal for sentences with the same words and translations, whatever their labels. */
export function sentenceKey(sentence: Sentence): number {
  let key = keys.get(sentence);
  if (key === undefined) {
    const parts = [
      ...sentence.words.map(({ form }) => form),
      ...translationsOf(sentence).map(({ language, text }) => `${language} ${text}`),
    ];
    keys.set(sentence, (key = wideHash(parts.join("\t"))));
  }
  return key;
}

function sideOf(sentences: readonly Sentence[], formsOf: (sentence: Sentence) => string[]): Side {
  const builder = new TextBuilder((form) => form.normalize("NFC"));
  for (const sentence of sentences) builder.add(formsOf(sentence));
  const forms = builder.text;
  const types = new Vocabulary();
  const typeOfForm = forms.types.map((form) => types.add(fold(form)));
  return {
    forms,
    words: { tokens: forms.tokens.map((form) => typeOfForm[form]), starts: forms.starts, types: types.items },
  };
}

export const corpusText: Task<Data, CorpusText> = {
  name: "text",
  title: "Reading the corpus",
  takesAllSentences: true,
  compute({ sentences }) {
    const languages = new Set(
      sentences.flatMap((sentence) => translationsOf(sentence).map(({ language }) => canonicalLanguage(language))),
    );
    const translations = [...languages]
      .slice(0, MOST_TRANSLATION_LANGUAGES)
      .map((language) => ({
        language,
        ...sideOf(sentences, (sentence) => translationTokens(sentence, language).map(({ form }) => form)),
      }))
      .sort((a, b) => b.words.tokens.length - a.words.tokens.length);
    const side = sideOf(sentences, (sentence) => sentence.words.map(({ form }) => form));
    return { ...side, translations, keys: Float64Array.from(sentences, sentenceKey) };
  },
  open(data) {
    const indexOfKey = new Map<number, number>();
    data.keys.forEach((key, index) => indexOfKey.set(key, index));
    let types: Vocabulary | undefined;
    return {
      ...data,
      indexOf: (sentence) => indexOfKey.get(sentenceKey(sentence)) ?? -1,
      typeOf: (form) => (types ??= new Vocabulary(data.words.types)).idOf(fold(form)),
    };
  },
};
