/** Parallel text as aligners see it: each sentence pair is a grid, with a cell for each link that it could have. */
import { sentenceCount, Vocabulary, type Text } from "../../corpus/text.ts";

/** A pair with more words than this on either side is left unaligned. */
export const LONGEST_SENTENCE = 400;

export interface Bitext {
  readonly source: Text;
  readonly target: Text;
  /** Source word `i` and target word `j` of sentence `s` meet at `cellStarts[s] + i * columns + j`. */
  readonly cellStarts: Int32Array;
  /** The sentence pairs that have cells. */
  readonly grids: readonly Grid[];
}

export interface Grid {
  readonly firstCell: number;
  readonly firstSource: number;
  readonly firstTarget: number;
  /** The numbers of source and target words. */
  readonly rows: number;
  readonly columns: number;
}

/** What is known beside the text. */
export interface Guidance {
  readonly dictionary?: readonly (readonly [source: string, target: string])[];
  /** For some source tokens, all the positions in the translation to which they are linked. */
  readonly fixed?: ReadonlyMap<number, readonly number[]>;
  /** The part of speech of each target token, numbered from 0. */
  readonly targetTags?: Int8Array;
}

export function toBitext(source: Text, target: Text): Bitext {
  const cellStarts = new Int32Array(source.starts.length);
  const grids: Grid[] = [];
  for (let s = 0; s < sentenceCount(source); s++) {
    const [firstSource, firstTarget] = [source.starts[s], target.starts[s]];
    const [rows, columns] = [source.starts[s + 1] - firstSource, target.starts[s + 1] - firstTarget];
    const cells = Math.max(rows, columns) > LONGEST_SENTENCE ? 0 : rows * columns;
    if (cells > 0) grids.push({ firstCell: cellStarts[s], firstSource, firstTarget, rows, columns });
    cellStarts[s + 1] = cellStarts[s] + cells;
  }
  return { source, target, cellStarts, grids };
}

export function cellCount({ cellStarts }: Bitext): number {
  return cellStarts[cellStarts.length - 1];
}

/** The same text, with the types that `spell` makes equal merged. */
export function respelled(text: Text, spell: (word: string, type: number) => string): Text {
  const types = new Vocabulary();
  const merged = text.types.map((word, type) => types.add(spell(word, type)));
  return { tokens: text.tokens.map((type) => merged[type]), starts: text.starts, types: types.items };
}

/** A large corpus needs fewer passes: about `budget` cells are visited in all, within these bounds. */
export function roundsFor(bitext: Bitext, budget: number, fewest: number, most: number): number {
  return Math.max(fewest, Math.min(most, Math.round(budget / cellCount(bitext))));
}
