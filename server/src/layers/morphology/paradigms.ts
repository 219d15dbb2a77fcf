/** Shows the words that share a stem, in hovers and in tables. */
import { hashText } from "../../corpus/hash.ts";
import { fold } from "../../corpus/spelling.ts";
import { CATEGORIES, type Morph } from "../../models/morphology/segmenter.ts";
import { highest, listUnder } from "../../models/morphology/tallies.ts";
import type { Adviser, Section, Table } from "../layer.ts";
import type { Task } from "../task.ts";
import { morphLexicon, wordListOf } from "./morph-lexicon.ts";
import { wordList, type WordList } from "./word-list.ts";
import { peel } from "./writing.ts";

/** An attested word, as its morphs. */
interface Form {
  readonly morphs: readonly Morph[];
  readonly count: number;
}

/** For each word of the list. Flat, so that opening it takes no time however many words there are. */
interface Data {
  /** A hash of the stem, or zero for a word that was not split. */
  readonly stems: Int32Array;
  /** Where the word starts in `openings`. */
  readonly starts: Int32Array;
  /** For each code unit: one more than the category of the morph that starts there, or zero. */
  readonly openings: Uint8Array;
}

const MOST_GROUPED_WORDS = 60_000;
const MOST_FORMS_IN_HOVER = 12;
const MOST_EXAMPLES = 5;

const isStem = ({ category }: Morph): boolean => category === "stem";
const textsOf = (morphs: readonly Morph[]): string[] => morphs.map(({ text }) => text);
const stemOf = (morphs: readonly Morph[]): string => textsOf(morphs.filter(isStem)).join("-");
const tokensOf = (forms: readonly Form[]): number => forms.reduce((total, { count }) => total + count, 0);

/** A part of an adviser, for a layer's model to list in `uses`. */
export const paradigms: Task<Data, Required<Pick<Adviser, "describe" | "tables">>> = {
  name: "paradigms",
  title: "Grouping words by stem",
  needs: () => [wordList, morphLexicon],
  compute({ evidence }, run) {
    const { words } = evidence.need(wordList);
    const [stems, starts] = [new Int32Array(words.length), new Int32Array(words.length + 1)];
    words.forEach((word, at) => (starts[at + 1] = starts[at] + word.length));
    const openings = new Uint8Array(starts[words.length]);
    const wanted = new Set(wordListOf(evidence, MOST_GROUPED_WORDS).words);
    words.forEach((form, word) => {
      if (word % 1000 === 0) run.report(word / words.length);
      if (!wanted.has(form)) return;
      const [{ morphs }] = evidence.need(morphLexicon).splits(form);
      stems[word] = hashText(stemOf(morphs));
      let at = starts[word];
      for (const { text, category } of morphs) {
        openings[at] = CATEGORIES.indexOf(category) + 1;
        at += text.length;
      }
    });
    return { stems, starts, openings };
  },
  open(data, evidence) {
    const formsOf = (words: readonly number[]): Form[] =>
      words.map((word) => formAt(word, data, evidence.need(wordList))).sort((a, b) => b.count - a.count);
    return {
      describe(sentence, at) {
        const word = fold(peel(sentence.words[at].form).core);
        const stem = stemOf(evidence.need(morphLexicon).splits(word)[0].morphs);
        return paradigmOf(word, stem, formsOf(positionsOf(data.stems, hashText(stem))));
      },
      tables() {
        const byStem = new Map<number, number[]>();
        data.stems.forEach((stem, word) => stem !== 0 && listUnder(byStem, stem, word));
        const all = Array.from(byStem.values(), formsOf);
        return [paradigmTable(all), morphTable(all.flat())];
      },
    };
  },
};

function positionsOf(values: Int32Array, value: number): number[] {
  const positions: number[] = [];
  for (let at = values.indexOf(value); at >= 0; at = values.indexOf(value, at + 1)) positions.push(at);
  return positions;
}

function formAt(word: number, { starts, openings }: Data, list: WordList): Form {
  const text = list.words[word];
  const morphs: Morph[] = [];
  for (let start = text.length - 1, end = text.length; start >= 0; start--) {
    const opening = openings[starts[word] + start];
    if (opening === 0) continue;
    morphs.unshift({ text: text.slice(start, end), category: CATEGORIES[opening - 1] });
    end = start;
  }
  return { morphs, count: list.starts[word + 1] - list.starts[word] };
}

function paradigmOf(word: string, stem: string, forms: readonly Form[]): Section[] {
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

function paradigmTable(all: readonly (readonly Form[])[]): Table {
  const rows = all
    .filter((forms) => forms.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((forms) => [
      stemOf(forms[0].morphs),
      forms.length,
      tokensOf(forms),
      forms.map(({ morphs, count }) => `${textsOf(morphs).join("-")} (${count})`).join(", "),
    ]);
  return { title: "Paradigms", columns: ["Stem", "Forms", "Count", "Attested forms"], rows };
}

function morphTable(all: readonly Form[]): Table {
  const formsOf = new Map<string, Form[]>();
  for (const form of all)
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
