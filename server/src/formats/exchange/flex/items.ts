/** FLEx keeps every value in an `<item type="…" lang="…">`. */
import { commonestLanguage, element, find, textIn, type XmlElement } from "../xml.ts";
import { oneLine } from "../sentences.ts";

/** The item type of each field of a morpheme, and of a word. */
export const MORPH_ITEMS: Readonly<Record<string, string>> = { mseg: "txt", mentry: "cf", mgloss: "gls", mpos: "msa" };
export const WORD_ITEMS: Readonly<Record<string, string>> = { gloss: "gls", upos: "pos" };
/** Glosses in further languages are tiers of the project's own, named with these and the language's code. */
export const MORPH_GLOSS_TIER = "gls-";
export const WORD_GLOSS_TIER = "word-gls-";
/** Other items of a whole text become comments such as `doc_source[en]`. */
export const DOCUMENT_PREFIX = "doc_";
export const LANGUAGE_KEY = "language";
export const GLOSS_LANGUAGE_KEY = "gloss_language";
export const PARAGRAPH_KEY = "newpar id";

export interface Languages {
  readonly text: string;
  readonly gloss: string;
}

export function itemsOf(parent: XmlElement, type?: string, language?: string): XmlElement[] {
  return find(parent, "item").filter(
    ({ attributes }) =>
      (type === undefined || attributes.type === type) && (language === undefined || attributes.lang === language),
  );
}

export function itemText(item: XmlElement | undefined): string {
  return oneLine(textIn(item));
}

/** A gloss counts only in the language asked for; any other item, in whichever language it has. */
export function itemOf(parent: XmlElement, type: string, language: string): XmlElement | undefined {
  return itemsOf(parent, type, language)[0] ?? (type === "gls" ? undefined : itemsOf(parent, type)[0]);
}

export function item(type: string, lang: string, text: string): XmlElement {
  return element("item", { type, lang }, text);
}

/** Some exports call the phrases `word`. */
export function phrasesOf(paragraph: XmlElement): XmlElement[] {
  return find(paragraph, "phrases", "*");
}

export function wordElementsOf(phrase: XmlElement): XmlElement[] {
  return find(phrase, "words", "word").filter((word) => formOf(word) !== "");
}

export function formOf(word: XmlElement): string {
  return itemText(itemsOf(word, "txt").find(itemText) ?? itemsOf(word, "punct")[0]);
}

/** The gloss language is that of the first gloss, so that filling in another language does not change it. */
export function languagesOf(text: XmlElement): Languages {
  const phrases = find(text, "paragraphs", "paragraph").flatMap(phrasesOf);
  const words = phrases.flatMap(wordElementsOf);
  const glosses = [...words.flatMap((word) => find(word, "morphemes", "morph")), ...words, ...phrases].flatMap(
    (parent) => itemsOf(parent, "gls"),
  );
  return {
    text: commonestLanguage([...words, ...phrases].flatMap((parent) => itemsOf(parent, "txt"))) ?? "qaa",
    gloss: glosses.find(itemText)?.attributes.lang ?? "en",
  };
}

/** The item that holds a field or a tier of glosses. */
export function placeOf(field: string, languages: Languages): [type: string, language: string] | undefined {
  const type = MORPH_ITEMS[field] ?? WORD_ITEMS[field];
  if (type) return [type, type === "txt" || type === "cf" ? languages.text : languages.gloss];
  const prefix = [WORD_GLOSS_TIER, MORPH_GLOSS_TIER].find((candidate) => field.startsWith(candidate));
  return prefix === undefined ? undefined : ["gls", field.slice(prefix.length)];
}
