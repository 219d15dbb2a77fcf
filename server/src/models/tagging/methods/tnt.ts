/**
 * TnT (Brants 2000): a supervised trigram HMM, smoothed by deleted interpolation, whose states are a tag and whether
 * the word is capitalised. It gives posteriors where the paper gives the best path, so the beam is on each word's tags.
 */
import { sentenceCount, sentenceTokens, type Text } from "../../../corpus/text.ts";
import { KeyIndex } from "../../math/key-index.ts";
import { argmax, normalize } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { trigramMarginals, type Candidates } from "../../sequence/trigram.ts";
import { Lexicon } from "./lexicon.ts";
import { shapeOf } from "./spelling.ts";
import { UNLABELLED, type LabelledText, type Tagging } from "./tagging.ts";

const BEAM = 1000;
const MOST_CANDIDATES = 8;
/** Keeps a state that training never saw, such as a capitalised determiner, possible. */
const UNSEEN_STATE = 0.1;

function stateOf(label: number, spelling: string): number {
  return 2 * label + Number(shapeOf(spelling) === "capital");
}

class Transitions {
  private readonly width: number;
  private readonly unigrams: Float64Array;
  private readonly bigrams: Float64Array;
  private readonly trigramIds = new KeyIndex();
  private readonly trigrams: number[] = [];
  /** How often each state, and each pair of them, was followed by any state. */
  private readonly afterOne: Float64Array;
  private readonly afterTwo: Float64Array;
  private total = 0;
  private readonly lambdas = Float64Array.of(1, 1, 1);

  constructor({ text, tags }: LabelledText, edge: number) {
    this.width = edge + 1;
    [this.unigrams, this.afterOne] = [new Float64Array(this.width), new Float64Array(this.width)];
    [this.bigrams, this.afterTwo] = [new Float64Array(this.width ** 2), new Float64Array(this.width ** 2)];
    const triples: [number, number, number][] = [];
    for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
      const states = Array.from(sentenceTokens(text, sentence), (type, at) => {
        const tag = tags[text.starts[sentence] + at];
        return tag === UNLABELLED ? UNLABELLED : stateOf(tag, text.types[type]);
      });
      const padded = [edge, edge, ...states, edge];
      for (let at = 2; at < padded.length && states.length > 0; at++)
        if (this.count(padded[at - 2], padded[at - 1], padded[at]))
          triples.push([padded[at - 2], padded[at - 1], padded[at]]);
    }
    triples.forEach(([a, b, c], id) => (this.lambdas[this.bestOrder(a, b, c, this.trigrams[id])] += this.trigrams[id]));
    normalize(this.lambdas);
  }

  probability(a: number, b: number, c: number): number {
    const { width, lambdas } = this;
    const id = this.afterTwo[a * width + b] > 0 ? this.trigramIds.idOf((a * width + b) * width + c) : -1;
    return (
      (lambdas[0] * (this.unigrams[c] + UNSEEN_STATE)) / this.total +
      (lambdas[1] * this.bigrams[b * width + c]) / (this.afterOne[b] || 1) +
      (id < 0 ? 0 : (lambdas[2] * this.trigrams[id]) / this.afterTwo[a * width + b])
    );
  }

  /** Counts as much as is labelled, and tells whether that made a new trigram. */
  private count(a: number, b: number, c: number): boolean {
    const { width } = this;
    if (c === UNLABELLED) return false;
    this.unigrams[c]++;
    this.total++;
    if (b === UNLABELLED) return false;
    this.bigrams[b * width + c]++;
    this.afterOne[b]++;
    if (a === UNLABELLED) return false;
    this.afterTwo[a * width + b]++;
    const id = this.trigramIds.add((a * width + b) * width + c);
    return (this.trigrams[id] = (this.trigrams[id] ?? 0) + 1) === 1;
  }

  /** Which of the unigram, bigram and trigram predicts this trigram best once it is left out. */
  private bestOrder(a: number, b: number, c: number, count: number): number {
    const without = (part: number, whole: number): number => (whole > 1 ? (part - 1) / (whole - 1) : 0);
    return argmax([
      without(this.unigrams[c], this.total),
      without(this.bigrams[b * this.width + c], this.afterOne[b]),
      without(count, this.afterTwo[a * this.width + b]),
    ]);
  }
}

function candidatesOf(spelling: string, lexicon: Lexicon): Candidates {
  const emissions = lexicon.emissionsOf(spelling);
  const shares = emissions.map((weight, label) => weight * lexicon.prior[label]);
  const ranked = [...shares.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, MOST_CANDIDATES);
  const labels = ranked.filter((label) => shares[label] * BEAM >= shares[ranked[0]]);
  return { states: labels.map((label) => stateOf(label, spelling)), weights: labels.map((label) => emissions[label]) };
}

/** `training` has at least one labelled token. */
export function tnt(training: LabelledText, text: Text, run: Run): Tagging {
  const { labels } = training;
  const edge = 2 * labels.length;
  const transitions = new Transitions(training, edge);
  const lexicon = new Lexicon(training);
  const candidates = text.types.map((spelling) => candidatesOf(spelling, lexicon));
  const probabilities = new Float32Array(text.tokens.length * labels.length);
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    run.report(sentence / sentenceCount(text));
    const positions = Array.from(sentenceTokens(text, sentence), (type) => candidates[type]);
    trigramMarginals(positions, edge, (a, b, c) => transitions.probability(a, b, c)).forEach((marginal, at) => {
      const row = (text.starts[sentence] + at) * labels.length;
      positions[at].states.forEach((state, k) => (probabilities[row + (state >> 1)] = marginal[k]));
    });
  }
  return { labels, probabilities };
}
