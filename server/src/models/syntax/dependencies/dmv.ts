/**
 * The dependency model with valence: Klein and Manning (2004), "Corpus-Based Induction of Syntactic Structure"; and
 * its guidance by a mixture of other languages' models: Cohen, Das and Smith (2011), "Unsupervised Structure
 * Prediction with Non-Parallel Multilingual Guidance". Both work on tags, with punctuation left out.
 */
import { normalize } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { UD_TAGS } from "../../tagging/universal.ts";
import { constrained, UNDECIDED, type Heads } from "./arcs.ts";
import { PUNCT, type Tags } from "./preferences.ts";
import { FIRST, FURTHER, LEFT, NONE, partCount, projectiveMarginals, RIGHT, valenceAt } from "./projective.ts";

/** All the model's distributions, end to end: the root's tag, each head's dependents, and its choices to stop. */
export type Grammar = Float64Array;

const TAGS = UD_TAGS.length;
const STOPS = TAGS * (1 + 2 * TAGS);
const SIZE = STOPS + 8 * TAGS;
const [STOP_AT_ONCE, TAKE_FIRST, STOP_LATER, TAKE_FURTHER] = [0, 1, 2, 3];
const SMOOTHING = 0.1;
const AGAINST_TREE = 30;

function arcEvent(tags: Tags, word: number, head: number): number {
  return tags[word] + (head === word ? 0 : TAGS * (1 + 2 * tags[head] + (word < head ? LEFT : RIGHT)));
}

function eachDistribution(visit: (start: number, end: number) => void): void {
  for (let start = 0; start < STOPS; start += TAGS) visit(start, start + TAGS);
  for (let start = STOPS; start < SIZE; start += 2) visit(start, start + 2);
}

/** Visits each part of a sentence with each event that it stands for. */
function eachEvent(tags: Tags, visit: (part: number, event: number) => void): void {
  const n = tags.length;
  for (let word = 0; word < n; word++) {
    for (let head = 0; head < n; head++) visit(word * n + head, arcEvent(tags, word, head));
    for (let side = LEFT; side <= RIGHT; side++) {
      const [valence, stops] = [valenceAt(n, word, side), STOPS + 4 * (2 * tags[word] + side)];
      visit(valence + NONE, stops + STOP_AT_ONCE);
      visit(valence + FIRST, stops + TAKE_FIRST);
      visit(valence + FIRST, stops + STOP_LATER);
      visit(valence + FURTHER, stops + TAKE_FURTHER);
    }
  }
}

function scoresOf(logs: Float64Array, tags: Tags, bias?: Float32Array): Float64Array {
  const parts = new Float64Array(partCount(tags.length));
  if (bias) parts.set(bias);
  eachEvent(tags, (part, event) => (parts[part] += logs[event]));
  return parts;
}

/** Adds the events' expected counts, and returns the log-likelihood. */
function expect(counts: Float64Array, tags: Tags, parts: Float64Array): number {
  const logLikelihood = projectiveMarginals(parts, tags.length);
  eachEvent(tags, (part, event) => (counts[event] += parts[part]));
  return logLikelihood;
}

function estimated(counts: Float64Array): Grammar {
  const grammar = counts.map((count) => count + SMOOTHING);
  eachDistribution((start, end) => normalize(grammar, start, end));
  return grammar;
}

function wordsAmong(tags: Tags): number[] {
  return [...tags.keys()].filter((word) => tags[word] !== PUNCT);
}

export function withoutPunctuation(tags: Tags): Tags {
  return tags.filter((tag) => tag !== PUNCT);
}

/** The model of some trees. A tree with crossing arcs counts as the nearest ones without. */
export function grammarOfTrees(trees: readonly { readonly tags: Tags; readonly heads: Heads }[]): Grammar {
  const counts = new Float64Array(SIZE);
  for (const { tags, heads } of trees) {
    const words = wordsAmong(tags);
    const kept = Int32Array.from(words, (word) => (heads[word] === UNDECIDED ? UNDECIDED : words.indexOf(heads[word])));
    const parts = constrained(new Float64Array(partCount(words.length)), kept, AGAINST_TREE);
    expect(counts, withoutPunctuation(tags), parts);
  }
  return estimated(counts);
}

/** The paper's first guess at the trees: near words attach to each other. */
export function harmonicArcs({ length: n }: Tags): Float32Array {
  return new Float32Array(n * n).map((_, at) => -Math.log(Math.abs(Math.floor(at / n) - (at % n)) || n));
}

/** Scores for the arcs of each sentence, by which its trees are weighed besides the model. */
type Biases = readonly Float32Array[];

function expectedCounts(
  grammar: Grammar,
  sentences: readonly Tags[],
  biases: Biases = [],
): { counts: Float64Array; logLikelihood: number } {
  const [counts, logs] = [new Float64Array(SIZE), grammar.map(Math.log)];
  let logLikelihood = 0;
  sentences.forEach((tags, at) => (logLikelihood += expect(counts, tags, scoresOf(logs, tags, biases.at(at)))));
  return { counts, logLikelihood };
}

export function initialGrammar(sentences: readonly Tags[], biases: Biases): Grammar {
  return estimated(expectedCounts(new Float64Array(SIZE).fill(1), sentences, biases).counts);
}

export interface EmOptions {
  readonly iterations: number;
  readonly biases?: Biases;
}

export function trainGrammar(
  start: Grammar,
  sentences: readonly Tags[],
  { iterations, biases }: EmOptions,
  run: Run,
): Grammar {
  let grammar = start;
  for (let iteration = 0; iteration < iterations; iteration++) {
    const { counts, logLikelihood } = expectedCounts(grammar, sentences, biases);
    grammar = estimated(counts);
    run.report((iteration + 1) / iterations, logLikelihood);
  }
  return grammar;
}

/** Learns by EM, for each distribution, the mixture of the helpers' that best explains the sentences. */
export function mixGrammars(
  helpers: readonly Grammar[],
  sentences: readonly Tags[],
  iterations: number,
  run: Run,
): Grammar {
  const shares = new Map<number, Float64Array>();
  const mixture = new Float64Array(SIZE);
  const remix = (counts: Float64Array): void =>
    eachDistribution((start, end) => {
      const next = new Float64Array(helpers.length).fill(SMOOTHING);
      shares.get(start)?.forEach((share, helper) => {
        for (let at = start; at < end; at++) next[helper] += (counts[at] * share * helpers[helper][at]) / mixture[at];
      });
      normalize(next);
      shares.set(start, next);
      for (let at = start; at < end; at++)
        mixture[at] = next.reduce((total, share, helper) => total + share * helpers[helper][at], 0);
    });
  remix(new Float64Array(SIZE));
  for (let iteration = 0; iteration < iterations; iteration++) {
    const { counts, logLikelihood } = expectedCounts(mixture, sentences);
    remix(counts);
    run.report((iteration + 1) / iterations, logLikelihood);
  }
  return mixture;
}

/** The probability of each arc. Punctuation goes to the root's word. */
export function grammarArcs(grammar: Grammar, tags: Tags): Float64Array {
  const words = wordsAmong(tags);
  const [n, m] = [tags.length, words.length];
  const parts = scoresOf(grammar.map(Math.log), withoutPunctuation(tags));
  projectiveMarginals(parts, m);
  const arcs = new Float64Array(n * n);
  for (let word = 0; word < n; word++) {
    const row = words.indexOf(word);
    words.forEach((head, column) => (arcs[word * n + head] = parts[(row < 0 ? column : row) * m + column]));
  }
  return arcs;
}
