/** The evidence that the gappy-phrase model gives: the corpus's phrases, and where they are in any sentence. */
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { Vocabulary, type Text } from "../../corpus/text.ts";
import { discoverPhrases, MOST_WORDS, type Phrase } from "../../models/phrases/discover.ts";
import { disjoint, Matcher, typicalWidest, type Sought } from "../../models/phrases/matcher.ts";
import { gapsOf, isPunctuated, spell, type Occurrence } from "../../models/phrases/trie.ts";
import { tally } from "../../models/math/tally.ts";
import { corpusText } from "../corpus-text.ts";
import type { Evidence, Setup, Task } from "../task.ts";
import { unitOf, unitText, usualLemmas, type UsualLemmas } from "./units.ts";

export type Counted = readonly (readonly [text: string, count: number])[];

export interface KnownPhrase extends Sought {
  readonly spelling: string;
  readonly count: number;
  readonly cohesion: number;
  /** For each gap, what most often fills it. */
  readonly fillers: readonly Counted[];
  /** Some of its occurrences, among the tokens of `corpusText`. Only a phrase that is highlighted has any. */
  readonly examples: readonly Occurrence[];
}

interface Data {
  readonly types: readonly string[];
  /** Absent for patterns over forms. */
  readonly lemmas?: UsualLemmas;
  /** The most useful first. */
  readonly phrases: readonly KnownPhrase[];
}

export interface Discovered extends Data {
  /** The phrases worth highlighting in a sentence. No two share a word. */
  find(sentence: Sentence): { readonly item: KnownPhrase; readonly words: Occurrence }[];
}

const MOST_PHRASES = 2000;
const MOST_FILLERS = 5;
const MOST_EXAMPLES = 60;

/** A phrase is highlighted if it meets all the limits of one row. An article and its noun should meet none. */
const WORTH_HIGHLIGHTING = [
  { count: 3, cohesion: 5.5, loyalty: 0, gaps: 0 },
  { count: 8, cohesion: 2.5, loyalty: 0.7, gaps: 0 },
  { count: 6, cohesion: 1.8, loyalty: 0.3, gaps: 1 },
];
/** The page stays calm if the highlighted phrases cover no more than this share of the words. */
const HIGHLIGHTED_SHARE = 0.08;

function isWorthHighlighting({ pattern, occurrences, cohesion, loyalty }: Phrase, { types }: Text): boolean {
  const [count, gaps] = [occurrences.length, gapsOf(occurrences[0]).length];
  return (
    !isPunctuated(pattern, types) &&
    WORTH_HIGHLIGHTING.some(
      (least) => count >= least.count && cohesion >= least.cohesion && loyalty >= least.loyalty && gaps >= least.gaps,
    )
  );
}

function fillersOf({ occurrences }: Phrase, { tokens, types }: Text): Counted[] {
  const fillers = occurrences.map((words) =>
    gapsOf(words).map(({ start, end }) => Array.from(tokens.subarray(start, end), (type) => types[type]).join(" ")),
  );
  return fillers[0].map((_, gap) => tally(fillers.map((each) => each[gap])).slice(0, MOST_FILLERS));
}

function summaries(phrases: readonly Phrase[], units: Text, forms: Text): KnownPhrase[] {
  const highlighted = new Set<number>();
  const coloured = Math.min(units.tokens.length, MOST_WORDS);
  return phrases.slice(0, MOST_PHRASES).map((phrase) => {
    const { pattern, occurrences, count, cohesion } = phrase;
    const isShown = highlighted.size < HIGHLIGHTED_SHARE * coloured && isWorthHighlighting(phrase, units);
    if (isShown) for (const at of occurrences.flat()) highlighted.add(at);
    const step = Math.ceil(occurrences.length / MOST_EXAMPLES);
    return {
      pattern,
      spelling: spell(pattern, units.types),
      count,
      cohesion,
      widestGap: typicalWidest(occurrences.flatMap(gapsOf).map(({ start, end }) => end - start)),
      fillers: fillersOf(phrase, forms),
      examples: isShown ? occurrences.filter((_, nth) => nth % step === 0) : [],
    };
  });
}

function open(data: Data): Discovered {
  const { lemmas, phrases } = data;
  const types = new Vocabulary(data.types);
  const matcher = new Matcher(
    phrases.filter(({ examples }) => examples.length > 0),
    types.size,
  );
  const span = (words: Occurrence): number => words[words.length - 1] - words[0];
  return {
    ...data,
    find(sentence) {
      const tokens = sentence.words.map((word) => types.idOf(lemmas ? unitOf(word, lemmas) : fold(word.form)));
      const matches = matcher.find(tokens);
      return disjoint(matches.sort((a, b) => b.words.length - a.words.length || span(a.words) - span(b.words)));
    },
  };
}

const formPhrases: Task<Data, Discovered> = {
  name: "form-phrases",
  title: "Finding phrases",
  goesFirst: true,
  needs: () => [corpusText],
  compute({ evidence, sentences }, run) {
    const text = evidence.need(corpusText);
    const lemmas = sentences.length > 0 ? usualLemmas(sentences) : undefined;
    const units = lemmas ? unitText(text, sentences, lemmas) : text.words;
    return { types: units.types, lemmas, phrases: summaries(discoverPhrases(units, run), units, text.words) };
  },
  open,
};

const lemmaPhrases: Task<Data, Discovered> = { ...formPhrases, name: "lemma-phrases", learnsFrom: ["lemma"] };

/** While lemmas are being annotated, patterns are over forms, so that a decision does not start discovery again. */
export function discoveryFor({ annotating }: Setup): Task<Data, Discovered> {
  return annotating.includes("lemma") ? formPhrases : lemmaPhrases;
}

export function discoveredIn(evidence: Evidence): Discovered | undefined {
  return evidence.use(lemmaPhrases) ?? evidence.use(formPhrases);
}
