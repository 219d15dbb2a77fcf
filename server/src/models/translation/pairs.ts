/** Numbers the pairs of types that meet in some cell, so that training never looks a pair up. */
import type { Text } from "../../corpus/text.ts";
import { cellCount, type Bitext } from "./bitext.ts";

export interface Pairs {
  readonly source: Text;
  readonly target: Text;
  readonly ofCell: Int32Array;
  /** The pairs of source type `s` are those from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: Int32Array;
  /** The target type of each pair. */
  readonly targets: Int32Array;
}

/** `source` and `target` hold the bitext's tokens under any spelling. */
export function indexPairs(bitext: Bitext, source = bitext.source, target = bitext.target): Pairs {
  const { grids } = bitext;
  const lastToken = new Int32Array(source.types.length).fill(-1);
  const earlierToken = new Int32Array(source.tokens.length);
  const gridOfToken = new Int32Array(source.tokens.length);
  grids.forEach(({ firstSource, rows }, grid) => {
    for (let token = firstSource; token < firstSource + rows; token++) {
      gridOfToken[token] = grid;
      earlierToken[token] = lastToken[source.tokens[token]];
      lastToken[source.tokens[token]] = token;
    }
  });

  const ofCell = new Int32Array(cellCount(bitext));
  const starts = new Int32Array(source.types.length + 1);
  const targets = new Int32Array(ofCell.length);
  const latestPair = new Int32Array(target.types.length).fill(-1);
  const { tokens } = target;
  let count = 0;
  for (let type = 0; type < source.types.length; type++) {
    const first = count;
    for (let token = lastToken[type]; token >= 0; token = earlierToken[token]) {
      const { firstCell, firstSource, firstTarget, columns } = grids[gridOfToken[token]];
      for (let j = 0, cell = firstCell + (token - firstSource) * columns; j < columns; j++, cell++) {
        const other = tokens[firstTarget + j];
        if (latestPair[other] < first) targets[(latestPair[other] = count++)] = other;
        ofCell[cell] = latestPair[other];
      }
    }
    starts[type + 1] = count;
  }
  return { source, target, ofCell, starts, targets: targets.slice(0, count) };
}

/** -1 if the types never meet. */
export function findPair({ starts, targets }: Pairs, sourceType: number, targetType: number): number {
  if (sourceType < 0) return -1;
  const at = targets.subarray(starts[sourceType], starts[sourceType + 1]).indexOf(targetType);
  return at < 0 ? -1 : starts[sourceType] + at;
}
