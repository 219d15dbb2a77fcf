/** The roots worth comparing with each word: those that share the most letters and pairs of letters with it. */
import { listUnder } from "../tallies.ts";

const MOST_CANDIDATES = 30;
/** A piece that more roots share is used only by words that have few other pieces. */
const COMMON_PIECE = 2000;

/** A word's start counts twice, since inflection seldom changes it. */
function piecesOf(word: string): string[] {
  const padded = `\0${word}\0`;
  const pairs = Array.from({ length: word.length + 1 }, (_, at) => padded.slice(at, at + 2));
  return [...new Set([...pairs, ...word.split(""), `\0\0${word[0]}`, `\0\0${word.slice(0, 3)}`])];
}

export function candidateFinder(roots: readonly string[]): (word: string) => number[] {
  const holders = new Map<string, number[]>();
  const sizes = roots.map((root, at) => {
    const pieces = piecesOf(root);
    for (const piece of pieces) listUnder(holders, piece, at);
    return pieces.length;
  });
  const shared = new Int32Array(roots.length);
  return (word) => {
    const lists = piecesOf(word).map((piece) => holders.get(piece) ?? []);
    const met: number[] = [];
    for (const list of lists.sort((a, b) => a.length - b.length)) {
      if (list.length > COMMON_PIECE && met.length > MOST_CANDIDATES) break;
      for (const root of list) if (shared[root]++ === 0) met.push(root);
    }
    const dice = (root: number): number => shared[root] / (sizes[root] + lists.length);
    const best: number[] = [];
    for (const root of met) {
      const score = dice(root);
      if (best.length === MOST_CANDIDATES && score <= dice(best[MOST_CANDIDATES - 1])) continue;
      let rank = Math.min(best.length, MOST_CANDIDATES - 1);
      for (; rank > 0 && dice(best[rank - 1]) < score; rank--) best[rank] = best[rank - 1];
      best[rank] = root;
    }
    for (const root of met) shared[root] = 0;
    return best;
  };
}
