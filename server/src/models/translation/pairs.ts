/** Numbers the pairs of types that meet in some cell, so that training never looks a pair up. */
import { fold } from "../../corpus/spelling.ts";
import { Vocabulary, type Text } from "../../corpus/text.ts";
import { cellCount, type Bitext, type Guidance } from "./bitext.ts";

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

/** The pairs that a dictionary lists, once its words are respelled as the pairs' types were. */
export function listedPairs(
  pairs: Pairs,
  dictionary: Guidance["dictionary"] = [],
  spell: (word: string) => string,
): Set<number> {
  const listed = new Set<number>();
  if (dictionary.length === 0) return listed;
  const [sources, targets] = [new Vocabulary(pairs.source.types), new Vocabulary(pairs.target.types)];
  const idsIn = (types: Vocabulary, entry: string): number[] =>
    entry
      .split(" ")
      .map((word) => types.idOf(spell(fold(word))))
      .filter((type) => type >= 0);
  for (const [source, target] of dictionary) {
    for (const type of idsIn(sources, source)) {
      const met = pairs.targets.subarray(pairs.starts[type], pairs.starts[type + 1]);
      for (const at of idsIn(targets, target).map((other) => met.indexOf(other)))
        if (at >= 0) listed.add(pairs.starts[type] + at);
    }
  }
  return listed;
}
