/** Changes a phrase's elements only where its sentence changed, so that all else in them stays. */
import { filledValue, type Sentence, type Word } from "../../../corpus/sentence.ts";
import { isPunctuation } from "../../../corpus/spelling.ts";
import { translationIn } from "../../../corpus/translations.ts";
import { bare } from "../../interlinear/cells.ts";
import { ownTiersOf, tierValue } from "../../interlinear/read.ts";
import type { Revision } from "../converter.ts";
import { entryParts, morphChanges, morphType } from "../morphs.ts";
import { formsOf, origins, textOf } from "../sentences.ts";
import { element, find, type XmlElement } from "../xml.ts";
import * as flex from "./items.ts";
import { item, itemOf, type Languages } from "./items.ts";

const GUESS = "guess";
const REMARK_KEY = /^(note|nt|lit)(?:\[(\S+)\])?$/;

export function isRemarkKey(key: string): boolean {
  return REMARK_KEY.test(key);
}

function setItem(parent: XmlElement, type: string, language: string, text: string | undefined): void {
  const old = itemOf(parent, type, language);
  if (text === undefined) parent.children = parent.children.filter((child) => child !== old);
  else if (old) old.children = [text];
  else parent.children.push(item(type, language, text));
}

/** FLEx finds a morpheme's entry by its citation form, with the affix's marks, and its homograph number. */
function setEntry(morph: XmlElement, entry: string | undefined, languages: Languages): void {
  const { form, homograph } = entryParts(entry);
  const spelling = flex.itemText(itemOf(morph, "txt", languages.text));
  setItem(morph, "cf", languages.text, form && spelling.replace(bare(spelling), () => form));
  setItem(morph, "hn", languages.text, homograph);
}

function childOf(parent: XmlElement, name: string): XmlElement {
  if (find(parent, name).length === 0) parent.children.push(element(name));
  return find(parent, name)[0];
}

function reviseMorphs(
  target: XmlElement,
  before: Word | undefined,
  after: Word,
  fields: readonly string[],
  languages: Languages,
): void {
  const old = find(target, "morphemes", "morph");
  const changes = morphChanges(before, old.length, after, fields);
  if (!changes) return;
  if (changes.length === 0) {
    target.children = target.children.filter((child) => child !== find(target, "morphemes")[0]);
    return;
  }
  childOf(target, "morphemes").children = changes.map(({ origin, cells }) => {
    const morph = old[origin] ?? element("morph", { type: morphType(cells.get("mseg")!) });
    for (const [field, cell] of cells) {
      if (field === "mentry") setEntry(morph, cell, languages);
      else setItem(morph, ...flex.placeOf(field, languages)!, cell);
    }
    return morph;
  });
}

function markGuesses(target: XmlElement, word: Word, languages: Languages): void {
  const status = (field: string): string | undefined => (word.automatic?.[field] === undefined ? undefined : GUESS);
  const [analysis] = find(target, "morphemes");
  const whole = filledValue(word, "mseg") === undefined ? status("mgloss") : status("mseg");
  if (analysis) analysis.attributes.analysisStatus = whole;
  for (const field of Object.keys({ ...flex.MORPH_ITEMS, ...flex.WORD_ITEMS })) {
    const isOfWord = field in flex.WORD_ITEMS;
    for (const parent of isOfWord ? [target] : find(target, "morphemes", "morph")) {
      const marked = itemOf(parent, ...flex.placeOf(field, languages)!);
      const isApproved = !isOfWord && whole !== undefined && word.values[field] !== undefined;
      if (marked) marked.attributes.analysisStatus = status(field) ?? (isApproved ? "humanApproved" : undefined);
    }
  }
}

function reviseWord(
  old: XmlElement | undefined,
  before: Word | undefined,
  after: Word,
  languages: Languages,
): XmlElement {
  // Glosses that only repeat a punctuation mark would make FLEx take it for a word.
  const isMark =
    isPunctuation(after.form) &&
    ["mgloss", "gloss"].every((field) => (filledValue(after, field) ?? after.form) === after.form);
  if (isMark)
    return old && before?.form === after.form ? old : element("word", {}, item("punct", languages.text, after.form));
  // A word's identifier stands for its spelling, so a respelled word is a new one.
  const isKept = old !== undefined && before?.form === after.form && flex.itemsOf(old, "punct").length === 0;
  const [target, earlier] = isKept
    ? [old, before]
    : [element("word", {}, item("txt", languages.text, after.form)), undefined];
  const tiers = ownTiersOf(earlier ? [earlier, after] : [after]);
  const morphFields = ["mentry", "mgloss", "mpos", ...tiers.filter((tier) => tier.startsWith(flex.MORPH_GLOSS_TIER))];
  const wordFields = [
    ...Object.keys(flex.WORD_ITEMS),
    ...tiers.filter((tier) => tier.startsWith(flex.WORD_GLOSS_TIER)),
  ];
  reviseMorphs(target, earlier, after, morphFields, languages);
  for (const field of wordFields) {
    const value = tierValue(after, field);
    if (value !== (earlier && tierValue(earlier, field))) setItem(target, ...flex.placeOf(field, languages)!, value);
  }
  const guesses = (word: Word | undefined): string => JSON.stringify(Object.entries(word?.automatic ?? {}).sort());
  if (guesses(earlier) !== guesses(after)) markGuesses(target, after, languages);
  return target;
}

/** The items that stand for a sentence's translations and notes. */
function remarksOf({ comments }: Sentence, unnamed: string): [type: string, language: string, text: string][] {
  return comments.flatMap(({ key, value }) => {
    const translation = translationIn({ key, value });
    const [, type, language = unnamed] = REMARK_KEY.exec(key) ?? [];
    if (translation) return [["gls", translation.language ?? unnamed, translation.text]];
    return type && value ? [[type === "lit" ? type : "note", language, value]] : [];
  });
}

function reviseRemarks(phrase: XmlElement, { before, after }: Revision, languages: Languages): void {
  const unnamed = flex.itemsOf(phrase, "gls").find(flex.itemText)?.attributes.lang ?? languages.gloss;
  const [old, wanted] = [remarksOf(before, unnamed), remarksOf(after, unnamed)];
  const lacking = (list: typeof old, other: typeof old): typeof old =>
    list.filter((remark) => !other.some((each) => each.join() === remark.join()));
  const gone = lacking(old, wanted);
  for (const [type, language, text] of lacking(wanted, old)) {
    const replaced = gone.findIndex(([goneType, goneLanguage]) => goneType === type && goneLanguage === language);
    const position =
      replaced < 0 ? -1 : old.filter(([a, b]) => a === type && b === language).indexOf(gone.splice(replaced, 1)[0]);
    const items = flex.itemsOf(phrase, type, language);
    const target = items.filter(flex.itemText)[position] ?? items.find((each) => !flex.itemText(each));
    if (target) target.children = [text];
    else phrase.children.push(item(type, language, text));
  }
  for (const [type, language, text] of gone) {
    const removed = flex.itemsOf(phrase, type, language).find((each) => flex.itemText(each) === text);
    phrase.children = phrase.children.filter((child) => child !== removed);
  }
}

export function revisePhrase(phrase: XmlElement, revision: Revision, languages: Languages): void {
  const { before, after } = revision;
  const container = childOf(phrase, "words");
  if (before.words !== after.words) {
    const old = flex.wordElementsOf(phrase);
    const sources = origins(old.length > 0 ? formsOf(before) : [], formsOf(after));
    const words = after.words.map((word, at) =>
      reviseWord(old[sources[at]], before.words[sources[at]], word, languages),
    );
    const isSameList = words.length === old.length && words.every((word, at) => word === old[at]);
    if (!isSameList) container.children = [...find(container, "scrMilestone"), ...words];
  }
  if (textOf(before) !== textOf(after) && itemOf(phrase, "txt", languages.text))
    setItem(phrase, "txt", languages.text, textOf(after));
  reviseRemarks(phrase, revision, languages);
}
