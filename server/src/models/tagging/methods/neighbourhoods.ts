/** The lattices of Smith and Eisner (2005): a sentence with all that one small change makes of it. */
import { NO_WORD, type WordLattice } from "../../sequence/word-lattice.ts";

export type Change = "delete-word" | "transpose" | "delete-stretch";

/** After each word there are three nodes: before the change, in the middle of it, and after it. */
const [INTACT, CHANGING, CHANGED] = [0, 1, 2];
export const NODES_PER_WORD = 3;

/** Deletions and transpositions give each sentence once. Stretches give it once for each way of making it. */
export function latticeOf(sentence: Int32Array, changes: readonly Change[]): WordLattice {
  const arcs: [from: number[], to: number[], words: number[]] = [[], [], []];
  const isReached = new Uint8Array((sentence.length + 1) * NODES_PER_WORD).fill(1, 0, 1);
  const add = (from: number, to: number, word: number): void => {
    if (!isReached[from]) return;
    isReached[to] = 1;
    arcs[0].push(from);
    arcs[1].push(to);
    arcs[2].push(word);
  };
  const deletes = changes.includes("delete-word");
  const transposes = changes.includes("transpose");
  const deletesStretch = changes.includes("delete-stretch");
  sentence.forEach((word, at) => {
    const [before, after] = [at * NODES_PER_WORD, (at + 1) * NODES_PER_WORD];
    const isLast = at === sentence.length - 1;
    add(before + INTACT, after + INTACT, word);
    if (transposes && !isLast && sentence[at + 1] !== word) add(before + INTACT, after + CHANGING, sentence[at + 1]);
    if (deletesStretch) {
      add(before + INTACT, after + CHANGING, NO_WORD);
      add(before + CHANGING, after + CHANGING, NO_WORD);
      add(after + CHANGING, after + CHANGED, NO_WORD);
    }
    if (transposes) add(before + CHANGING, after + CHANGED, sentence[at - 1]);
    if (deletes && (isLast || sentence[at + 1] !== word)) add(before + INTACT, after + CHANGED, NO_WORD);
    add(before + CHANGED, after + CHANGED, word);
    if (isLast) add(after + INTACT, after + CHANGED, NO_WORD);
  });
  const [from, to, words] = arcs.map((list) => new Int32Array(list));
  return { from, to, words };
}
