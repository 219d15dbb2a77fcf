/** The evidence that links each word of the corpus to words of its translations. */
import { alignByAgreement } from "../../models/translation/agreement.ts";
import { toBitext } from "../../models/translation/bitext.ts";
import { toLinks, typeTranslations, type SparseRows } from "../../models/translation/links.ts";
import { partOf } from "../../models/run.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { corpusText, type CorpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { fixedLinks } from "./fixed-links.ts";

/** The alignment with one of `corpusText.translations`, here called the side. */
export interface SideAlignment {
  readonly language: string;
  /** A row for each token of the corpus. Targets are indices into `side.words.tokens`; a row may sum to over one. */
  readonly links: SparseRows;
  /** A row for each type of `corpusText.words`, best first. Targets are types of `side.words`; the rest is no link. */
  readonly translations: SparseRows;
}

/** In the order of `corpusText.translations`. */
export type Alignment = readonly SideAlignment[];

function fixedTokens(text: CorpusText, sentences: readonly Sentence[], language: string): Map<number, number[]> {
  const fixed = new Map<number, number[]>();
  for (const sentence of sentences) {
    const index = text.indexOf(sentence);
    sentence.words.forEach((word, position) => {
      const positions = fixedLinks(word, language);
      if (positions && index >= 0) fixed.set(text.words.starts[index] + position, positions);
    });
  }
  return fixed;
}

/** Ready within a second on a thousand sentences. */
export const roughAlignment: Task<Alignment, Alignment> = {
  name: "rough-alignment",
  title: "Aligning words",
  learnsFrom: ["links"],
  resources: ["dictionary"],
  needs: () => [corpusText],
  compute({ evidence, sentences, resources: { dictionary } }, run) {
    const text = evidence.need(corpusText);
    return text.translations.map(({ language, words }, side, { length }) => {
      const bitext = toBitext(text.words, words);
      const guidance = { dictionary: side === 0 ? dictionary : [], fixed: fixedTokens(text, sentences, language) };
      const links = toLinks(
        bitext,
        alignByAgreement(bitext, guidance, partOf(run, side / length, (side + 1) / length)),
      );
      return { language, links, translations: typeTranslations(links, text.words, words) };
    });
  },
  open: (data) => data,
};

/** The best alignment that we can make. */
export const alignment: Task<Alignment, Alignment> = { ...roughAlignment, name: "alignment" };
