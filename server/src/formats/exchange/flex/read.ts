import type { Comment, Sentence, Word } from "../../../corpus/sentence.ts";
import { wideHash } from "../../../corpus/hash.ts";
import { translationComment } from "../../../corpus/translations.ts";
import { bare } from "../../interlinear/cells.ts";
import { wordWith } from "../../interlinear/read.ts";
import type { Context, Notes } from "../converter.ts";
import { joinedCells, joinedMorphs } from "../morphs.ts";
import {
  commentsFrom,
  DOCUMENT_KEY,
  fileStem,
  mediaComment,
  SOURCE_KEY,
  SPEAKER_KEY,
  TIME_KEY,
  tokenized,
  unusedId,
} from "../sentences.ts";
import { find, type XmlElement } from "../xml.ts";
import * as flex from "./items.ts";
import { itemOf, itemsOf, itemText, type Languages } from "./items.ts";

export interface Phrase {
  readonly element: XmlElement;
  readonly languages: Languages;
  readonly sentence: Sentence;
}

const READ_ITEMS = [...Object.values(flex.MORPH_ITEMS), ...Object.values(flex.WORD_ITEMS), "hn", "punct"];

/** An item's own status comes before that of the analysis around it. */
function isGuess(...elements: readonly (XmlElement | undefined)[]): boolean {
  return (
    elements
      .map((element) => element?.attributes.analysisStatus)
      .find(Boolean)
      ?.startsWith("guess") ?? false
  );
}

function glossTiers(parents: readonly XmlElement[], prefix: string, { gloss }: Languages): string[] {
  const languages = parents.flatMap((parent) => itemsOf(parent, "gls")).map(({ attributes }) => attributes.lang);
  return [...new Set(languages)].flatMap((language) => (language && language !== gloss ? prefix + language : []));
}

function readWord(element: XmlElement, languages: Languages): Word {
  const form = flex.formOf(element);
  const values = new Map<string, string | undefined>();
  const guessed = new Set<string>();
  const itemFor = (parent: XmlElement, field: string): XmlElement | undefined =>
    itemOf(parent, ...flex.placeOf(field, languages)!);

  const [analysis] = find(element, "morphemes");
  const morphs = analysis ? find(analysis, "morph") : [];
  const spellings = morphs.map((morph) => itemText(itemFor(morph, "mseg") ?? itemFor(morph, "mentry")));
  for (const field of [...Object.keys(flex.MORPH_ITEMS), ...glossTiers(morphs, flex.MORPH_GLOSS_TIER, languages)]) {
    const items = morphs.map((morph) => itemFor(morph, field));
    const cells = items.map((item, at) => {
      const homograph = field === "mentry" && item && itemText(itemsOf(morphs[at], "hn")[0]);
      return field === "mentry" ? bare(itemText(item)) + (homograph ? `:${homograph}` : "") : itemText(item);
    });
    values.set(field, field === "mseg" ? joinedMorphs(spellings) : joinedCells(cells, spellings, form, field));
    if (items.some((item) => item && isGuess(item, analysis))) guessed.add(field);
  }
  for (const field of [...Object.keys(flex.WORD_ITEMS), ...glossTiers([element], flex.WORD_GLOSS_TIER, languages)]) {
    const item = itemFor(element, field);
    values.set(field, itemText(item) || undefined);
    if (isGuess(item)) guessed.add(field);
  }
  const word = wordWith(form, values);
  const part = (isAutomatic: boolean): Word["values"] =>
    Object.fromEntries(Object.entries(word.values).filter(([field]) => guessed.has(field) === isAutomatic));
  return guessed.size > 0 ? { ...word, values: part(false), automatic: part(true) } : word;
}

/** The comment for an item that has no other place, such as `note[en]`. */
function itemComments(items: readonly XmlElement[], prefix = ""): Comment[] {
  return commentsFrom(
    items.map((item) => [`${prefix}${item.attributes.type}[${item.attributes.lang}]`, itemText(item)]),
  );
}

function readPhrase(element: XmlElement, languages: Languages, id: string): Sentence {
  const text = itemText(itemsOf(element, "txt")[0]);
  const listed = flex.wordElementsOf(element).map((word) => readWord(word, languages));
  const words = listed.length > 0 ? listed : tokenized(text);
  const { guid, speaker, "begin-time-offset": begin, "end-time-offset": end } = element.attributes;
  const translations = itemsOf(element, "gls").map((item) => ({
    language: item.attributes.lang,
    text: itemText(item),
  }));
  const comments = [
    ...commentsFrom([
      ["sent_id", id],
      ["text", text],
    ]),
    ...translations
      .filter((translation) => translation.text)
      .map(({ language, text }) => translationComment({ language: language === "und" ? undefined : language, text })),
    ...itemComments(
      itemsOf(element).filter(({ attributes }) => !["txt", "gls", "segnum"].includes(attributes.type ?? "")),
    ),
    ...commentsFrom([
      [SPEAKER_KEY, speaker],
      [TIME_KEY, begin && end && `${begin}, ${end}`],
      // Some exports give a phrase no identifier; then it is known by its words.
      [SOURCE_KEY, guid ?? wideHash(words.map(({ form }) => form).join(" ")).toString(36)],
    ]),
  ];
  return { words, comments };
}

function textComments(text: XmlElement, name: string, languages: Languages): Comment[] {
  const [title] = itemsOf(text, "title");
  return [
    ...commentsFrom([
      [DOCUMENT_KEY, itemText(title) || name],
      [flex.LANGUAGE_KEY, languages.text],
      [flex.GLOSS_LANGUAGE_KEY, languages.gloss],
    ]),
    ...itemComments(
      itemsOf(text).filter((item) => item !== title),
      flex.DOCUMENT_PREFIX,
    ),
    ...find(text, "media-files", "media").map(({ attributes }) => mediaComment(attributes.location ?? "")),
  ];
}

/** Items of words and morphemes that have no field, such as a second writing system, stay only in the linked file. */
function countUnread(phrase: XmlElement, notes: Notes): void {
  const words = find(phrase, "words", "word");
  for (const owner of [...words, ...words.flatMap((word) => find(word, "morphemes", "morph"))]) {
    const seen = new Set<string | undefined>();
    for (const { type, lang } of itemsOf(owner)
      .filter(itemText)
      .map(({ attributes }) => attributes)) {
      if (type !== "gls" && (seen.has(type) || !READ_ITEMS.includes(type ?? "")))
        notes.count(`Left out: the items ${type} in ${lang}`, owner.name === "word" ? "word" : "morpheme");
      seen.add(type);
    }
  }
}

export function readPhrases(root: XmlElement, { file, notes }: Context): Phrase[] {
  const texts = find(root, "interlinear-text");
  const ids = new Set<string>();
  return texts.flatMap((text, textAt) => {
    const languages = flex.languagesOf(text);
    const name =
      itemText(itemsOf(text, "title-abbreviation")[0]) || fileStem(file) + (texts.length > 1 ? `-${textAt + 1}` : "");
    let waiting = textComments(text, name, languages);
    let count = 0;
    return find(text, "paragraphs", "paragraph").flatMap((paragraph, paragraphAt) => {
      waiting = [
        ...waiting.filter(({ key }) => key !== flex.PARAGRAPH_KEY),
        { key: flex.PARAGRAPH_KEY, value: `${name}-p${paragraphAt + 1}` },
      ];
      return flex.phrasesOf(paragraph).flatMap((element) => {
        const number = itemText(itemsOf(element, "segnum")[0]) || String(count + 1);
        const id = unusedId(/^[\d.]+[a-z]?$/.test(number) ? `${name}-${number}` : number, ids);
        count++;
        countUnread(element, notes);
        const { words, comments } = readPhrase(element, languages, id);
        if (words.length === 0) notes.count("Left out: phrases with no text", "phrase");
        return words.length === 0
          ? []
          : { element, languages, sentence: { words, comments: [...waiting.splice(0), ...comments] } };
      });
    });
  });
}
