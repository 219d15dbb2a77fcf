import { transpose, type SparseMatrix } from "../../math/sparse.ts";
import type { Pair } from "./cca.ts";

function rowLengths({ starts, columns, values }: SparseMatrix, isCounted: Uint8Array): Float64Array {
  return new Float64Array(starts.length - 1).map((_, row) => {
    let squares = 1;
    for (let at = starts[row]; at < starts[row + 1]; at++) squares += isCounted[columns[at]] * values[at] ** 2;
    return Math.sqrt(squares);
  });
}

/** Compares two words by their neighbours that are already matched (Rapp 1999), which keeps detail that CCA smooths away. */
export class SharedContexts {
  private readonly translations: Int32Array;
  private readonly wordsNear: SparseMatrix;
  private readonly sourceLengths: Float64Array;
  private readonly targetLengths: Float64Array;
  private readonly products: Float64Array;

  constructor(
    private readonly source: SparseMatrix,
    target: SparseMatrix,
    pairs: readonly Pair[],
  ) {
    this.translations = new Int32Array(source.columnCount).fill(-1);
    const [isSourceMatched, isTargetMatched] = [new Uint8Array(source.columnCount), new Uint8Array(target.columnCount)];
    for (const [word, other] of pairs.filter((pair) => pair[1] < target.columnCount)) {
      this.translations[word] = other;
      isSourceMatched[word] = isTargetMatched[other] = 1;
    }
    this.wordsNear = transpose(target);
    this.sourceLengths = rowLengths(source, isSourceMatched);
    this.targetLengths = rowLengths(target, isTargetMatched);
    this.products = new Float64Array(this.targetLengths.length);
  }

  /** Adds `weight` times the word's cosine with each target word. */
  addCosines(word: number, scores: Float64Array, weight: number): void {
    const { source, products, targetLengths } = this;
    const { starts, columns, values } = this.wordsNear;
    products.fill(0);
    for (let at = source.starts[word]; at < source.starts[word + 1]; at++) {
      const neighbour = this.translations[source.columns[at]];
      if (neighbour < 0) continue;
      const value = (weight * source.values[at]) / this.sourceLengths[word];
      for (let k = starts[neighbour], end = starts[neighbour + 1]; k < end; k++)
        products[columns[k]] += value * values[k];
    }
    for (let other = 0; other < scores.length; other++) scores[other] += products[other] / targetLengths[other];
  }
}
