import { GAP, PatternTrie, type Occurrence, type Pattern } from "./trie.ts";

/** A pattern to look for, and the most words that a gap in it may hold. */
export interface Sought {
  readonly pattern: Pattern;
  readonly widestGap: number;
}

/** Keeps repetitive text quick. The nearest matches are tried first. */
const MOST_MATCHES_FROM_A_WORD = 64;
const TYPICAL_SHARE = 0.9;

/** A limit that admits nearly all of these gap lengths. */
export function typicalWidest(lengths: readonly number[]): number {
  return lengths.toSorted((a, b) => a - b)[Math.ceil(TYPICAL_SHARE * lengths.length) - 1] ?? 0;
}

/** Finds known patterns in any sentence. */
export class Matcher<Item extends Sought> {
  private readonly trie: PatternTrie;
  private readonly items = new Map<number, Item>();
  /** For the start of a pattern, the widest gap that may follow. */
  private readonly reach = new Map<number, number>();

  constructor(items: readonly Item[], typeCount: number) {
    this.trie = new PatternTrie(typeCount);
    for (const item of items) {
      const { pattern, widestGap } = item;
      this.items.set(this.trie.add(pattern), item);
      for (let length = 1; length < pattern.length; length++) {
        if (pattern[length - 1] === GAP) continue;
        const start = this.trie.add(pattern.slice(0, length));
        this.reach.set(start, Math.max(this.reach.get(start) ?? 0, pattern[length] === GAP ? widestGap : 0));
      }
    }
  }

  /** All matches, overlapping ones too. An unknown word is a negative token. */
  find(tokens: ArrayLike<number>): { readonly item: Item; readonly words: Occurrence }[] {
    const matches: { item: Item; words: Occurrence }[] = [];
    let allowance = 0;
    const grow = (id: number, words: Occurrence, widest: number): void => {
      if (id < 0 || allowance-- <= 0) return;
      const item = this.items.get(id);
      if (item && widest <= item.widestGap) matches.push({ item, words });
      const next = words[words.length - 1] + 1;
      const end = Math.min(next + (this.reach.get(id) ?? -1) + 1, tokens.length);
      for (let at = next; at < end; at++) {
        const longer = tokens[at] < 0 ? -1 : this.trie.find(id, tokens[at], at > next);
        if (longer >= 0) grow(longer, [...words, at], Math.max(widest, at - next));
      }
    };
    for (let at = 0; at < tokens.length; at++) {
      allowance = MOST_MATCHES_FROM_A_WORD;
      grow(tokens[at], [at], 0);
    }
    return matches;
  }
}

/** Goes through these in order, and keeps each one that shares no word with one kept before. */
export function disjoint<Found extends { readonly words: Occurrence }>(bestFirst: readonly Found[]): Found[] {
  const taken = new Set<number>();
  return bestFirst.filter(({ words }) => {
    if (words.some((word) => taken.has(word))) return false;
    for (const word of words) taken.add(word);
    return true;
  });
}
