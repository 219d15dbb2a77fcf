/**
 * Learns where a first guess at word boundaries is wrong. Each gap between letters is judged by itself, from the
 * letters and known words around it, so that partly segmented text teaches too (Neubig, Nakata and Mori 2011).
 */
import { hashText, mix } from "../../corpus/hash.ts";
import { tally } from "../../models/math/tally.ts";
import type { Run as ModelRun } from "../../models/run.ts";
import { Items, Learner, type Example, type Weights } from "../learner.ts";
import type { Run } from "./runs.ts";

/** A run with the chance, before any labels, that a word ends with each letter. */
export interface Guessed extends Run {
  readonly guess: Float32Array;
}

export interface BoundaryData {
  readonly weights: Weights;
  /** How often each word was decided. */
  readonly words: ReadonlyMap<string, number>;
}

const [GUESS, BIAS, LETTERS, KINDS, GUESSED, KNOWN] = "guess bias letters kinds guessed known"
  .split(" ")
  .map((name) => hashText(name));
const TRUST_IN_GUESS = 2;
const LONGEST_KNOWN = 12;
const FIT = { l2: 0.4, iterations: 60 };
/** The stretches of letters that are features, as offsets from the gap. */
const WINDOWS = [
  [-2, -1],
  [-1, 0],
  [0, 1],
  [1, 2],
  [-2, 0],
  [-1, 1],
  [0, 2],
  [-2, 1],
  [-1, 2],
];
const KIND = /(\p{N})|(\p{sc=Latn})|(\p{sc=Hira})|(\p{sc=Kana})/u;

function kindOf(letter: string | undefined): number {
  return letter === undefined ? -2 : (KIND.exec(letter)?.lastIndexOf(letter) ?? -1);
}

function decidedWords({ letters, ends }: Run): string[] {
  const words: string[] = [];
  let word: string | undefined = "";
  ends.forEach((end, at) => {
    word = end === undefined || word === undefined ? undefined : word + letters[at];
    if (end && word) words.push(word);
    if (end) word = "";
  });
  return words;
}

/** For each gap, the longest known word that ends there, that starts there, and that lies across it. */
function knownAround(letters: readonly string[], isKnown: (word: string) => boolean): Int32Array[] {
  const [ending, starting, across] = [0, 1, 2].map(() => new Int32Array(letters.length + 1));
  for (let start = 0; start < letters.length; start++) {
    for (let end = start + 1, word = ""; end <= Math.min(start + LONGEST_KNOWN, letters.length); end++) {
      if (!isKnown((word += letters[end - 1]))) continue;
      ending[end] = Math.max(ending[end], (starting[start] = end - start));
      for (let gap = start + 1; gap < end; gap++) across[gap] = Math.max(across[gap], end - start);
    }
  }
  return [ending, starting, across];
}

/** One item for each gap inside the run. */
function itemsOf({ letters, guess }: Guessed, isKnown: (word: string) => boolean): Items {
  const items = new Items();
  const known = knownAround(letters, isKnown);
  const kinds = letters.map(kindOf);
  const spelled = (start: number, end: number): string => letters.slice(Math.max(start, 0), end).join("");
  for (let gap = 1; gap < letters.length; gap++) {
    const isCut = Number(guess[gap - 1] > 0.5);
    let [start, end] = [gap - 1, gap + 1];
    while (start > 0 && gap - start < LONGEST_KNOWN && guess[start - 1] <= 0.5) start--;
    while (end < letters.length && end - gap < LONGEST_KNOWN && guess[end - 1] <= 0.5) end++;
    const [left, right] = [spelled(start, gap), spelled(gap, end)];
    const [leftLength, rightLength] = [Math.min(gap - start, 4), Math.min(end - gap, 4)];
    const add = (family: number, ...values: number[]): void => items.add(values.reduce(mix, family));

    items.add(GUESS, 2 * guess[gap - 1] - 1);
    add(BIAS, isCut);
    WINDOWS.forEach(([from, to], nth) => add(LETTERS, nth, hashText(spelled(gap + from, gap + to))));
    add(KINDS, isCut, kinds[gap - 1], kinds[gap]);
    add(GUESSED, 0, isCut, leftLength, rightLength);
    add(GUESSED, 1, isCut, hashText(left));
    add(GUESSED, 2, isCut, hashText(right));
    add(GUESSED, 3, hashText(left), hashText(right));
    add(KNOWN, 3, isCut, Number(isKnown(left)), Number(isKnown(right)), Number(isKnown(left + right)));
    known.forEach((lengths, nth) => add(KNOWN, nth, Math.min(lengths[gap], 5)));
    items.endItem();
  }
  return items;
}

function sigmoid(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

export function boundaryLoss(ends: Run["ends"]): Example["loss"] {
  return (scores) =>
    scores.reduce((loss, score, gap) => {
      const chance = sigmoid(score);
      scores[gap] = ends[gap] === undefined ? 0 : chance - Number(ends[gap]);
      return ends[gap] === undefined ? loss : loss - Math.log(ends[gap] ? chance : 1 - chance);
    }, 0);
}

export function learnBoundaries(runs: readonly Guessed[], run: ModelRun): BoundaryData {
  const words = new Map(tally(runs.flatMap(decidedWords)));
  const examples = runs.map((example): Example => {
    // A run's own words would always be known, which those of new text are not.
    const own = new Map(tally(decidedWords(example)));
    const isKnown = (word: string): boolean => (words.get(word) ?? 0) > (own.get(word) ?? 0);
    return { items: itemsOf(example, isKnown), loss: boundaryLoss(example.ends) };
  });
  const learner = new Learner({ width: 1 });
  learner.setPrior(GUESS, TRUST_IN_GUESS);
  if (examples.length > 0) learner.fit(examples, FIT, run);
  return { weights: learner.toWeights(), words };
}

/** Gives the chance that a word ends with each letter of a run. */
export function boundaryFinder({ weights, words }: BoundaryData): (run: Guessed) => number[] {
  const learner = new Learner(weights);
  return (run) => [...learner.score(itemsOf(run, (word) => words.has(word))).map(sigmoid), 1];
}
