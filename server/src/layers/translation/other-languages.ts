/** What the workspace's texts in other languages say about a word, though they are no translation of the corpus. */
import { chance } from "../../corpus/percent.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { toText, typeCounts, type Text } from "../../corpus/text.ts";
import { languageName } from "../../corpus/translations.ts";
import { partOf } from "../../models/run.ts";
import { findCognates } from "../../models/translation/cognates/find.ts";
import { matchLexicon } from "../../models/translation/comparable/mcca.ts";
import type { Entry } from "../../models/translation/lexicon.ts";
import { corpusText } from "../corpus-text.ts";
import type { RichText, Section } from "../layer.ts";
import type { Task } from "../task.ts";

interface OtherLanguage {
  readonly name: string;
  readonly matches: readonly Entry[];
  readonly cognates: readonly (Entry & { readonly annotation: string })[];
}

const SHOWN_FIELDS = ["upos", "lemma", "feats", "gloss"];
const MOST_LANGUAGES = 3;
const MOST_WORDS = 10_000;
const WORD = /^[\p{L}\p{M}]{3,30}$/u;
const LEAST_MATCH = 0.3;

function commonWords(text: Text): string[] {
  const counts = typeCounts(text);
  const types = [...counts.keys()].filter((type) => WORD.test(text.types[type])).sort((a, b) => counts[b] - counts[a]);
  return types.slice(0, MOST_WORDS).map((type) => text.types[type]);
}

/** Each word's commonest annotation. */
function annotationsIn(sentences: readonly Sentence[]): Map<string, string> {
  const counts = new Map<string, number>();
  const best = new Map<string, string>();
  for (const { form, values } of sentences.flatMap(({ words }) => words)) {
    const [word, annotation] = [
      fold(form),
      SHOWN_FIELDS.flatMap((field) => values[field] ?? [])
        .filter((value) => value !== "_")
        .join(" "),
    ];
    if (annotation === "") continue;
    const count = (counts.get(`${word}\t${annotation}`) ?? 0) + 1;
    counts.set(`${word}\t${annotation}`, count);
    if (count > (counts.get(`${word}\t${best.get(word)}`) ?? 0)) best.set(word, annotation);
  }
  return best;
}

function sectionsFor({ name, matches, cognates }: OtherLanguage, word: string): Section[] {
  const related = cognates
    .filter(({ source }) => source === word)
    .map(({ target, score, annotation }): RichText => [
      { marked: target },
      ` ${chance(score)}`,
      annotation && `: ${annotation}`,
    ]);
  const matched = matches
    .filter(({ source }) => source === word)
    .map(({ target, score }): RichText => [{ marked: target }, ` (score ${score.toFixed(2)})`]);
  return [
    { title: `${name}: likely cognates or loans`, lines: related },
    { title: `${name}: a guess from unrelated text, not from a translation`, lines: matched },
  ].filter(({ lines }) => lines.length > 0);
}

export const otherLanguages: Task<OtherLanguage[], (form: string) => Section[]> = {
  name: "other-languages",
  title: "Comparing with the other languages",
  helperFields: [],
  helperSees: SHOWN_FIELDS,
  resources: ["dictionary"],
  needs: () => [corpusText],
  async compute({ evidence, helpers, resources: { dictionary } }, run) {
    const { words, translations } = evidence.need(corpusText);
    const largest = helpers.toSorted((a, b) => b.sentences.length - a.sentences.length).slice(0, MOST_LANGUAGES);
    const found: OtherLanguage[] = [];
    for (const [at, { language, sentences }] of largest.entries()) {
      const part = partOf(run, at / largest.length, (at + 1) / largest.length);
      const other = toText(sentences.map((sentence) => sentence.words.map(({ form }) => form)));
      const isTranslated = translations.some((side) => side.language === language);
      const matches = isTranslated ? [] : await matchLexicon(words, other, { dictionary }, partOf(part, 0, 0.8));
      const annotations = annotationsIn(sentences);
      found.push({
        name: languageName(language) ?? "Another language",
        matches: matches.filter(({ score }) => score >= LEAST_MATCH),
        cognates: findCognates(commonWords(words), commonWords(other), partOf(part, 0.8, 1)).map((entry) => ({
          ...entry,
          annotation: annotations.get(entry.target) ?? "",
        })),
      });
    }
    return found;
  },
  open: (languages) => (form) => languages.flatMap((language) => sectionsFor(language, fold(form))),
};
