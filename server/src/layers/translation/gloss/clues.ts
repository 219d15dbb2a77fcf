/** What the translation of one sentence says about its words' meanings. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../../corpus/spelling.ts";
import { UD_TAGS } from "../../../models/tagging/universal.ts";
import type { TaggedTranslation } from "../../tagging/translation-tags.ts";
import type { Bilingual } from "../bilingual.ts";

export interface TranslationWord {
  readonly position: number;
  readonly form: string;
  /** As a gloss would spell it. */
  readonly lemma: string;
  readonly tag: string;
}

const MOST_WORDS = 150;

export class Clues {
  readonly words: readonly TranslationWord[];
  readonly length: number;

  constructor(
    private readonly sentence: Sentence,
    private readonly bilingual?: Bilingual,
    tagged?: TaggedTranslation,
  ) {
    const forms = bilingual?.formsOf(sentence).slice(0, MOST_WORDS) ?? [];
    const first = bilingual?.side.words.starts[bilingual.text.indexOf(sentence)];
    const words = forms.map((form, position) => {
      if (!tagged || first === undefined) return { position, form, lemma: fold(form), tag: "" };
      const tag = UD_TAGS[tagged.tags[first + position]];
      const lemma = tag === "PROPN" ? form : tagged.lemmas.types[tagged.lemmas.tokens[first + position]];
      return { position, form, lemma, tag };
    });
    this.words = words.filter(({ form }) => !isPunctuation(form));
    this.length = forms.length;
  }

  /** By position in the translation. */
  linksOf(word: number): Map<number, number> {
    const links = this.bilingual?.linksOf(this.sentence, word, "links") ?? [];
    return new Map(links.map(({ token, probability }) => [token, probability]));
  }

  /** How often the word is linked to each folded word, in the whole corpus. */
  usualLinksOf(word: number): Map<string, number> {
    return this.bilingual?.translationsOf(this.sentence.words[word].form) ?? new Map<string, number>();
  }
}
