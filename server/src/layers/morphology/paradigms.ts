/** Shows the words that share a stem, in hovers and in tables. */
import { fold } from "../../corpus/spelling.ts";
import type { Morph, Segmenter } from "../../models/morphology/segmenter.ts";
import { highest, listUnder } from "../../models/morphology/tallies.ts";
import type { Adviser, Section, Table } from "../layer.ts";
import type { Task } from "../task.ts";
import { morphLexicon } from "./morph-lexicon.ts";
import { wordList } from "./word-list.ts";
import { peel } from "./writing.ts";

/** An attested word, as its morphs. */
interface Form {
  readonly morphs: readonly Morph[];
  readonly count: number;
}

/** The forms of each stem, commonest first. */
type Paradigms = ReadonlyMap<string, readonly Form[]>;

const MOST_FORMS_IN_HOVER = 12;
const MOST_EXAMPLES = 5;

const isStem = ({ category }: Morph): boolean => category === "stem";
const textsOf = (morphs: readonly Morph[]): string[] => morphs.map(({ text }) => text);
const stemOf = (morphs: readonly Morph[]): string => textsOf(morphs.filter(isStem)).join("-");
const tokensOf = (forms: readonly Form[]): number => forms.reduce((total, { count }) => total + count, 0);

/** A part of an adviser, for a layer's model to list in `uses`. */
export const paradigms: Task<Paradigms, Required<Pick<Adviser, "describe" | "tables">>> = {
  name: "paradigms",
  title: "Grouping words by stem",
  needs: () => [wordList, morphLexicon],
  compute({ evidence }, run) {
    const { words, starts } = evidence.need(wordList);
    const byStem = new Map<string, Form[]>();
    words.forEach((word, at) => {
      if (at % 1000 === 0) run.report(at / words.length);
      if (!/\p{L}/u.test(word)) return;
      const [{ morphs }] = evidence.need(morphLexicon).splits(word);
      listUnder(byStem, stemOf(morphs), { morphs, count: starts[at + 1] - starts[at] });
    });
    for (const forms of byStem.values()) forms.sort((a, b) => b.count - a.count);
    return byStem;
  },
  open: (byStem, evidence) => ({
    describe: (sentence, word) =>
      paradigmOf(fold(peel(sentence.words[word].form).core), byStem, evidence.need(morphLexicon)),
    tables: () => [paradigmTable(byStem), morphTable(byStem)],
  }),
};

function paradigmOf(word: string, byStem: Paradigms, lexicon: Segmenter): Section[] {
  const stem = stemOf(lexicon.splits(word)[0].morphs);
  const forms = byStem.get(stem) ?? [];
  const isWord = ({ morphs }: Form): boolean => textsOf(morphs).join("") === word;
  if (forms.every(isWord)) return [];
  const shown = forms.filter((form, at) => at < MOST_FORMS_IN_HOVER || isWord(form));
  const rows = shown.map((form) => {
    const split = textsOf(form.morphs).join("-");
    return [isWord(form) ? [{ marked: split }] : split, String(form.count)];
  });
  const part = shown.length < forms.length ? ` (${shown.length} of ${forms.length} forms)` : "";
  return [{ title: `Likely paradigm of ${stem}${part}`, table: { columns: ["Form", "Count"], rows } }];
}

function paradigmTable(byStem: Paradigms): Table {
  const rows = [...byStem]
    .filter(([, forms]) => forms.length > 1)
    .sort((a, b) => b[1].length - a[1].length)
    .map(([stem, forms]) => [
      stem,
      forms.length,
      tokensOf(forms),
      forms.map(({ morphs, count }) => `${textsOf(morphs).join("-")} (${count})`).join(", "),
    ]);
  return { title: "Paradigms", columns: ["Stem", "Forms", "Count", "Attested forms"], rows };
}

function morphTable(byStem: Paradigms): Table {
  const formsOf = new Map<string, Form[]>();
  for (const form of [...byStem.values()].flat())
    for (const key of new Set(form.morphs.map(({ text, category }) => `${category}\t${text}`)))
      listUnder(formsOf, key, form);
  const rows = [...formsOf]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([key, forms]) => {
      const [category, text] = key.split("\t");
      const examples = highest(
        forms.map(({ morphs, count }) => [textsOf(morphs).join("-"), count]),
        MOST_EXAMPLES,
      );
      return [text, category, forms.length, tokensOf(forms), examples.join(", ")];
    });
  return { title: "Morphs", columns: ["Morph", "Category", "Words", "Count", "Examples"], rows };
}
