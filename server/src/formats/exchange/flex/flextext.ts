/** FieldWorks Language Explorer's interlinear texts. */
import { hashText } from "../../../corpus/hash.ts";
import { commentOf, type Sentence } from "../../../corpus/sentence.ts";
import { translationsOf } from "../../../corpus/translations.ts";
import { ownTierIn } from "../../interlinear/read.ts";
import { Notes, type Context, type Converter, type Part } from "../converter.ts";
import {
  DOCUMENT_KEY,
  fileStem,
  MEDIA_KEYS,
  mediaOf,
  SOURCE_KEY,
  SPEAKER_KEY,
  textOf,
  TIME_KEY,
  timesOf,
} from "../sentences.ts";
import { element, hasRoot, MOST_WORDS_IN_XML, parseXml, writeXml, type XmlElement } from "../xml.ts";
import * as flex from "./items.ts";
import { item, type Languages } from "./items.ts";
import { readPhrases } from "./read.ts";
import { isRemarkKey, revisePhrase } from "./revise.ts";

const ROOT = "document";
const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DOCUMENT_ITEM = new RegExp(`^${flex.DOCUMENT_PREFIX}(.+)\\[(.+)\\]$`);
const HELD_COMMENTS = new Set([
  ...["sent_id", "text", DOCUMENT_KEY, SOURCE_KEY, SPEAKER_KEY, TIME_KEY, ...MEDIA_KEYS],
  ...[flex.PARAGRAPH_KEY, flex.LANGUAGE_KEY, flex.GLOSS_LANGUAGE_KEY],
]);

function holds({ kind, name }: Part): boolean {
  if (kind === "field") return name in flex.MORPH_ITEMS || name in flex.WORD_ITEMS;
  if (kind === "comment") return HELD_COMMENTS.has(name) || isRemarkKey(name) || DOCUMENT_ITEM.test(name);
  if (kind === "misc") return name === "SpaceAfter" || /^(word-)?gls-/.test(ownTierIn(name) ?? "");
  return kind === "translation" || kind === "automatic";
}

/** Runs of sentences, each starting at a comment with this key. */
function runsOf(sentences: readonly Sentence[], key: string): Sentence[][] {
  const runs: Sentence[][] = [];
  for (const sentence of sentences) {
    if (runs.length === 0 || commentOf(sentence, key) !== undefined) runs.push([]);
    runs[runs.length - 1].push(sentence);
  }
  return runs;
}

/** The same recording always gets the same identifier. */
function guidFor(location: string): string {
  const digits = [1, 2, 3, 4].map((seed) => (hashText(location, seed) >>> 0).toString(16).padStart(8, "0"));
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function writePhrase(sentence: Sentence, languages: Languages, firstMedia: string | undefined): XmlElement {
  const [begin, end] = timesOf(sentence) ?? [];
  const media = mediaOf([sentence])[0] ?? firstMedia;
  const id = commentOf(sentence, "sent_id");
  const attributes = {
    guid: GUID.exec(commentOf(sentence, SOURCE_KEY) ?? "")?.[0],
    speaker: commentOf(sentence, SPEAKER_KEY),
    "begin-time-offset": begin?.toString(),
    "end-time-offset": end?.toString(),
    "media-file": media && begin !== undefined ? guidFor(media) : undefined,
  };
  const phrase = element(
    "phrase",
    attributes,
    item("txt", languages.text, textOf(sentence)),
    id ? item("segnum", languages.gloss, id) : [],
  );
  revisePhrase(phrase, { before: { words: [], comments: [] }, after: sentence }, languages);
  return phrase;
}

function writeText(sentences: readonly Sentence[], { file, language }: Context): XmlElement {
  const first = sentences[0] ?? { words: [], comments: [] };
  const languages = {
    text: language ?? commentOf(first, flex.LANGUAGE_KEY) ?? "qaa",
    gloss: commentOf(first, flex.GLOSS_LANGUAGE_KEY) ?? translationsOf(first)[0]?.language ?? "en",
  };
  const items = first.comments.flatMap(({ key, value = "" }) => {
    const [, type, lang] = DOCUMENT_ITEM.exec(key) ?? [];
    return type ? item(type, lang, value) : [];
  });
  const media = mediaOf(sentences);
  const hasParagraphs = sentences.some((sentence) => commentOf(sentence, flex.PARAGRAPH_KEY));
  const paragraphs = (
    hasParagraphs ? runsOf(sentences, flex.PARAGRAPH_KEY) : sentences.map((sentence) => [sentence])
  ).map((run) =>
    element(
      "paragraph",
      {},
      element(
        "phrases",
        {},
        run.map((sentence) => writePhrase(sentence, languages, media[0])),
      ),
    ),
  );
  const codes = new Set([
    languages.text,
    languages.gloss,
    ...sentences.flatMap(translationsOf).flatMap((translation) => translation.language ?? []),
  ]);
  return element(
    "interlinear-text",
    {},
    item("title", languages.text, commentOf(first, DOCUMENT_KEY) ?? fileStem(file)),
    items,
    element("paragraphs", {}, paragraphs),
    element(
      "languages",
      {},
      [...codes].map((lang) => element("language", { lang, vernacular: lang === languages.text ? "true" : undefined })),
    ),
    media.length > 0
      ? element(
          "media-files",
          { "offset-type": "milliseconds" },
          media.map((location) => element("media", { guid: guidFor(location), location })),
        )
      : [],
  );
}

export const flextext: Converter = {
  name: "flextext",
  title: "FLEx interlinear text",
  extensions: [".flextext"],
  recognises: (head) => hasRoot(head, ROOT),
  read: (text, context) =>
    readPhrases(parseXml(text, context.file, ROOT).root, context).map(({ sentence }) => sentence),
  writer: {
    holds,
    mostWords: MOST_WORDS_IN_XML,
    write(sentences, context) {
      const texts = (sentences.length > 0 ? runsOf(sentences, DOCUMENT_KEY) : [[]]).map((run) =>
        writeText(run, context),
      );
      if (sentences.some((sentence) => translationsOf(sentence).some(({ language }) => !language))) {
        context.notes.say(
          "FLEx needs a language for each translation; those that name none are given that of the glosses, or else en",
        );
      }
      return writeXml([element(ROOT, { version: "2" }, texts)], context.notes);
    },
  },
  revise(text, revisions, context) {
    const { root, nodes } = parseXml(text, context.file, ROOT);
    readPhrases(root, { ...context, notes: new Notes() }).forEach(({ element: phrase, languages }, at) => {
      if (revisions[at].before !== revisions[at].after) revisePhrase(phrase, revisions[at], languages);
    });
    return writeXml(nodes, context.notes);
  },
};
