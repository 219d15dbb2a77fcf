/**
 * Successor and predecessor variety (Harris 1955) and entropy (Hafer and Weiss 1974): the next letter is hard to
 * predict at the end of a morph. Both are counted over word types.
 */
import { mix } from "../../corpus/hash.ts";
import { KeyIndex } from "../math/key-index.ts";
import { aroundLongest, ruleSegmenter, spansBetween } from "./lattice-segmenter.ts";
import type { Segmenter, WordList } from "./segmenter.ts";
import { lettersOf, substringKey } from "./substrings.ts";
import { addTo, highest } from "./tallies.ts";
import { findVowels } from "./vowels.ts";

/** For every beginning of a word or, read backwards, every ending. */
interface Tree {
  readonly keys: Int32Array;
  /** How many words begin so. */
  readonly words: Int32Array;
  /** How many different letters follow; the end of the word is one of them. */
  readonly variety: Int32Array;
  readonly entropy: Float32Array;
  /** Its count as a word by itself. */
  readonly count: Float32Array;
  /** A bit for each of the commonest endings that completes it to a word. */
  readonly completions: Int32Array;
}

export interface Branching {
  readonly successors: Tree;
  readonly predecessors: Tree;
  readonly vowels: ReadonlySet<number>;
}

export type Branch = { readonly [Measure in Exclude<keyof Tree, "keys">]: number };

export interface BranchingView extends Segmenter {
  readonly vowels: ReadonlySet<number>;
  /** Entry `i` is for the letters before position `i`. */
  successors(letters: readonly number[]): Branch[];
  /** Entry `i` is for the letters from position `i` on. */
  predecessors(letters: readonly number[]): Branch[];
  /** The count of the word with this `substringKey`. */
  countOf(key: number): number;
}

const COMMON_ENDINGS = 31;
const LONGEST_COMMON_ENDING = 3;
const UNSEEN: Branch = { words: 0, variety: 0, entropy: 0, count: 0, completions: 0 };

export function learnBranching({ words, counts }: WordList): Branching {
  const letters = lettersOf(words);
  const reversed = letters.map((word) => word.toReversed());
  return {
    successors: growTree(letters, counts),
    predecessors: growTree(reversed, counts),
    vowels: findVowels(letters),
  };
}

function growTree(list: readonly (readonly number[])[], counts: ArrayLike<number>): Tree {
  const index = new KeyIndex([0]);
  const parents = [0];
  const paths = list.map((letters) => {
    const path = [0];
    let key = 0;
    for (const letter of letters) {
      const node = index.add((key = mix(key, letter)));
      parents[node] ??= path[path.length - 1];
      path.push(node);
    }
    return path;
  });
  const [words, variety, completions] = [0, 1, 2].map(() => new Int32Array(index.size));
  const [entropy, count] = [0, 1].map(() => new Float32Array(index.size));
  const branch = (node: number, wordsOnBranch: number): void => {
    variety[node]++;
    entropy[node] -= (wordsOnBranch / words[node]) * Math.log2(wordsOnBranch / words[node]);
  };
  for (const path of paths) for (const node of path) words[node]++;
  for (let node = 1; node < index.size; node++) branch(parents[node], words[node]);
  const endings = commonEndings(list);
  paths.forEach((path, word) => {
    const { length } = list[word];
    if (length === 0) return;
    count[path[length]] += counts[word];
    branch(path[length], 1);
    for (let start = Math.max(1, length - LONGEST_COMMON_ENDING); start < length; start++) {
      const rank = endings.idOf(substringKey(list[word], start));
      if (rank >= 0) completions[path[start]] |= 1 << rank;
    }
  });
  return { keys: index.keys(), words, variety, entropy, count, completions };
}

function commonEndings(list: readonly (readonly number[])[]): KeyIndex {
  const counts = new Map<number, number>();
  for (const letters of list) {
    for (let start = Math.max(1, letters.length - LONGEST_COMMON_ENDING); start < letters.length; start++) {
      addTo(counts, substringKey(letters, start));
    }
  }
  return new KeyIndex(highest(counts, COMMON_ENDINGS));
}

function walk(tree: Tree, index: KeyIndex, letters: readonly number[]): Branch[] {
  const branches: Branch[] = [];
  for (let at = 0, key = 0; at <= letters.length; key = mix(key, letters[at++] ?? 0)) {
    const node = index.idOf(key);
    branches.push(
      node < 0
        ? UNSEEN
        : {
            words: tree.words[node],
            variety: tree.variety[node],
            entropy: tree.entropy[node],
            count: tree.count[node],
            completions: tree.completions[node],
          },
    );
  }
  return branches;
}

/** Whether variety or entropy rises on coming from the neighbouring position. */
function rises(here: Branch, before: Branch): boolean {
  return here.variety > 1 && (here.variety > before.variety || here.entropy > before.entropy);
}

/** Cuts wherever the measures, which usually fall along a word, rise: in either direction. */
export function harrisSegmenter(branching: Branching): BranchingView {
  const [forward, backward] = [branching.successors, branching.predecessors].map(({ keys }) => new KeyIndex(keys));
  const successors = (letters: readonly number[]): Branch[] => walk(branching.successors, forward, letters);
  const predecessors = (letters: readonly number[]): Branch[] =>
    walk(branching.predecessors, backward, letters.toReversed()).reverse();
  const segmenter = ruleSegmenter((letters) => {
    const [after, before] = [successors(letters), predecessors(letters)];
    const cuts = [...letters.keys()].filter(
      (at) => at > 0 && (rises(after[at], after[at - 1]) || rises(before[at], before[at + 1])),
    );
    return aroundLongest(spansBetween(cuts, letters.length));
  });
  const countOf = (key: number): number => branching.successors.count[forward.idOf(key)] ?? 0;
  return { ...segmenter, successors, predecessors, countOf, vowels: branching.vowels };
}
