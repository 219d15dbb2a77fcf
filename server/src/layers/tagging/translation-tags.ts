/** Tags and lemmas for the tokens of the translations. */
import { sentenceCount, sentenceTokens, toText, type Text } from "../../corpus/text.ts";
import { UNKNOWN_LANGUAGE } from "../../corpus/translations.ts";
import { partOf, type Run } from "../../models/run.ts";
import { KINDS, type Analyser } from "../../models/tagging/kinds.ts";
import { frenchAnalyser, spanishAnalyser } from "../../models/tagging/romance.ts";
import { UD_TAGS, wordSet } from "../../models/tagging/universal.ts";
import { corpusText, type TranslationSide } from "../corpus-text.ts";
import type { Helper, Task } from "../task.ts";
import { analyserFrom } from "./helper-tagger.ts";

/** Token for token with a translation side. */
export interface TaggedTranslation {
  /** The language that it was read as, which the file may not have named. */
  readonly language: string;
  /** Positions in `UD_TAGS`. */
  readonly tags: Int8Array;
  /** Positions in `KINDS`. */
  readonly kinds: Int8Array;
  readonly lemmas: Text;
}

/** One entry for each of the corpus's translation sides; undefined where there is no tagger for its language. */
export type TranslationTags = readonly (TaggedTranslation | undefined)[];

const BUNDLED: Readonly<Record<string, { telltales: ReadonlySet<string>; load(): Promise<Analyser> } | undefined>> = {
  en: {
    telltales: wordSet("the and of to is was he she it you they that with his her this not for have are were i"),
    load: async () => (await import("../../models/tagging/english.ts")).analyseEnglish,
  },
  es: { telltales: wordSet("el los las y del una es con su al lo pero muy cuando fue yo hay"), load: spanishAnalyser },
  fr: { telltales: wordSet("le les et du une est dans il elle pas qui je au pour sur avec à"), load: frenchAnalyser },
};

/** In running text these words make up a fifth or so of their own language, and a few percent of its neighbours. */
const LEAST_SHARE_OF_TELLTALES = 0.07;
const LEAST_DISTINCT_TELLTALES = 2;
/** Longer translations are tagged in pieces, and longer words cut, since the taggers' rules slow down with length. */
const LONGEST_PIECE = 200;
const LONGEST_WORD = 60;

function recognisedLanguage({ tokens, types }: Text): string {
  const counts = Object.entries(BUNDLED).map(([language, bundled]) => {
    const isTelltale = types.map((word) => bundled?.telltales.has(word));
    const isVaried = isTelltale.filter(Boolean).length >= LEAST_DISTINCT_TELLTALES;
    return { language, count: isVaried ? tokens.filter((type) => isTelltale[type]).length : 0 };
  });
  const [best] = counts.sort((a, b) => b.count - a.count);
  return best.count > LEAST_SHARE_OF_TELLTALES * tokens.length ? best.language : UNKNOWN_LANGUAGE;
}

async function analyserFor(language: string, helpers: readonly Helper[], run: Run): Promise<Analyser | undefined> {
  const bundled = BUNDLED[language];
  if (bundled || language === UNKNOWN_LANGUAGE) return bundled?.load();
  const helper = helpers.find((candidate) => candidate.language === language);
  return helper && analyserFrom(helper.sentences, run);
}

function tagSide({ forms }: TranslationSide, language: string, analyse: Analyser, run: Run): TaggedTranslation {
  const [tags, kinds] = [new Int8Array(forms.tokens.length), new Int8Array(forms.tokens.length)];
  const lemmas = Array.from({ length: sentenceCount(forms) }, (_, sentence) => {
    run.report(sentence / sentenceCount(forms));
    const words = Array.from(sentenceTokens(forms, sentence), (type) => forms.types[type].slice(0, LONGEST_WORD));
    const analyses = [];
    for (let at = 0; at < words.length; at += LONGEST_PIECE)
      analyses.push(...analyse(words.slice(at, at + LONGEST_PIECE)));
    analyses.forEach(({ tag, kind = tag }, at) => {
      tags[forms.starts[sentence] + at] = UD_TAGS.indexOf(tag);
      kinds[forms.starts[sentence] + at] = KINDS.indexOf(kind);
    });
    return analyses.map(({ lemma }) => lemma);
  });
  return { language, tags, kinds, lemmas: toText(lemmas) };
}

export const translationTags: Task<TranslationTags, TranslationTags> = {
  name: "translation-tags",
  title: "Tagging the translations",
  helperFields: ["upos"],
  needs: () => [corpusText],
  async compute({ evidence, helpers }, run) {
    const { translations } = evidence.need(corpusText);
    const tagged = [];
    for (const [at, side] of translations.entries()) {
      const language = side.language === UNKNOWN_LANGUAGE ? recognisedLanguage(side.words) : side.language;
      const part = partOf(run, at / translations.length, (at + 1) / translations.length);
      const analyse = await analyserFor(language, helpers, partOf(part, 0, 0.5));
      tagged.push(analyse && tagSide(side, language, analyse, partOf(part, 0.5, 1)));
    }
    return tagged;
  },
  open: (data) => data,
};
