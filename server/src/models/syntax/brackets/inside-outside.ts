import { PASS, type Edge, type Forest } from "./forest.ts";
import type { Table } from "./table.ts";

/** The outside pass does not descend from a subcategory that is less likely than this. */
const NEGLIGIBLE = 1e-5;

/** Sums over the subcategories of every node of a forest. The buffers hold the last forest's scores. */
export class InsideOutside {
  /** Where each node's subcategories start in `inside` and `outside`. */
  offsets = new Int32Array(0);
  inside = new Float64Array(0);
  /** Divided by the forest's total, so that inside times outside is a posterior. */
  outside = new Float64Array(0);
  /** For each edge. */
  posteriors = new Float64Array(0);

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

  private ascend({ rule, head, left, right, factor }: Edge, { starts, values }: Table): void {
    const { offsets, inside } = this;
    const headEnd = offsets[head + 1];
    const rightStart = offsets[right];
    if (rule === PASS) {
      for (let p = offsets[head], r = rightStart; p < headEnd; p++, r++) inside[p] += factor * inside[r];
      return;
    }
    const leftStart = offsets[left];
    const leftEnd = offsets[left + 1];
    const rightEnd = offsets[right + 1];
    for (let p = offsets[head], at = starts[rule]; p < headEnd; p++) {
      let total = 0;
      for (let l = leftStart; l < leftEnd; l++) {
        let row = 0;
        for (let r = rightStart; r < rightEnd; r++) row += values[at++] * inside[r];
        total += row * inside[l];
      }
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
    const { offsets, inside, outside } = this;
    const leftStart = offsets[left];
    const leftEnd = offsets[left + 1];
    const rightStart = offsets[right];
    const rightEnd = offsets[right + 1];
    const block = (leftEnd - leftStart) * (rightEnd - rightStart);
    let posterior = 0;
    for (let p = offsets[head], first = starts[rule]; p < offsets[head + 1]; p++, first += block) {
      if (outside[p] * inside[p] < NEGLIGIBLE) continue;
      const above = factor * outside[p];
      for (let l = leftStart, at = first; l < leftEnd; l++) {
        const around = above * inside[l];
        let row = 0;
        for (let r = rightStart; r < rightEnd; r++, at++) {
          const below = values[at] * inside[r];
          row += below;
          outside[r] += around * values[at];
          if (counts !== undefined) counts[at] += around * below;
        }
        outside[l] += above * row;
        posterior += around * row;
      }
    }
    return posterior;
  }
}
