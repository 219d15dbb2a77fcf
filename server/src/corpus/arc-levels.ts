/** An arc as it is drawn. A root's head is -1. */
export interface DrawnArc {
  readonly word: number;
  readonly head: number;
  /** From 1: one above the highest shorter arc that it overlaps. A root's is above all. */
  readonly level: number;
}

/** `heads` holds positions; anything else, such as NaN, gives no arc. */
export function drawnArcs(heads: readonly number[]): DrawnArc[] {
  const arcs = heads
    .map((head, word) => ({ word, head }))
    .filter(({ word, head }) => Number.isInteger(head) && head >= -1 && head < heads.length && head !== word);
  const length = ({ word, head }: Omit<DrawnArc, "level">): number => (head < 0 ? heads.length : Math.abs(head - word));
  const levelAfter = new Int32Array(heads.length);
  return arcs
    .sort((a, b) => length(a) - length(b))
    .map(({ word, head }) => {
      const gaps = head < 0 ? levelAfter : levelAfter.subarray(Math.min(word, head), Math.max(word, head));
      const level = 1 + gaps.reduce((top, below) => Math.max(top, below), 0);
      if (head >= 0) gaps.fill(level);
      return { word, head, level };
    });
}
