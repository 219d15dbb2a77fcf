/** Hovers, reasons and tables for phrases. */
import { percent } from "../../corpus/percent.ts";
import { filledExpressions } from "../../corpus/expressions.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { isPunctuated, wordsOf, type Occurrence } from "../../models/phrases/trie.ts";
import { tally } from "../../models/math/tally.ts";
import type { Section, Table } from "../layer.ts";
import type { Grounds } from "./candidates.ts";
import type { Counted, KnownPhrase } from "./discovery.ts";
import type { Finder } from "./finder.ts";
import type { Entry } from "./lexicon.ts";
import { formsAt } from "./reading.ts";
import type { PhraseTranslations } from "./translations.ts";
import { keyOf } from "./units.ts";

function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}

function listFillers(fillers: Counted): string {
  return fillers.map(([text, count]) => `${text} (${count})`).join(", ");
}

function listTranslations({ spelling }: KnownPhrase, translations: PhraseTranslations | undefined): string {
  return (translations?.get(spelling) ?? []).map(([text, share]) => `${text} (${percent(share)})`).join(", ");
}

export function reasonsFor({ entry, phrase, frame }: Grounds): string[] {
  const refused = entry?.refusals ? `, and not an expression ${times(entry.refusals)}` : "";
  return [
    ...(entry ? [`Accepted ${times(entry.uses.length)}${refused}`] : []),
    ...(phrase ? [`Found ${times(phrase.count)} in the corpus`] : []),
    ...(frame && !entry ? ["Accepted expressions have these parts of speech"] : []),
  ];
}

function phraseLines(phrase: KnownPhrase, translations: PhraseTranslations | undefined): string[] {
  const translated = listTranslations(phrase, translations);
  const gapName = (nth: number): string => (phrase.fillers.length > 1 ? `gap ${nth + 1}` : "the gap");
  return [
    ...(translated ? [`Translated as: ${translated}`] : []),
    ...phrase.fillers.map((fillers, nth) => `In ${gapName(nth)}: ${listFillers(fillers)}`),
  ];
}

export function describe(
  finder: Finder,
  translations: PhraseTranslations | undefined,
  sentence: Sentence,
  word: number,
): Section[] {
  const phraseAt = (words: Occurrence): KnownPhrase | undefined =>
    finder.discovered?.find(sentence).find((match) => match.words.join() === words.join())?.item;
  const holdsWord = ({ words }: { words: Occurrence }): boolean => words.includes(word);
  const filled = filledExpressions(sentence)
    .filter(holdsWord)
    .map((each) => ({
      ...each,
      entry: finder.lexicon.entries.get(finder.keyAt(sentence, each.words)),
      phrase: phraseAt(each.words),
    }));
  return [...filled, ...finder.unfilled(sentence).filter(holdsWord)].map((each) => {
    const { words, category, phrase } = each;
    return {
      title: `Phrase: ${phrase?.spelling ?? formsAt(sentence, words)}${category ? ` (${category})` : ""}`,
      lines: [...reasonsFor(each), ...(phrase ? phraseLines(phrase, translations) : [])],
    };
  });
}

function entryRow({ uses, refusals }: Entry): (string | number)[] {
  const categories = tally(uses.flatMap(({ category }) => category ?? [])).map(([category]) => category);
  return [tally(uses.map(({ spelling }) => spelling))[0][0], categories.join(", "), uses.length, refusals];
}

export function tables(finder: Finder, translations: PhraseTranslations | undefined): Table[] {
  const { phrases = [], types = [] } = finder.discovered ?? {};
  const isWanted = ({ pattern }: KnownPhrase): boolean =>
    !finder.isRejectedEverywhere(keyOf(types, wordsOf(pattern))) && !isPunctuated(pattern, types);
  const accepted = [...finder.lexicon.entries.values()].filter(({ uses }) => uses.length > 0);
  return [
    {
      title: "Phrases",
      columns: ["Pattern", "Count", "In the gaps", "Translated as"],
      rows: phrases
        .filter(isWanted)
        .map((phrase) => [
          phrase.spelling,
          phrase.count,
          phrase.fillers.map(listFillers).join(" / "),
          listTranslations(phrase, translations),
        ]),
    },
    {
      title: "Accepted expressions",
      columns: ["Expression", "Categories", "Accepted", "Not an expression"],
      rows: accepted.sort((a, b) => b.uses.length - a.uses.length).map(entryRow),
    },
  ];
}
