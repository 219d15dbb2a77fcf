/** The neighbours of words, as the distributional models count them. */
import { sentenceCount, typeCounts, type Text } from "../../../corpus/text.ts";
import { countPairs, type SparseMatrix } from "../../math/sparse.ts";

/** The type this many places from each token; past the sentence's edge it is `text.types.length`. */
export function neighbours(text: Text, offset: number): Int32Array {
  const { tokens, starts } = text;
  const found = new Int32Array(tokens.length).fill(text.types.length);
  for (let s = 0; s < sentenceCount(text); s++) {
    const end = starts[s + 1] - Math.max(offset, 0);
    for (let at = starts[s] - Math.min(offset, 0); at < end; at++) found[at] = tokens[at + offset];
  }
  return found;
}

export function typesByFrequency(text: Text): Int32Array {
  const counts = typeCounts(text);
  return Int32Array.from(counts.keys()).sort((a, b) => counts[b] - counts[a] || a - b);
}

export interface Window {
  readonly offsets: readonly number[];
  /** Whether a word counts as a different context at each offset. */
  readonly isOrdered: boolean;
  /** Only so many of the most frequent words are contexts. */
  readonly contextWords: number;
}

/** How often each type has each context. The edge of the sentence is a context too. */
export function contextCounts(text: Text, { offsets, isOrdered, contextWords }: Window): SparseMatrix {
  const frequent = [text.types.length, ...typesByFrequency(text).subarray(0, contextWords)];
  const rankOf = new Int32Array(text.types.length + 1).fill(-1);
  frequent.forEach((type, rank) => (rankOf[type] = rank));
  const size = text.tokens.length;
  const [rows, columns] = [new Int32Array(size * offsets.length), new Int32Array(size * offsets.length)];
  offsets.forEach((offset, place) => {
    const first = isOrdered ? place * frequent.length : 0;
    rows.set(text.tokens, place * size);
    columns.set(
      neighbours(text, offset).map((type) => (rankOf[type] < 0 ? -1 : first + rankOf[type])),
      place * size,
    );
  });
  return countPairs(rows, columns, text.types.length, frequent.length * (isOrdered ? offsets.length : 1));
}
