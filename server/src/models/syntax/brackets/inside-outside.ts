import { PASS, type Edge, type Forest } from "./forest.ts";
import type { Table } from "./table.ts";

/** What four rounds of splitting can make. */
const MOST_SUBCATEGORIES = 16;

/** Sums over the subcategories of every node of a forest. The buffers hold the last forest's scores. */
export class InsideOutside {
  /** Where each node's subcategories start in `inside` and `outside`. */
  offsets = new Int32Array(0);
  inside = new Float64Array(0);
  /** Divided by the forest's total, so that inside times outside is a posterior. */
  outside = new Float64Array(0);
  /** For each edge. */
  posteriors = new Float64Array(0);
  /** For each pair of one edge's children's subcategories: their inside score, and their outside score. */
  private readonly pairs = new Float64Array(MOST_SUBCATEGORIES ** 2);
  private readonly around = new Float64Array(MOST_SUBCATEGORIES ** 2);

  /** The outside pass does not descend from a subcategory that is less likely than `negligible`. */
  constructor(private readonly negligible = 0) {}

  /** Returns the total weight, or 0 if it is out of range. Expected uses of the rules are added to `counts`. */
  run(forest: Forest, weights: Table, counts?: Float64Array): number {
    const { edges } = forest;
    this.clear(forest, weights.sizes);
    for (const edge of edges) this.ascend(edge, weights);
    const root = this.offsets[edges[edges.length - 1].head];
    const total = this.inside[root];
    if (!Number.isFinite(total + 1 / total)) return 0;
    this.outside[root] = 1 / total;
    for (let at = edges.length - 1; at >= 0; at--) {
      const edge = edges[at];
      this.posteriors[at] = edge.rule === PASS ? this.passDown(edge) : this.descend(edge, weights, counts);
    }
    return total;
  }

  private clear({ symbols, edges }: Forest, sizes: Int32Array): void {
    if (this.offsets.length <= symbols.length) this.offsets = new Int32Array(2 * symbols.length);
    if (this.posteriors.length < edges.length) this.posteriors = new Float64Array(2 * edges.length);
    const { offsets } = this;
    for (let node = 0; node < symbols.length; node++) offsets[node + 1] = offsets[node] + sizes[symbols[node]];
    const size = offsets[symbols.length];
    if (this.inside.length < size)
      [this.inside, this.outside] = [new Float64Array(2 * size), new Float64Array(2 * size)];
    this.inside.fill(0, 0, size)[0] = 1;
    this.outside.fill(0, 0, size);
    this.posteriors.fill(0, 0, edges.length);
  }

  /** Fills `pairs` with the products of the children's inside scores, and returns how many there are. */
  private pairUp(left: number, right: number): number {
    const { offsets, inside, pairs } = this;
    const rightStart = offsets[right];
    const rightEnd = offsets[right + 1];
    let count = 0;
    for (let l = offsets[left], leftEnd = offsets[left + 1]; l < leftEnd; l++) {
      const score = inside[l];
      for (let r = rightStart; r < rightEnd; r++) pairs[count++] = score * inside[r];
    }
    return count;
  }

  private ascend({ rule, head, left, right, factor }: Edge, { starts, values }: Table): void {
    const { offsets, inside, pairs } = this;
    const headEnd = offsets[head + 1];
    if (rule === PASS) {
      for (let p = offsets[head], r = offsets[right]; p < headEnd; p++, r++) inside[p] += factor * inside[r];
      return;
    }
    const block = this.pairUp(left, right);
    for (let p = offsets[head], at = starts[rule]; p < headEnd; p++) {
      let total = 0;
      let cell = 0;
      // Most of the training time is spent here, and a sum of four terms at once does not wait on each addition.
      for (; cell + 3 < block; cell += 4, at += 4) {
        const first = values[at] * pairs[cell] + values[at + 1] * pairs[cell + 1];
        total += first + (values[at + 2] * pairs[cell + 2] + values[at + 3] * pairs[cell + 3]);
      }
      for (; cell < block; cell++, at++) total += values[at] * pairs[cell];
      inside[p] += factor * total;
    }
  }

  private passDown({ head, right, factor }: Edge): number {
    const { offsets, inside, outside } = this;
    let posterior = 0;
    for (let p = offsets[head], r = offsets[right]; p < offsets[head + 1]; p++, r++) {
      outside[r] += factor * outside[p];
      posterior += factor * outside[p] * inside[r];
    }
    return posterior;
  }

  private descend({ rule, head, left, right, factor }: Edge, { starts, values }: Table, counts?: Float64Array): number {
    const { offsets, inside, outside, pairs, around } = this;
    const block = this.pairUp(left, right);
    for (let cell = 0; cell < block; cell++) around[cell] = 0;
    for (let p = offsets[head], first = starts[rule]; p < offsets[head + 1]; p++, first += block) {
      if (outside[p] * inside[p] < this.negligible) continue;
      const above = factor * outside[p];
      for (let cell = 0, at = first; cell < block; cell++, at++) {
        const weight = above * values[at];
        around[cell] += weight;
        if (counts !== undefined) counts[at] += weight * pairs[cell];
      }
    }
    const rightStart = offsets[right];
    const rightEnd = offsets[right + 1];
    let posterior = 0;
    for (let l = offsets[left], cell = 0; cell < block; l++) {
      const score = inside[l];
      let row = 0;
      for (let r = rightStart; r < rightEnd; r++, cell++) {
        row += around[cell] * inside[r];
        outside[r] += around[cell] * score;
      }
      outside[l] += row;
      posterior += row * score;
    }
    return posterior;
  }
}
