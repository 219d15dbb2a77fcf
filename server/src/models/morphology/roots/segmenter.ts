/** Root alignment with no list of roots, as a way of splitting words. */
import { fold, graphemes } from "../../../corpus/spelling.ts";
import type { Text } from "../../../corpus/text.ts";
import type { Run } from "../../run.ts";
import { aroundStem, ruleSegmenter, spansBetween } from "../lattice-segmenter.ts";
import type { Segmenter, WordList } from "../segmenter.ts";
import { letterKeys } from "../substrings.ts";
import { alignRoots } from "./align.ts";
import { sharedStretch } from "./changes.ts";

/** The root of each word that is not one itself. */
export type Roots = ReadonlyMap<string, string>;

export interface RootsView extends Segmenter {
  /** Undefined for a root, and for a word that was not aligned. */
  rootOf(form: string): string | undefined;
}

const SHORTEST_ROOT = 3;
const LEAST_PROBABILITY = 0.5;

/** The roots are the words that `lexicon` leaves whole, and the shortest word of every stem that is not a word. */
export function learnRoots({ words }: WordList, lexicon: Segmenter, text: Text, run: Run): Roots {
  const shortest = new Map<string, string>();
  for (const word of words) {
    const stems = lexicon.splits(word)[0].morphs.filter(({ category }) => category === "stem");
    const stem = stems.map((morph) => morph.text).join("");
    if (word.length < (shortest.get(stem)?.length ?? Infinity)) shortest.set(stem, word);
  }
  const isRoot = new Set(shortest.values());
  const roots = [...isRoot].filter((root) => root.length >= SHORTEST_ROOT);
  const inflected = words.filter((word) => !isRoot.has(word));
  return new Map(
    alignRoots(inflected, roots, text, run).flatMap((choice, word) =>
      choice && choice.probability >= LEAST_PROBABILITY ? [[inflected[word], roots[choice.root]]] : [],
    ),
  );
}

/** A word's stem is what it shares with its root. */
export function rootSegmenter(roots: Roots): RootsView {
  const rootOf = (form: string): string | undefined => roots.get(fold(form));
  const segmenter = ruleSegmenter((letters, form) => {
    const { inWord, length } = sharedStretch(letterKeys(graphemes(rootOf(form) ?? form)), letters);
    const cuts = length === 0 ? [] : [inWord, inWord + length].filter((at) => at > 0 && at < letters.length);
    return aroundStem(spansBetween(cuts, letters.length), inWord > 0 ? 1 : 0);
  });
  return { ...segmenter, rootOf };
}
