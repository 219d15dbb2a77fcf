/** Between sentences and the parser, which sees neither wrappers, traces nor function tags. */
import { filledValue, withEntry, type Sentence } from "../../corpus/sentence.ts";
import {
  bracketsOf,
  categoryOf,
  DRAFT,
  isWrapper,
  narrowed,
  NO_BRACKETS,
  NO_TAG,
  partsOf,
  TAG,
  TRACE_TAG,
  TREE,
  type Bracket,
} from "../../models/syntax/brackets/notation.ts";
import type { Parse, Parser, Request } from "../../models/syntax/brackets/parser.ts";
import type { Tree } from "../../models/syntax/brackets/rules.ts";

const WORDS_QUOTED = 6;

/** A bracket's words, shortened if they are many. */
export function spelled({ words }: Sentence, { start, end }: Bracket): string {
  const forms = words.slice(start, end).map(({ form }) => form);
  return (forms.length > WORDS_QUOTED ? [...forms.slice(0, WORDS_QUOTED - 2), "…", forms.at(-1)] : forms).join(" ");
}

export function isFinished({ words }: Sentence): boolean {
  return words.every(({ values }) => values[TREE] !== undefined);
}

/** The brackets that the file has, finished or not. */
export function bracketsIn({ words }: Sentence): Bracket[] {
  const isWhole = words.every((word) => filledValue(word, TREE) !== undefined);
  return bracketsOf(words.map((word) => filledValue(word, isWhole ? TREE : DRAFT) ?? NO_BRACKETS));
}

/** Sets one field of every word. */
export function withParts(sentence: Sentence, field: string, brackets: readonly Bracket[] | undefined): Sentence {
  const parts = brackets && partsOf(brackets, sentence.words.length);
  const words = sentence.words.map((word, at) => ({
    ...word,
    values: withEntry(word.values, field, parts?.[at]),
    automatic: word.automatic && withEntry(word.automatic, field, undefined),
  }));
  return { ...sentence, words };
}

function spokenWords({ words }: Sentence): number[] {
  return [...words.keys()].filter((at) => words[at].values[TAG] !== TRACE_TAG);
}

function requestFor(sentence: Sentence): Request {
  const spoken = spokenWords(sentence);
  const phrases = bracketsIn(sentence)
    .filter(({ label }) => !isWrapper(label))
    .map((bracket) => ({ ...bracket, label: categoryOf(bracket.label) }));
  return {
    words: spoken.map((at) => sentence.words[at].form),
    tags: spoken.map((at) => sentence.words[at].values[TAG]),
    brackets: spoken.length < sentence.words.length ? narrowed(phrases, spoken) : phrases,
  };
}

export function trainingTrees(sentences: readonly Sentence[]): Tree[] {
  return sentences
    .filter(isFinished)
    .map(requestFor)
    .filter(({ words }) => words.length > 0)
    .map((tree) => ({ ...tree, tags: tree.tags.map((tag) => tag ?? NO_TAG) }));
}

export function parseSentence(parser: Parser, sentence: Sentence): Parse {
  const spoken = spokenWords(sentence);
  const tags = sentence.words.map(() => TRACE_TAG);
  if (spoken.length === 0) return { tags, brackets: [] };
  const parse = parser.parse(requestFor(sentence));
  spoken.forEach((word, at) => (tags[word] = parse.tags[at]));
  const brackets = parse.brackets.map((bracket) => ({
    ...bracket,
    start: spoken[bracket.start],
    end: spoken[bracket.end - 1] + 1,
  }));
  return { tags, brackets };
}
