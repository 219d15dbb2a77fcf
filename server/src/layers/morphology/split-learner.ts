/** A semi-Markov CRF (Sarawagi and Cohen 2004) that learns where words split, from decisions and unsupervised evidence. */
import { graphemes } from "../../corpus/spelling.ts";
import { argmax } from "../../models/math/vectors.ts";
import { aroundStem, latticeSegmenter } from "../../models/morphology/lattice-segmenter.ts";
import { PREFIX, STEM, SUFFIX, type Segmenter, type Split } from "../../models/morphology/segmenter.ts";
import { letterKeys, LONGEST_MORPH, LONGEST_WORD, substringKey } from "../../models/morphology/substrings.ts";
import type { Run } from "../../models/run.ts";
import { Lattice, type Span } from "../../models/sequence/lattice.ts";
import { Learner, type Example, type Weights } from "../learner.ts";
import { PRIOR_WEIGHTS, splitItems, type SplitEvidence } from "./split-features.ts";

export interface SplitModel {
  readonly weights: Weights;
  /** How many labelled words have each morph, by its key. */
  readonly morphs: ReadonlyMap<number, number>;
}

interface Labelled {
  readonly form: string;
  readonly letters: readonly number[];
  readonly ends: readonly number[];
  readonly keys: readonly number[];
}

const L2_FOR_DECISIONS = 0.3;
/** The morphs of any further words are counted, but the weights have settled. */
const MOST_EXAMPLES = 5000;
const ITERATIONS = 40;
const LARGEST_SCORE = 40;

/** Undefined for a word that has nothing to teach, or that the lattice cannot hold. */
function labelled(morphs: readonly string[]): Labelled | undefined {
  const form = morphs.join("");
  const letters = letterKeys(graphemes(form));
  if (letters.length < 2 || letters.length > LONGEST_WORD) return undefined;
  const sizes = morphs.map((morph) => graphemes(morph).length).filter((size) => size > 0);
  let end = 0;
  const ends = sizes.map((size) => (end += size));
  if (end !== letters.length || Math.max(...sizes) > LONGEST_MORPH) return undefined;
  return { form, letters, ends, keys: ends.map((to, at) => substringKey(letters, to - sizes[at], to)) };
}

/** Visits the morph items of `splitItems`. */
function eachSpan({ length, longest }: Lattice, visit: (start: number, end: number, item: number) => void): void {
  for (let start = 0, item = length - 1; start < length; start++)
    for (let end = start + 1; end <= Math.min(length, start + longest); end++) visit(start, end, item++);
}

function spanScore(scores: Float64Array, start: number, item: number): number {
  return Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, scores[item] + (start > 0 ? scores[start - 1] : 0)));
}

function weigh(lattice: Lattice, scores: Float64Array): void {
  eachSpan(lattice, (start, end, item) => {
    lattice.weights[lattice.at(start, end)] = Math.exp(spanScore(scores, start, item));
  });
}

/** The negative log-likelihood of the morphs that end at `ends`. Overwrites the scores with its gradient. */
export function splitLoss(lattice: Lattice, ends: readonly number[], scores: Float64Array): number {
  lattice.reset(ends[ends.length - 1], LONGEST_MORPH);
  weigh(lattice, scores);
  let loss = lattice.forwardBackward();
  scores.fill(0);
  let right = 0;
  eachSpan(lattice, (start, end, item) => {
    const at = lattice.at(start, end);
    scores[item] = lattice.marginals[at];
    if (end === ends[right] && start === (ends[right - 1] ?? 0)) {
      right++;
      scores[item]--;
      loss -= Math.log(lattice.weights[at]);
    }
    if (start > 0) scores[start - 1] += scores[item];
  });
  return loss;
}

export class SplitLearner implements Segmenter {
  private readonly learner: Learner;
  private readonly morphs: Map<number, number>;
  private readonly lattice = new Lattice();
  private readonly segmenter = latticeSegmenter({
    lattice: this.lattice,
    weigh: (letters, form) =>
      weigh(this.lattice, this.learner.score(splitItems(form, letters, this.evidence, (key) => this.countOf(key)))),
    categorize: (spans, letters) => this.categorize(spans, letters),
  });

  /** With no model it follows the evidence. A model must be given the evidence that it was fitted with. */
  constructor(
    private readonly evidence: SplitEvidence,
    model?: SplitModel,
  ) {
    this.learner = new Learner(model?.weights ?? { width: 1 });
    this.morphs = new Map(model?.morphs);
    if (!model) for (const [key, weight] of PRIOR_WEIGHTS) this.learner.setPrior(key, weight);
  }

  /** Each word is given as its surface morphs, and should be given once. */
  static fit(
    words: readonly (readonly string[])[],
    evidence: SplitEvidence,
    run: Run,
    l2 = L2_FOR_DECISIONS,
  ): SplitModel {
    const fitted = new SplitLearner(evidence);
    const usable = words.flatMap((morphs) => labelled(morphs) ?? []);
    for (const word of usable) fitted.countMorphs(word);
    fitted.learner.fit(
      usable.slice(0, MOST_EXAMPLES).map((word) => fitted.exampleOf(word)),
      { l2, iterations: ITERATIONS },
      run,
    );
    return { weights: fitted.learner.toWeights(), morphs: fitted.morphs };
  }

  splits(form: string, most?: number): Split[] {
    return this.segmenter.splits(form, most);
  }

  boundaries(form: string): Float32Array {
    return this.segmenter.boundaries(form);
  }

  private countOf(key: number): number {
    return this.morphs.get(key) ?? 0;
  }

  private countMorphs({ keys }: Labelled): void {
    for (const key of new Set(keys)) this.morphs.set(key, this.countOf(key) + 1);
  }

  /** A word does not see its own morphs among the known ones, since a new word will not either. */
  private exampleOf({ form, letters, ends, keys }: Labelled): Example {
    return {
      items: splitItems(form, letters, this.evidence, (key) => this.countOf(key) - Number(keys.includes(key))),
      loss: (scores) => splitLoss(this.lattice, ends, scores),
    };
  }

  /** The stem is the morph that is longest, and that fewest words have as an affix. */
  private categorize(spans: readonly Span[], letters: readonly number[]): Span[] {
    const { lexicon } = this.evidence;
    const fits = spans.map(({ start, end }) => {
      const key = substringKey(letters, start, end);
      const [prefix, stem, suffix] = [PREFIX, STEM, SUFFIX].map((category) => lexicon?.countOf(key, category) ?? 0);
      return end - start + Math.log((1 + stem) / (1 + prefix + suffix + this.countOf(key)));
    });
    return aroundStem(spans, argmax(fits));
  }
}
