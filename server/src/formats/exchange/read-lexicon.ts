/** Reads a lexicon, whether it is LIFT, Toolbox or a table. */
import { InputError } from "../../corpus/problem.ts";
import type { LexiconEntry } from "../../corpus/resources.ts";
import { bare } from "../interlinear/cells.ts";
import { readEntries } from "../interlinear/entries.ts";
import { splitLines } from "../lines.ts";
import { readLexiconTable } from "../resources/lexicon-table.ts";
import { oneLine } from "./sentences.ts";
import { commonestLanguage, find, parseXml, textIn, type XmlElement } from "./xml.ts";

export type Sense = LexiconEntry["senses"][number];

const MARKS_OF_TYPE = new Map<string | undefined, readonly [before: string, after: string]>([
  ["prefix", ["", "-"]],
  ["suffix", ["-", ""]],
  ["infix", ["-", "-"]],
  ["proclitic", ["", "="]],
  ["enclitic", ["=", ""]],
]);

/** A recording's file name is a form too, in a writing system of its own. */
function writtenForms(holder: XmlElement): XmlElement[] {
  return find(holder, "form").filter((form) => !/audio$/i.test(form.attributes.lang ?? "") && textOf(form));
}

function textOf(form: XmlElement | undefined): string {
  return oneLine(textIn(form, ["annotation"]));
}

function inLanguage(forms: readonly XmlElement[], language: string | undefined): XmlElement | undefined {
  return forms.find(({ attributes }) => attributes.lang === language) ?? forms.at(0);
}

/** A form with the marks that its `morph-type` trait calls for, unless it has its own. */
function liftForm(holder: XmlElement, language: string | undefined, ...typed: readonly XmlElement[]): string[] {
  const text = textOf(inLanguage(writtenForms(holder), language));
  const type = typed
    .flatMap((owner) => find(owner, "trait"))
    .find(({ attributes }) => attributes.name === "morph-type");
  const [before, after] = (text === bare(text) && MARKS_OF_TYPE.get(type?.attributes.value)) || ["", ""];
  return text ? [before + text + after] : [];
}

function readLift(xml: string, file: string): LexiconEntry[] {
  const entries = find(parseXml(xml, file, "lift").root, "entry").filter(({ attributes }) => !attributes.dateDeleted);
  const script = commonestLanguage(entries.flatMap((entry) => find(entry, "lexical-unit").flatMap(writtenForms)));
  const language = commonestLanguage(entries.flatMap((entry) => find(entry, "sense", "gloss")));
  const readSenses = (sense: XmlElement): Sense[] => {
    const gloss = inLanguage([...find(sense, "gloss"), ...find(sense, "definition", "form")].filter(textOf), language);
    const own = {
      id: sense.attributes.id,
      gloss: textOf(gloss),
      category: find(sense, "grammatical-info")[0]?.attributes.value,
    };
    return [own, ...find(sense, "subsense").flatMap(readSenses)];
  };
  return entries.flatMap((entry, at) => {
    const headwords = ["citation", "lexical-unit"]
      .flatMap((name) => find(entry, name))
      .flatMap((holder) => liftForm(holder, script, entry));
    const forms = [
      ...new Set([
        ...headwords,
        ...find(entry, "variant").flatMap((variant) => liftForm(variant, script, variant, entry)),
      ]),
    ];
    const { id, guid, order } = entry.attributes;
    return forms.length === 0
      ? []
      : {
          id: id ?? guid ?? String(at + 1),
          forms,
          homograph: Number(order) || undefined,
          senses: find(entry, "sense").flatMap(readSenses),
        };
  });
}

function itemsIn(value: string): string[] {
  return value.split(";").flatMap((item) => item.trim() || []);
}

/** In English, or else in the national or regional language; or else the definitions. */
const GLOSS_MARKERS = ["ge", "g", "gl", "gn", "gr", "de", "dn"];

/** The markers of the Multi-Dictionary Formatter. A part of speech holds for the glosses after it. */
function readToolboxLexicon(text: string, file: string): LexiconEntry[] {
  const records: { id: string; forms: string[]; homograph?: number; senses: Sense[]; category?: string }[] = [];
  const entries = readEntries(splitLines(text));
  const glossMarker = GLOSS_MARKERS.find((wanted) => entries.some(({ marker, text }) => marker === wanted && text));
  for (const { marker, text: value } of entries) {
    const record = records.at(-1);
    if (marker === "lx" || marker === "se")
      records.push({ id: `${value}_${records.length + 1}`, forms: [value], senses: [] });
    else if (!record || value === "") continue;
    else if (["a", "va", "lc"].includes(marker)) record.forms.push(...itemsIn(value));
    else if (marker === "hm") record.homograph = Number(value) || undefined;
    else if (marker === glossMarker)
      record.senses.push(...itemsIn(value).map((gloss) => ({ gloss, category: record.category })));
    else if (marker === "ps" || marker === "p") {
      record.senses = record.senses.map((sense) => ({ ...sense, category: sense.category ?? value }));
      record.category = value;
    }
  }
  if (records.length === 0)
    throw new InputError("a Toolbox lexicon starts each entry with \\lx, and this has none", file);
  return records
    .filter(({ forms }) => forms[0] !== "")
    .map(({ category, senses, ...entry }) => ({
      ...entry,
      senses: senses.length > 0 || !category ? senses : [{ gloss: "", category }],
    }));
}

export function readLexicon(text: string, file: string): LexiconEntry[] {
  if (/^\s*</.test(text)) return readLift(text, file);
  return /^[ \t\uFEFF]*\\\w/m.test(text) ? readToolboxLexicon(text, file) : readLexiconTable(text, file);
}
