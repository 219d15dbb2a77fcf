/** LIFT and Toolbox lexicons. As sentences, a lexicon has one word for each sense of each entry. */
import { InputError } from "../../corpus/problem.ts";
import type { LexiconEntry } from "../../corpus/resources.ts";
import { commentOf, withValue, type Sentence } from "../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../corpus/spelling.ts";
import { bare } from "../interlinear/cells.ts";
import { readEntries } from "../interlinear/entries.ts";
import { splitLines } from "../lines.ts";
import { readLexiconTable } from "../resources/lexicon-table.ts";
import { only, type Context, type Converter } from "./converter.ts";
import { cellsOf, entryParts, joinedCells, morphsOf, morphType } from "./morphs.ts";
import { commentsFrom, oneLine } from "./sentences.ts";
import { element, find, hasRoot, parseXml, textIn, writeXml, type XmlElement } from "./xml.ts";

type Sense = LexiconEntry["senses"][number];

const MARKS_OF_TYPE: Readonly<Record<string, readonly [string, string] | undefined>> = {
  prefix: ["", "-"],
  suffix: ["-", ""],
  infix: ["-", "-"],
  proclitic: ["", "="],
  enclitic: ["=", ""],
};

/** A form with the marks that its `morph-type` trait calls for, unless it has its own. */
function liftForm(holder: XmlElement | undefined, ...typed: readonly XmlElement[]): string[] {
  const text = oneLine(textIn(holder && find(holder, "form", "text")[0]));
  const type = typed.flatMap((owner) => find(owner, "trait")).find(({ attributes }) => attributes.name === "morph-type")
    ?.attributes.value;
  const [before, after] = (text === bare(text) && MARKS_OF_TYPE[type ?? ""]) || ["", ""];
  return text ? [before + text + after] : [];
}

function readLift(xml: string, file: string): LexiconEntry[] {
  const entries = find(parseXml(xml, file, "lift").root, "entry").filter(({ attributes }) => !attributes.dateDeleted);
  const language = entries.flatMap((entry) => find(entry, "sense", "gloss"))[0]?.attributes.lang;
  const readSenses = (sense: XmlElement): Sense[] => {
    const glosses = find(sense, "gloss");
    const gloss =
      glosses.find(({ attributes }) => attributes.lang === language) ??
      glosses[0] ??
      find(sense, "definition", "form")[0];
    const own = {
      id: sense.attributes.id,
      gloss: oneLine(textIn(gloss)),
      category: find(sense, "grammatical-info")[0]?.attributes.value,
    };
    return [own, ...find(sense, "subsense").flatMap(readSenses)];
  };
  return entries.flatMap((entry, at) => {
    const headwords = ["citation", "lexical-unit"].flatMap((name) => liftForm(find(entry, name)[0], entry));
    const forms = [
      ...new Set([...headwords, ...find(entry, "variant").flatMap((variant) => liftForm(variant, variant, entry))]),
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

/** The markers of the Multi-Dictionary Formatter. A part of speech holds for the glosses after it. */
function readToolboxLexicon(text: string, file: string): LexiconEntry[] {
  const records: { id: string; forms: string[]; homograph?: number; senses: Sense[]; category?: string }[] = [];
  for (const { marker, text: value } of readEntries(splitLines(text))) {
    const record = records.at(-1);
    if (marker === "lx" || marker === "se")
      records.push({ id: `${value}_${records.length + 1}`, forms: [value], senses: [] });
    else if (!record || value === "") continue;
    else if (marker === "a" || marker === "va") record.forms.push(...value.split(/\s*;\s*/));
    else if (marker === "hm") record.homograph = Number(value) || undefined;
    else if (marker === "ge" || marker === "g")
      record.senses.push(...value.split(/\s*;\s*/).map((gloss) => ({ gloss, category: record.category })));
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
  return /^\s*\\\w/m.test(text) ? readToolboxLexicon(text, file) : readLexiconTable(text, file);
}

/** Names each glossed morpheme's entry, where the lexicon has exactly one with that form and gloss. */
export function entryLinker(lexicon: readonly LexiconEntry[]): (sentence: Sentence) => Sentence {
  const keyOf = (form: string, gloss = ""): string => `${fold(bare(form))}\n${bare(gloss).replace(/[\s_]+/g, " ")}`;
  const names = new Map<string, string | undefined>();
  for (const { forms, homograph, senses } of lexicon) {
    const name = bare(forms[0]) + (homograph ? `:${homograph}` : "");
    for (const key of forms.flatMap((form) => senses.map(({ gloss }) => keyOf(form, gloss))))
      names.set(key, names.has(key) && names.get(key) !== name ? undefined : name);
  }
  return (sentence) =>
    sentence.words.reduce((linked, word, at) => {
      if (word.values.mgloss === undefined || word.automatic?.mseg !== undefined) return linked;
      const morphs = morphsOf(word, ["mgloss"]);
      const [glosses, known] = [cellsOf(word, "mgloss", morphs), cellsOf(word, "mentry", morphs)];
      const entries = morphs.map(
        (morph, position) => names.get(keyOf(morph, glosses[position])) ?? known[position] ?? "",
      );
      return withValue(linked, at, "mentry", joinedCells(entries, morphs, word.form, "mentry"));
    }, sentence);
}

function readAsSentences(text: string, { file, notes }: Context): Sentence[] {
  notes.say("Only the forms, homograph numbers, first glosses and categories of a lexicon are read");
  return readLexicon(text, file).flatMap(({ id, forms: [form, ...variants], homograph, senses }) =>
    (senses.length > 0 ? senses : [{ gloss: "" }]).map(({ gloss, category }) => ({
      words: [
        {
          form,
          values: Object.fromEntries(
            commentsFrom([
              ["gloss", gloss],
              ["upos", category],
            ]).map(({ key, value }) => [key, value]),
          ),
        },
      ],
      comments: commentsFrom([
        ["entry_id", id],
        ["homograph", homograph?.toString()],
        ...variants.map((variant) => ["variant", variant] as const),
      ]),
    })),
  );
}

/** An entry for each morpheme that has a gloss or a category, and for each unsplit word that has one. */
function lexiconOf(sentences: readonly Sentence[]): LexiconEntry[] {
  const entries = new Map<string, { id: string; forms: string[]; homograph?: number; senses: Sense[] }>();
  const add = (id: string, forms: readonly string[], homograph: string | undefined, sense: Sense): void => {
    const entry = entries.get(id) ?? { id, forms: [], homograph: Number(homograph) || undefined, senses: [] };
    entry.forms = [...new Set([...entry.forms, ...forms])];
    if (!entry.senses.some(({ gloss, category }) => gloss === sense.gloss && category === sense.category))
      entry.senses.push(sense);
    entries.set(id, entry);
  };
  for (const sentence of sentences) {
    const [id, homograph] = [commentOf(sentence, "entry_id"), commentOf(sentence, "homograph")];
    const variants = sentence.comments.flatMap(({ key, value }) => (key === "variant" && value) || []);
    for (const word of sentence.words.filter(({ form }) => id || !isPunctuation(form))) {
      const { gloss = "", upos, lemma = word.form, mgloss, mpos } = word.values;
      if (id || (!mgloss && !mpos && (gloss || upos)))
        add(id ?? lemma, [lemma, ...variants], homograph, { gloss, category: upos });
      const morphs = id ? [] : morphsOf(word, []);
      const [spellings, glosses, categories, names] = ["mseg", "mgloss", "mpos", "mentry"].map((field) =>
        cellsOf(word, field, morphs),
      );
      spellings.forEach((spelling = "", at) => {
        if (!glosses[at] && !categories[at]) return;
        const { form: name = bare(spelling), homograph: number } = entryParts(names[at]);
        const headword = spelling.replace(bare(spelling), () => name);
        add(headword + (number ?? ""), [headword, spelling], number, {
          gloss: glosses[at] ?? "",
          category: categories[at],
        });
      });
    }
  }
  return [...entries.values()];
}

function writeLift(sentences: readonly Sentence[], { language, notes }: Context): string {
  const stated = (key: string): string | undefined => sentences[0] && commentOf(sentences[0], key);
  const inLanguage = (name: string, lang: string, text: string): XmlElement =>
    element(name, { lang }, element("text", {}, text));
  const form = (text: string): XmlElement => inLanguage("form", language ?? stated("language") ?? "qaa", text);
  const trait = (text: string): XmlElement => element("trait", { name: "morph-type", value: morphType(text) });
  const entries = lexiconOf(sentences).map(({ id, forms: [headword, ...variants], homograph, senses }) =>
    element(
      "entry",
      { id, order: homograph?.toString() },
      element("lexical-unit", {}, form(headword)),
      trait(headword),
      variants.map((variant) => element("variant", {}, form(variant), trait(variant))),
      senses.map(({ gloss, category }) =>
        element(
          "sense",
          {},
          category ? element("grammatical-info", { value: category }) : [],
          gloss ? inLanguage("gloss", stated("gloss_language") ?? "en", gloss) : [],
        ),
      ),
    ),
  );
  return writeXml([element("lift", { version: "0.13", producer: "Glossator" }, entries)], notes);
}

export const lift: Converter = {
  name: "lift",
  title: "LIFT lexicon",
  extensions: [".lift"],
  recognises: (head) => hasRoot(head, "lift"),
  read: readAsSentences,
  writer: {
    holds: only(
      ...["mseg", "mgloss", "mpos", "mentry", "gloss", "upos", "lemma"].map((field) => `field:${field}`),
      ...["entry_id", "homograph", "variant", "language", "gloss_language"].map((key) => `comment:${key}`),
    ),
    write: writeLift,
  },
};

export const toolboxLexicon: Converter = {
  name: "toolbox-lexicon",
  title: "Toolbox lexicon",
  extensions: [".db", ".sfm"],
  recognises: (head) => /^\uFEFF?\\lx /m.test(head),
  read: readAsSentences,
};
