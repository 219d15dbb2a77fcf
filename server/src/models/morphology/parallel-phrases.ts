/** Short parallel phrases, cut from aligned sentences. */
import { sentenceCount, type Text } from "../../corpus/text.ts";
import { LIKELY, type SparseRows } from "../translation/links.ts";
import { addTo, highest } from "./tallies.ts";

/** The words of each side. */
export type ParallelPhrase = readonly [source: readonly string[], target: readonly string[]];

const LONGEST_PHRASE = 4;
const MOST_PHRASES = 20_000;
/** An unlinked word beside a linked one often translates an affix. */
const MOST_UNLINKED = 1;

/** The commonest distinct phrases. Each is a source word, what it is linked to, and unlinked words just before that. */
export function parallelPhrases(
  source: Text,
  target: Text,
  { starts, targets, probabilities }: SparseRows,
): ParallelPhrase[] {
  const isLinked = new Uint8Array(target.tokens.length);
  targets.forEach((token, link) => (isLinked[token] |= Number(probabilities[link] >= LIKELY)));
  const hasLetter = (word: string): boolean => /\p{L}/u.test(word);
  const counts = new Map<string, number>();
  for (let sentence = 0; sentence < sentenceCount(source); sentence++) {
    for (let token = source.starts[sentence]; token < source.starts[sentence + 1]; token++) {
      const word = source.types[source.tokens[token]];
      const linked = targets
        .subarray(starts[token], starts[token + 1])
        .filter((_, at) => probabilities[starts[token] + at] >= LIKELY);
      if (linked.length === 0 || !hasLetter(word)) continue;
      let first = linked[0];
      while (first > Math.max(target.starts[sentence], linked[0] - MOST_UNLINKED) && !isLinked[first - 1]) first--;
      const span = target.tokens.subarray(first, linked[linked.length - 1] + 1);
      const words = Array.from(span, (type) => target.types[type]).filter(hasLetter);
      if (words.length > 0 && words.length <= LONGEST_PHRASE) addTo(counts, [word, ...words].join("\t"));
    }
  }
  return highest(counts, MOST_PHRASES)
    .map((phrase) => phrase.split("\t"))
    .map(([word, ...words]) => [[word], words]);
}
