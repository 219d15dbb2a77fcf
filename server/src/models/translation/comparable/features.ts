/** What one language alone says about its words: where they occur, and how they are spelled. */
import { withoutAccents } from "../../../corpus/spelling.ts";
import { typeCounts, Vocabulary, type Text } from "../../../corpus/text.ts";
import { KeyIndex } from "../../math/key-index.ts";
import { sparseMatrix, type Entry, type SparseMatrix } from "../../math/sparse.ts";
import { truncatedSvd } from "../../math/svd.ts";
import { sum } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { occurrences, rowTargets } from "../links.ts";
import { onSphere, type Points } from "./points.ts";

export interface Features {
  /** The commonest first. */
  readonly words: readonly string[];
  readonly counts: readonly number[];
  /** The words without accents. */
  readonly spellings: readonly string[];
  /** How telling each word is as a neighbour of each, and the same in few dimensions. */
  readonly neighbours: SparseMatrix;
  readonly contexts: Points;
  readonly frames: Points;
  readonly letters: Points;
}

const MOST_WORDS = 5000;
const LEAST_COUNT = 3;
const WINDOW = 8;
const CONTEXT_DIMENSIONS = 200;
const LETTER_DIMENSIONS = 60;
/** Rare neighbours would otherwise seem the most telling (Levy, Goldberg and Dagan 2015). */
const NEIGHBOUR_SMOOTHING = 0.75;
const LEAST_FRAME_COUNT = 10;
const FRAME_DIMENSIONS = 60;
const SHIFT = 1.5;

/** Positive pointwise mutual information of each of these types with each other, nearer neighbours counting more. */
function contextMatrix(text: Text, types: readonly number[], counts: readonly number[]): SparseMatrix {
  const columnOf = new Int32Array(text.types.length).fill(-1);
  types.forEach((type, column) => (columnOf[type] = column));
  const lineOf = new Int32Array(text.tokens.length);
  for (let line = 0; line + 1 < text.starts.length; line++) lineOf.fill(line, text.starts[line], text.starts[line + 1]);
  const smoothed = counts.map((count) => count ** NEIGHBOUR_SMOOTHING);
  const [tokensOfType, near, smoothedTotal] = [occurrences(text), new Float64Array(types.length), sum(smoothed)];
  const rowOf = (type: number): Entry[] => {
    near.fill(0);
    for (const token of rowTargets(tokensOfType, type)) {
      const end = Math.min(token + WINDOW + 1, text.starts[lineOf[token] + 1]);
      for (let other = Math.max(token - WINDOW, text.starts[lineOf[token]]); other < end; other++) {
        const column = columnOf[text.tokens[other]];
        if (column >= 0 && other !== token) near[column] += 1 / Math.sqrt(Math.abs(other - token));
      }
    }
    const row: Entry[] = [];
    for (let column = 0, scale = smoothedTotal / sum(near) / SHIFT; column < near.length; column++) {
      const ratio = (near[column] * scale) / smoothed[column];
      if (ratio > 1) row.push([column, Math.log(ratio)]);
    }
    return row;
  };
  return sparseMatrix(
    (function* () {
      for (const type of types) yield rowOf(type);
    })(),
  );
}

/** The common tokens just before and just after, kept apart: they tell a word's part of speech. */
function frameMatrix(text: Text, types: readonly number[], counts: Int32Array): SparseMatrix {
  const tokensOfType = occurrences(text);
  const columns = new KeyIndex();
  return sparseMatrix(
    types.map((type) => {
      const near = new Map<number, number>();
      for (const token of rowTargets(tokensOfType, type)) {
        for (const side of [0, 1]) {
          const other = text.tokens[token + 2 * side - 1];
          if (counts[other] >= LEAST_FRAME_COUNT) near.set(2 * other + side, (near.get(2 * other + side) ?? 0) + 1);
        }
      }
      return Array.from(near, ([key, count]): Entry => {
        const expected = (counts[type] * counts[key >> 1]) / text.tokens.length;
        return [columns.add(key), Math.sqrt(count / counts[type]) * Math.log1p(count / (expected + 1))];
      });
    }),
  );
}

/** The letter pairs and triples of each word. */
export function letterMatrix(spellings: readonly string[], pieces = new Vocabulary()): SparseMatrix {
  return sparseMatrix(
    spellings.map((spelling) => {
      const padded = ` ${spelling.slice(0, 30)} `;
      const own = [2, 3].flatMap((size) =>
        Array.from({ length: padded.length - size + 1 }, (_, at) => padded.slice(at, at + size)),
      );
      return Array.from(new Set(own), (piece): Entry => [pieces.add(piece), 1 / Math.sqrt(own.length)]);
    }),
  );
}

async function reduced(matrix: SparseMatrix, dimensions: number, run: Run): Promise<Points> {
  const { values, rows } = await truncatedSvd(matrix, dimensions, run);
  // A tiny text may have no such features at all, and then every word is the same point.
  if (values.length === 0) return { width: 1, values: new Float64Array(matrix.starts.length - 1) };
  return onSphere({
    width: values.length,
    values: rows.map((value, at) => value / Math.sqrt(values[at % values.length])),
  });
}

export async function describeWords(text: Text, run: Run): Promise<Features> {
  const allCounts = typeCounts(text);
  const types = [...allCounts.keys()]
    .filter((type) => allCounts[type] >= LEAST_COUNT && /\p{L}/u.test(text.types[type]))
    .sort((a, b) => allCounts[b] - allCounts[a])
    .slice(0, MOST_WORDS);
  const [words, counts] = [types.map((type) => text.types[type]), types.map((type) => allCounts[type])];
  const spellings = words.map(withoutAccents);
  const neighbours = contextMatrix(text, types, counts);
  // With few words, so many dimensions could fit any matching.
  const dimensions = Math.min(CONTEXT_DIMENSIONS, Math.max(FRAME_DIMENSIONS, Math.round(words.length / 20)));
  const contexts = await reduced(neighbours, dimensions, partOf(run, 0, 0.9));
  return {
    words,
    counts,
    spellings,
    neighbours,
    contexts,
    frames: await reduced(frameMatrix(text, types, allCounts), FRAME_DIMENSIONS, partOf(run, 0.9, 0.9)),
    letters: await reduced(letterMatrix(spellings), LETTER_DIMENSIONS, partOf(run, 0.9, 1)),
  };
}
