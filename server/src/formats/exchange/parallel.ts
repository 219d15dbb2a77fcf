/** Texts with their translations: TMX, line-parallel text and Pharaoh word links. */
import { InputError } from "../../corpus/problem.ts";
import { commentOf, type Sentence } from "../../corpus/sentence.ts";
import { tokenize } from "../../corpus/tokenize.ts";
import { canonicalLanguage, translationComment, translationsOf, UNKNOWN_LANGUAGE } from "../../corpus/translations.ts";
import { fixedLinks, withFixedLinks } from "../../corpus/links.ts";
import { splitLines } from "../lines.ts";
import { only, type Context, type Converter, type Writer } from "./converter.ts";
import { commentsFrom, oneLine, textOf, tokenized, wordsOf } from "./sentences.ts";
import { element, find, hasRoot, parseXml, textIn, writeXml, type XmlElement } from "./xml.ts";

/** These hold the formatting codes of the original document, not its text. */
const TMX_CODES = ["bpt", "ept", "it", "ph", "ut"];
const TEXT_PARTS = ["comment:text", "misc:SpaceAfter"];

function languageOf({ attributes }: XmlElement): string {
  return attributes["xml:lang"] ?? attributes.lang ?? UNKNOWN_LANGUAGE;
}

function readTmx(xml: string, { file, language, notes }: Context): Sentence[] {
  const { root } = parseXml(xml, file, "tmx");
  const units = find(root, "body", "tu");
  const languages = [...new Set(find(root, "body", "tu", "tuv").map(languageOf))];
  const like = (wanted = ""): string | undefined =>
    languages.find((code) => code.toLowerCase() === wanted.toLowerCase()) ??
    languages.find((code) => canonicalLanguage(code) === canonicalLanguage(wanted));
  const source = like(language ?? find(root, "header")[0]?.attributes.srclang) ?? (language ? undefined : languages[0]);
  if (source === undefined)
    throw new InputError(
      `it has no text in ${language ?? "any language"}; its languages are: ${languages.join(", ")}`,
      file,
    );
  if (!language)
    notes.say(`The text is ${source}, and the other languages are its translations; --language chooses another`);
  return units.flatMap((unit) => {
    const versions = find(unit, "tuv").map((version) => {
      const [segment] = find(version, "seg");
      if (segment && TMX_CODES.some((code) => find(segment, code).length > 0))
        notes.count("Left out: formatting codes", "segment");
      return { language: languageOf(version), text: oneLine(textIn(segment, TMX_CODES)) };
    });
    const own = versions.find((version) => version.language.toLowerCase() === source.toLowerCase() && version.text);
    if (!own) notes.count(`Left out: units with no text in ${source}`, "unit");
    if (!own) return [];
    const translations = versions.filter((version) => version !== own && version.text).map(translationComment);
    [unit, ...find(unit, "tuv")]
      .flatMap((owner) => find(owner, "prop"))
      .forEach(() => notes.count("Left out: <prop>", "element"));
    const remarks = [...find(unit, "note"), ...find(unit, "tuv", "note")].map(
      (note) => ["note", oneLine(textIn(note))] as const,
    );
    return {
      words: tokenized(own.text),
      comments: [...commentsFrom([["sent_id", unit.attributes.tuid], ["text", own.text], ...remarks]), ...translations],
    };
  });
}

function writeTmx(sentences: readonly Sentence[], { language = UNKNOWN_LANGUAGE, notes }: Context): string {
  const version = (code: string, text: string): XmlElement =>
    element("tuv", { "xml:lang": code }, element("seg", {}, text));
  const units = sentences.map((sentence) =>
    element(
      "tu",
      { tuid: commentOf(sentence, "sent_id") },
      sentence.comments.flatMap(({ key, value = "" }) => (key === "note" ? element("note", {}, value) : [])),
      version(language, textOf(sentence)),
      // A translation that names no language must still differ from the text.
      translationsOf(sentence).map((translation) => version(translation.language ?? "mis", translation.text)),
    ),
  );
  const header = {
    creationtool: "Glossator",
    creationtoolversion: "1",
    segtype: "sentence",
    "o-tmf": "CoNLL-U",
    adminlang: "en",
    srclang: language,
    datatype: "plaintext",
  };
  return writeXml([element("tmx", { version: "1.4" }, element("header", header), element("body", {}, units))], notes);
}

export const tmx: Converter = {
  name: "tmx",
  title: "TMX translation memory",
  extensions: [".tmx"],
  recognises: (head) => hasRoot(head, "tmx"),
  read: readTmx,
  writer: { holds: only(...TEXT_PARTS, "comment:sent_id", "comment:note", "translation"), write: writeTmx },
};

function lineWriter(lineOf: (sentence: Sentence) => string, ...held: string[]): Writer {
  return {
    holds: only(...held),
    appends: true,
    write: (sentences) => sentences.map((sentence) => `${lineOf(sentence)}\n`).join(""),
  };
}

function firstTranslation(sentence: Sentence): string {
  return translationsOf(sentence)[0]?.text ?? "";
}

/**
 * Records links such as `0-1 2-0` between a sentence's words and the space-separated tokens of its first translation.
 * A link to a token such as `home.` goes to its first word.
 */
export function withLinks(sentence: Sentence, links: string, file: string, line: number): Sentence {
  const [translation] = translationsOf(sentence);
  const [tokens, spaced] = [tokenize(translation?.text ?? ""), [...(translation?.text ?? "").matchAll(/\S+/g)]];
  const targets = sentence.words.map((): number[] => []);
  for (const link of links.match(/\S+/g) ?? []) {
    const [, word, token] = (/^(\d+)[-?p](\d+)$/.exec(link) ?? []).map(Number);
    if (word === undefined) throw new InputError(`"${link}" is not a link such as 0-2`, file, line);
    if (word >= targets.length || token >= spaced.length) {
      throw new InputError(
        `the link ${link} does not fit a sentence of ${targets.length} words and a translation of ${spaced.length}`,
        file,
        line,
      );
    }
    const inside = tokens.flatMap(({ start }, at) =>
      start >= spaced[token].index && start < spaced[token].index + spaced[token][0].length ? at : [],
    );
    targets[word].push(inside.find((at) => /[\p{L}\p{N}]/u.test(tokens[at].form)) ?? inside[0]);
  }
  const language = canonicalLanguage(translation?.language);
  return targets.reduce(
    (linked, positions, word) => (positions.length > 0 ? withFixedLinks(linked, word, language, positions) : linked),
    sentence,
  );
}

function linksOf(sentence: Sentence): string {
  const language = canonicalLanguage(translationsOf(sentence)[0]?.language);
  return sentence.words
    .flatMap((word, at) => fixedLinks(word, language)?.map((target) => `${at}-${target}`) ?? [])
    .join(" ");
}

const SIDES = /(?:^|\s)\|\|\|(?=\s|$)/;

function readPairs(text: string, { file, notes }: Context): Sentence[] {
  return splitLines(text).flatMap((line, at) => {
    if (line.trim() === "") return [];
    const [source, target, links = ""] = line.split(SIDES).map(oneLine);
    if (target === undefined)
      throw new InputError("this line has no ||| between the text and its translation", file, at + 1);
    if (source === "") notes.count("Left out: translations with no text", "line");
    if (source === "") return [];
    return withLinks(
      { words: wordsOf(source.split(" ")), comments: commentsFrom([["translation", target]]) },
      links,
      file,
      at + 1,
    );
  });
}

function writePair(sentence: Sentence): string {
  const sides = [sentence.words, tokenize(firstTranslation(sentence))];
  return sides.map((side) => side.map(({ form }) => form.replace(/\s/g, "_")).join(" ")).join(" ||| ");
}

export const pairs: Converter = {
  name: "parallel",
  title: "Tokenised pairs, text ||| translation",
  extensions: [".txt"],
  recognises: (head) =>
    splitLines(head)
      .slice(0, 3)
      .some((line) => SIDES.test(line)),
  read: readPairs,
  writer: lineWriter(writePair, "translation:first"),
};

export const pharaoh: Converter = {
  name: "pharaoh",
  title: "Pharaoh word links",
  extensions: [".links"],
  writer: lineWriter(linksOf, "translation:first", "field:links"),
};

/** Plain text is read by the workspace, which also finds its translations and its decisions. */
export const plainText: Converter = {
  name: "text",
  title: "Text, a sentence on each line",
  extensions: [".txt"],
  writer: lineWriter(textOf, ...TEXT_PARTS),
};

export const translationLines: Converter = {
  name: "translation",
  title: "Translations, line-parallel to the text",
  extensions: [".txt"],
  writer: lineWriter(firstTranslation, "translation:first"),
};
