/** The evidence that links each word of the corpus to words of its translations. */
import type { Sentence } from "../../corpus/sentence.ts";
import { partOf, type Run } from "../../models/run.ts";
import { alignByAgreement } from "../../models/translation/agreement.ts";
import { ALIGNERS, type Aligner } from "../../models/translation/aligners.ts";
import { withAttachedWords } from "../../models/translation/attachment.ts";
import { toBitext } from "../../models/translation/bitext.ts";
import { linkedTokens } from "../../models/translation/lexicon.ts";
import { typeTranslations, type Rows, type SparseRows } from "../../models/translation/links.ts";
import { alignInParts } from "../../models/translation/parts.ts";
import { corpusText, type CorpusText } from "../corpus-text.ts";
import { translationTags, type TranslationTags } from "../tagging/translation-tags.ts";
import type { Input, Task } from "../task.ts";
import { fixedLinks } from "../../corpus/links.ts";

/** The alignment with one of `corpusText.translations`, here called the side. */
export interface SideAlignment {
  readonly language: string;
  /** A row for each token of the corpus. Targets are indices into `side.words.tokens`; a row may sum to over one. */
  readonly links: SparseRows;
  /** The same, with words that have no counterpart joined to their neighbour's: what people are shown. */
  readonly phrasalLinks: SparseRows;
  /** For each type, its tokens that have one of those. */
  readonly linked: Rows;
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

function alignAll(
  align: Aligner,
  tags: TranslationTags,
  { evidence, sentences, resources }: Input,
  run: Run,
): Alignment {
  const text = evidence.need(corpusText);
  return text.translations.map(({ language, words }, side, { length }) => {
    const bitext = toBitext(text.words, words);
    const guidance = {
      dictionary: resources.dictionary,
      fixed: fixedTokens(text, sentences, language),
      targetTags: tags.at(side)?.tags,
    };
    const links = alignInParts(align, bitext, guidance, partOf(run, side / length, (side + 1) / length));
    const translations = typeTranslations(links, text.words, words);
    const phrasalLinks = withAttachedWords(bitext, links, guidance);
    return { language, links, phrasalLinks, linked: linkedTokens(text.words, phrasalLinks), translations };
  });
}

/** Ready within a second on a thousand sentences. */
export const roughAlignment: Task<Alignment, Alignment> = {
  name: "rough-alignment",
  title: "Aligning words",
  isStopgap: true,
  resources: ["dictionary"],
  needs: () => [corpusText],
  compute: (input, run) => alignAll(alignByAgreement, [], input, run),
  open: (data) => data,
};

/** The best alignment that we can make. It heeds the links that people fixed. */
export const alignment: Task<Alignment, Alignment> = {
  name: "alignment",
  title: "Refining the alignment",
  methods: Object.keys(ALIGNERS),
  learnsFrom: ["links"],
  resources: ["dictionary"],
  needs: () => [corpusText, translationTags],
  compute(input, run) {
    const align = ALIGNERS[input.setup.methods.alignment ?? "backoff"];
    return alignAll(align, input.evidence.need(translationTags), input, run);
  },
  open: (data) => data,
};
