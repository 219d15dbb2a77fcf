/** Phrases are made of units: a word's lemma where the corpus has one, and otherwise its form. */
import { filledValue, type Sentence, type Word } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { Vocabulary, type Text } from "../../corpus/text.ts";
import type { CorpusText } from "../corpus-text.ts";

/** For each folded form, its commonest lemma, where that differs from it. */
export type UsualLemmas = ReadonlyMap<string, string>;

export class LemmaCounts {
  private readonly counts = new Map<string, number>();

  add({ words }: Sentence): void {
    for (const { form, values } of words) {
      const pair = values.lemma && fold(`${form}\t${values.lemma}`);
      if (pair) this.counts.set(pair, (this.counts.get(pair) ?? 0) + 1);
    }
  }

  get usual(): UsualLemmas {
    const commonestLast = [...this.counts].sort((a, b) => b[1] - a[1]).reverse();
    const usual = new Map(commonestLast.map(([pair]) => pair.split("\t") as [string, string]));
    return new Map([...usual].filter(([form, lemma]) => form !== lemma));
  }
}

export function usualLemmas(sentences: readonly Sentence[]): UsualLemmas {
  const counts = new LemmaCounts();
  for (const sentence of sentences) counts.add(sentence);
  return counts.usual;
}

export function unitOf(word: Word, usual: UsualLemmas): string {
  const spelling = fold(word.form);
  const lemma = filledValue(word, "lemma");
  return lemma === undefined ? (usual.get(spelling) ?? spelling) : fold(lemma);
}

/** The corpus as units, token for token. `lemmatised` are those of its sentences that have lemmas. */
export function unitText(text: CorpusText, lemmatised: readonly Sentence[], usual: UsualLemmas): Text {
  const { tokens: forms, starts, types: spellings } = text.words;
  const types = new Vocabulary();
  const unitOfForm = spellings.map((spelling) => types.add(usual.get(spelling) ?? spelling));
  const tokens = forms.map((form) => unitOfForm[form]);
  for (const sentence of lemmatised) {
    const index = text.indexOf(sentence);
    if (index >= 0) sentence.words.forEach((word, at) => (tokens[starts[index] + at] = types.add(unitOf(word, usual))));
  }
  return { tokens, starts, types: types.items };
}

/** One name for an expression in any order and with any gaps. */
export function keyOf(units: readonly string[], words: readonly number[]): string {
  return words
    .map((word) => units[word])
    .sort()
    .join("+");
}
