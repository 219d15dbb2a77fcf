/** Finds the words in lines that have no spaces between them. */
import { isPunctuation } from "../../corpus/spelling.ts";
import { dictionaryWords, hasUnspacedScript } from "../../corpus/tokenize.ts";
import { partOf, type Run as ModelRun } from "../../models/run.ts";
import { segment, type Method } from "../../models/segmentation/segment.ts";
import { boundaryFinder, learnBoundaries } from "./boundaries.ts";
import { dictionaryEnds, runOf, wordsOf, type Run } from "./runs.ts";

/** How a text falls into runs, and the marks between them. */
interface Cutter {
  cut(chunk: string): string[];
  isMark(piece: string): boolean;
}

const SENTENCE_MARK = /((?:[;!?…"“”«»]|[.,](?!\d))\p{M}*)/u;

/** Signs such as `&`, `*` and `)` may be sounds, so only the marks of a sentence stand apart. */
const TRANSCRIPTION: Cutter = {
  cut: (chunk) => chunk.split(SENTENCE_MARK).filter(Boolean),
  isMark: (piece) => SENTENCE_MARK.exec(piece)?.[0] === piece,
};

const SCRIPT_WITH_DICTIONARY: Cutter = {
  cut(chunk) {
    const pieces: string[] = [];
    for (const { form } of dictionaryWords({ form: chunk, start: 0 })) {
      const goesOn = pieces.length > 0 && !isPunctuation(form) && !isPunctuation(pieces.at(-1)!);
      pieces.push(goesOn ? pieces.pop() + form : form);
    }
    return pieces;
  },
  isMark: isPunctuation,
};

function bestEnds(
  runs: readonly Run[],
  examples: readonly Run[],
  hasDictionary: boolean,
  run: ModelRun,
): ArrayLike<number>[] {
  const all = [...runs, ...examples];
  const guesses = hasDictionary
    ? all.map(dictionaryEnds)
    : segment(
        all.map(({ text }) => text),
        [],
        "best",
        partOf(run, 0, 0.9),
      );
  if (examples.length === 0) return guesses;
  const guessed = all.map((each, at) => ({ ...each, guess: guesses[at] }));
  return guessed
    .slice(0, runs.length)
    .map(boundaryFinder(learnBoundaries(guessed.slice(runs.length), partOf(run, 0.9, 1))));
}

/** The words of each line. Spaces that a line has already are kept. `examples` are lines of words. */
export function wordsOfLines(
  lines: readonly string[],
  examples: readonly (readonly string[])[],
  method: Method,
  run: ModelRun,
): string[][] {
  const hasDictionary = lines.filter(hasUnspacedScript).length > lines.filter((line) => line.trim()).length / 2;
  const { cut: cutChunk, isMark } = hasDictionary ? SCRIPT_WITH_DICTIONARY : TRANSCRIPTION;
  const cut = (text: string): string[] => text.split(/[\s\u200b]+/).flatMap(cutChunk);
  const exampleWords: string[][] = [];
  for (const words of examples) {
    exampleWords.push([]);
    for (const piece of words.flatMap(cut)) {
      if (isMark(piece)) exampleWords.push([]);
      else exampleWords.at(-1)!.push(piece);
    }
  }
  const segmented = exampleWords.filter(({ length }) => length > 0);
  const pieces = lines.map(cut);
  const runs = pieces.flat().flatMap((piece) => (isMark(piece) ? [] : runOf([piece], () => false)));
  const ends =
    method === "best"
      ? bestEnds(
          runs,
          segmented.map((words) => runOf(words)),
          hasDictionary,
          run,
        )
      : segment(
          runs.map(({ text }) => text),
          segmented,
          method,
          run,
        );
  let next = 0;
  return pieces.map((line) =>
    line.flatMap((piece) => (isMark(piece) ? piece : wordsOf(runs[next].letters, ends[next++]))),
  );
}
