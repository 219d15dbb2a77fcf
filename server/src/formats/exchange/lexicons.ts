/** LIFT and Toolbox lexicons. As sentences, a lexicon has one word for each sense of each entry. */
import type { LexiconEntry } from "../../corpus/resources.ts";
import { commentOf, withValue, type Sentence } from "../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../corpus/spelling.ts";
import { bare } from "../interlinear/cells.ts";
import { only, type Context, type Converter } from "./converter.ts";
import { cellsOf, entryParts, joinedCells, morphsOf, morphType } from "./morphs.ts";
import { readLexicon, type Sense } from "./read-lexicon.ts";
import { commentsFrom } from "./sentences.ts";
import { element, hasRoot, writeXml, type XmlElement } from "./xml.ts";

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
  recognises: (head) => /^\uFEFF?\\lx[ \t]/m.test(head),
  read: readAsSentences,
};
