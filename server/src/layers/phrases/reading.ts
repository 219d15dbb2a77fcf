/** A sentence as the expression finder sees it. */
import type { Expression } from "../../corpus/expressions.ts";
import { filledValue, type Sentence } from "../../corpus/sentence.ts";
import { spell, withGaps, type Occurrence } from "../../models/phrases/trie.ts";
import type { Use } from "./lexicon.ts";
import { unitOf, type UsualLemmas } from "./units.ts";

export interface Reading {
  readonly sentence: Sentence;
  readonly units: readonly string[];
  /** Empty for a word that has none. */
  readonly tags: readonly string[];
}

export function read(sentence: Sentence, lemmas: UsualLemmas): Reading {
  return {
    sentence,
    units: sentence.words.map((word) => unitOf(word, lemmas)),
    tags: sentence.words.map((word) => filledValue(word, "upos") ?? filledValue(word, "xpos") ?? ""),
  };
}

/** These words of a sentence, with `__` for each gap. */
function spellAt(spellings: readonly string[], words: Occurrence): string {
  return spell(withGaps(words), spellings);
}

export function useOf({ units, tags }: Reading, { words, category }: Omit<Expression, "id">): Use {
  const ownTags = words.map((word) => tags[word]);
  return { spelling: spellAt(units, words), tags: ownTags.sort().join(" "), category };
}

export function formsAt(sentence: Sentence, words: Occurrence): string {
  return spellAt(
    sentence.words.map(({ form }) => form),
    words,
  );
}
