import type { Comment, Sentence } from "./sentence.ts";

export interface Translation {
  /** The code as the file gives it; undefined when it names no language. */
  readonly language: string | undefined;
  readonly text: string;
}

const CODE = "[a-z]{2,3}(?:[-_][a-z0-9]{2,4}(?:-[a-z0-9]{2,8}){0,2})?(?:-x(?:-[a-z0-9]{1,8})+)?";
const TRANSLATION_KEY = new RegExp(
  `^(?:text|translation|trans)(?:[_-](${CODE})|\\s?\\[(${CODE})\\])$|^translation$|^(english)(?:_text)?$|^text_(english)$`,
  "i",
);
// These have the shape of a language code, but treebanks use them for other spellings of the sentence itself.
const NOT_LANGUAGES = new Set(["ipa", "raw", "old", "alt", "seg", "tok", "src", "org", "lit"]);

export function translationIn({ key, value }: Comment): Translation | undefined {
  const match = TRANSLATION_KEY.exec(key);
  if (!match || !value) return undefined;
  const language = (match[3] ?? match[4]) ? "en" : (match[1] ?? match[2]);
  return language !== undefined && NOT_LANGUAGES.has(language.toLowerCase()) ? undefined : { language, text: value };
}

export function translationsOf(sentence: Sentence): Translation[] {
  return sentence.comments.flatMap((comment) => translationIn(comment) ?? []);
}

export function translationComment({ language, text }: Translation): Comment {
  return { key: language === undefined ? "translation" : `text_${language}`, value: text };
}

export const UNKNOWN_LANGUAGE = "und";

const canonicalCodes = new Map<string | undefined, string>();

/** One code for each language, so that `eng`, `en` and `en-GB` meet. */
export function canonicalLanguage(code: string | undefined): string {
  let canonical = canonicalCodes.get(code);
  if (canonical === undefined) {
    const base = /^[a-z]{2,3}(?![a-z])/i.exec(code ?? "")?.[0] ?? UNKNOWN_LANGUAGE;
    canonicalCodes.set(code, (canonical = Intl.getCanonicalLocales(base)[0].split("-")[0]));
  }
  return canonical;
}

export function languageName(code: string): string | undefined {
  return code === UNKNOWN_LANGUAGE
    ? undefined
    : new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code);
}
