import { Vocabulary } from "../../../corpus/text.ts";
import { transpose } from "../../math/sparse.ts";
import { letterMatrix } from "./features.ts";
import { largest } from "./points.ts";

/** For each word, the others that share the most letter pairs and triples with it. */
export function lookalikes(words: readonly string[], others: readonly string[], most: number): number[][] {
  const pieces = new Vocabulary();
  const holders = transpose(letterMatrix(others, pieces));
  const own = letterMatrix(words, pieces);
  const shared = new Float64Array(others.length);
  return words.map((_, word) => {
    shared.fill(0);
    for (const piece of own.columns.subarray(own.starts[word], own.starts[word + 1])) {
      if (piece + 1 >= holders.starts.length) continue;
      for (let at = holders.starts[piece]; at < holders.starts[piece + 1]; at++)
        shared[holders.columns[at]] += holders.values[at];
    }
    return largest(shared, most).filter((other) => shared[other] > 0);
  });
}
