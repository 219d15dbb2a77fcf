/** Parallel text as aligners see it: each sentence pair is a grid, with a cell for each link that it could have. */
import { sentenceCount, Vocabulary, type Text } from "../../corpus/text.ts";

/** A larger sentence pair is left unaligned. */
export const MOST_CELLS = 300 * 300;

export interface Bitext {
  readonly source: Text;
  readonly target: Text;
  /** Source word `i` and target word `j` of sentence `s` meet at `cellStarts[s] + i * columns + j`. */
  readonly cellStarts: Int32Array;
  /** The sentence pairs that have cells. */
  readonly grids: readonly Grid[];
  readonly largestGrid: number;
}

export interface Grid {
  readonly firstCell: number;
  readonly firstSource: number;
  readonly firstTarget: number;
  /** The numbers of source and target words. */
  readonly rows: number;
  readonly columns: number;
}

/** What a person has said about the links. */
export interface Guidance {
  readonly dictionary?: readonly (readonly [source: string, target: string])[];
  /** For some source tokens, all the positions in the translation to which they are linked. */
  readonly fixed?: ReadonlyMap<number, readonly number[]>;
}

export function toBitext(source: Text, target: Text): Bitext {
  const cellStarts = new Int32Array(source.starts.length);
  const grids: Grid[] = [];
  let largestGrid = 0;
  for (let s = 0; s < sentenceCount(source); s++) {
    const [firstSource, firstTarget] = [source.starts[s], target.starts[s]];
    const [rows, columns] = [source.starts[s + 1] - firstSource, target.starts[s + 1] - firstTarget];
    const cells = rows * columns > MOST_CELLS ? 0 : rows * columns;
    if (cells > 0) grids.push({ firstCell: cellStarts[s], firstSource, firstTarget, rows, columns });
    cellStarts[s + 1] = cellStarts[s] + cells;
    largestGrid = Math.max(largestGrid, cells);
  }
  return { source, target, cellStarts, grids, largestGrid };
}

export function cellCount({ cellStarts }: Bitext): number {
  return cellStarts[cellStarts.length - 1];
}

/** The same text, with the types that `spell` makes equal merged. */
export function respelled(text: Text, spell: (type: string) => string): Text {
  const types = new Vocabulary();
  const merged = text.types.map((type) => types.add(spell(type)));
  return { tokens: text.tokens.map((type) => merged[type]), starts: text.starts, types: types.items };
}
