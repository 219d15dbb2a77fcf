/**
 * A set of derivations over unsplit symbols. A training tree is a forest with one derivation, and a pruned chart is one
 * with many, so training and parsing share their inside-outside.
 */

/** The symbol, and the node, that stand for a missing child. A unary rule has only a right child. */
export const NOTHING = 0;
/** In place of a rule: the head takes its right child's scores as they are. */
export const PASS = -1;

export interface Edge {
  readonly rule: number;
  readonly head: number;
  readonly left: number;
  readonly right: number;
  /** Multiplies the rule's weights. */
  readonly factor: number;
}

export interface Forest {
  /** For each node. */
  readonly symbols: readonly number[];
  /** Children first: the head of the last edge is the root. */
  readonly edges: readonly Edge[];
}

/** Drops the edges that are less likely than `least`. Each node still in use keeps its best, so a tree remains. */
export function pruned<Kind extends Forest>(forest: Kind, posteriors: Float64Array, least: number): Kind {
  const { edges, symbols } = forest;
  const best = new Int32Array(symbols.length).fill(-1);
  edges.forEach(({ head }, at) => {
    if (best[head] < 0 || posteriors[at] > posteriors[best[head]]) best[head] = at;
  });
  const isUsed = new Uint8Array(symbols.length);
  isUsed[edges.at(-1)!.head] = 1;
  const kept: Edge[] = [];
  for (let at = edges.length - 1; at >= 0; at--) {
    const { head, left, right } = edges[at];
    if (!isUsed[head] || (posteriors[at] < least && best[head] !== at)) continue;
    isUsed[left] = isUsed[right] = 1;
    kept.push(edges[at]);
  }
  return { ...forest, edges: kept.reverse() };
}

/** The edges of the derivation with the greatest sum of scores, parents first. */
export function bestDerivation({ edges, symbols }: Forest, scores: Float64Array): Edge[] {
  const totals = new Float64Array(symbols.length).fill(-Infinity, 1);
  const best = new Array<Edge>(symbols.length);
  edges.forEach((edge, at) => {
    const total = scores[at] + totals[edge.left] + totals[edge.right];
    if (total <= totals[edge.head]) return;
    totals[edge.head] = total;
    best[edge.head] = edge;
  });
  const derivation = [best[edges.at(-1)!.head]];
  for (const { left, right } of derivation)
    for (const child of [left, right]) if (child !== NOTHING) derivation.push(best[child]);
  return derivation;
}
