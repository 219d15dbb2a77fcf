/** The corpus and one translation language, as the editor asks about them. */
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { languageName } from "../../corpus/translations.ts";
import { Lexicon } from "../../models/translation/lexicon.ts";
import { rowEntries, transposed } from "../../models/translation/links.ts";
import { translationTokens, type CorpusText, type TranslationSide } from "../corpus-text.ts";
import type { Link } from "../layer.ts";
import type { SideAlignment } from "./alignment.ts";
import { fixedLinks } from "../../corpus/links.ts";

const MOST_TRANSLATIONS = 20;

export class Bilingual {
  readonly language: string;
  private ownLexicon?: Lexicon;
  private otherLexicon?: Lexicon;

  constructor(
    readonly text: CorpusText,
    readonly side: TranslationSide,
    private readonly alignment: SideAlignment,
  ) {
    this.language = side.language;
  }

  get name(): string {
    return languageName(this.language) ?? "Translation";
  }

  get lexicon(): Lexicon {
    const { side, text, alignment } = this;
    return (this.ownLexicon ??= new Lexicon(text.words, side.words, alignment.phrasalLinks, alignment.linked));
  }

  /** From the translation's words to the corpus's. */
  get reverseLexicon(): Lexicon {
    const { side, text, alignment } = this;
    return (this.otherLexicon ??= new Lexicon(
      side.words,
      text.words,
      transposed(alignment.phrasalLinks, side.words.tokens.length),
    ));
  }

  formsOf(sentence: Sentence): string[] {
    return translationTokens(sentence, this.language).map(({ form }) => form);
  }

  /** A word's links, weak ones too. A person's links replace the model's at once. */
  linksOf(sentence: Sentence, word: number, kind: "links" | "phrasalLinks" = "phrasalLinks"): Link[] {
    const { language, text, side } = this;
    const fixed = fixedLinks(sentence.words[word], language);
    if (fixed) {
      const { length } = this.formsOf(sentence);
      return fixed
        .filter((token) => token < length)
        .map((token) => ({ word, language, token, probability: 1, isDecided: true }));
    }
    const index = text.indexOf(sentence);
    const entries =
      index < 0
        ? this.guessedLinks(sentence, word)
        : rowEntries(this.alignment[kind], text.words.starts[index] + word).map(([token, probability]) => [
            token - side.words.starts[index],
            probability,
          ]);
    return entries.map(([token, probability]) => ({ word, language, token, probability, isDecided: false }));
  }

  /** The share of a form's tokens that are linked to each folded word. */
  translationsOf(form: string): Map<string, number> {
    const type = this.text.typeOf(form);
    const entries = type < 0 ? [] : rowEntries(this.alignment.translations, type).slice(0, MOST_TRANSLATIONS);
    return new Map(entries.map(([other, probability]) => [this.side.words.types[other], probability]));
  }

  /** For a sentence that is newer than the alignment: where the word's known translations first stand. */
  private guessedLinks(sentence: Sentence, word: number): [token: number, probability: number][] {
    const words = this.formsOf(sentence).map(fold);
    return [...this.translationsOf(sentence.words[word].form)]
      .map(([other, probability]): [number, number] => [words.indexOf(other), probability])
      .filter(([token]) => token >= 0)
      .sort((a, b) => a[0] - b[0]);
  }
}

export function bilinguals(text: CorpusText, alignment: readonly SideAlignment[] = []): Bilingual[] {
  return alignment.map((aligned, at) => new Bilingual(text, text.translations[at], aligned));
}
