/**
 * Subclasses of tags, by the split-and-merge training of Petrov et al. (2006) on an HMM: split every state in two, fit
 * by EM with the tags known, and undo the half of the splits that help least. Subclasses of one tag are smoothed
 * towards each other. The loss from a merge is measured, where the paper approximates it. A word's
 * tags come from TnT's lexicon, and the model learns how it favours their subclasses.
 */
import { Vocabulary, type Text } from "../../../corpus/text.ts";
import { argmax, normalize } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { emptyHmm, passOver, STARTING_NOISE, type Constraint, type Hmm } from "./hmm.ts";
import { Lexicon } from "./lexicon.ts";
import { columnSums, normalizeRows } from "./tables.ts";
import { UNLABELLED, type LabelledText, type Tagging } from "./tagging.ts";

export interface Subclasses extends Tagging {
  /** The label of each subclass. */
  readonly labelOf: Int32Array;
  /** The likeliest subclass of each token. */
  readonly subclassOf: Int32Array;
}

const ROUNDS = 3;
const ITERATIONS_AFTER_SPLIT = 20;
const ITERATIONS_AFTER_MERGE = 3;
/** A round that would make more states than this is left out, since time grows with their square. */
const MOST_STATES = 128;
/** A split that gains less log-likelihood is undone, even if it is in the better half. */
const LEAST_GAIN = 5;
/** In tokens: how strongly a word, and a row of transitions, are drawn towards those of the whole tag. */
const WORD_SMOOTHING = 0.5;
const TRANSITION_SMOOTHING = 5;
const UNSEEN_TRANSITION = 0.1;

/** Expected counts, from which the model follows. */
interface Refinement {
  readonly labelOf: readonly number[];
  readonly counts: Hmm;
}

/** Each new state takes this share of these old ones. */
type Sources = readonly { readonly states: readonly number[]; readonly share: number }[];

function regrouped({ labelOf, counts }: Refinement, sources: Sources): Refinement {
  const [old, states] = [counts.states, sources.length];
  const typeCount = counts.emissions.length / old;
  const { transitions, emissions } = emptyHmm(states, typeCount);
  const withEdge = [...sources, { states: [old], share: 1 }];
  withEdge.forEach((from, r) =>
    withEdge.forEach((to, s) => {
      for (const a of from.states)
        for (const b of to.states)
          transitions[r * (states + 1) + s] += from.share * to.share * counts.transitions[a * (old + 1) + b];
    }),
  );
  sources.forEach((source, s) => {
    for (const a of source.states)
      for (let type = 0; type < typeCount; type++)
        emissions[type * states + s] += source.share * counts.emissions[type * old + a];
  });
  return { labelOf: sources.map((source) => labelOf[source.states[0]]), counts: { states, transitions, emissions } };
}

/** For each state, the sum of `values` over the states of its label. */
function byLabel(values: Float64Array, labelOf: readonly number[]): Float64Array {
  const sums: number[] = [];
  labelOf.forEach((label, s) => (sums[label] = (sums[label] ?? 0) + values[s]));
  return Float64Array.from(labelOf, (label) => sums[label]);
}

function transitionsOf({ labelOf, counts }: Refinement, shares: Float64Array): Float64Array {
  const width = counts.states + 1;
  const transitions = counts.transitions.slice();
  for (let r = 0; r < width; r++) {
    const wholeTag = Float64Array.from({ length: width }, (_, s) => UNSEEN_TRANSITION * (shares[s] ?? 1));
    for (let sibling = 0; sibling < width; sibling++)
      if (labelOf[sibling] === labelOf[r])
        for (let s = 0; s < width; s++) wholeTag[s] += counts.transitions[sibling * width + s];
    normalize(wholeTag);
    for (let s = 0; s < width; s++) transitions[r * width + s] += TRANSITION_SMOOTHING * wholeTag[s];
  }
  normalizeRows(transitions, width);
  return transitions;
}

/** The word types of one text, as the training data knows them. */
interface Words {
  readonly tagEmissions: readonly Float64Array[];
  /** -1 for an unseen word. */
  readonly trainingTypes: readonly number[];
}

function modelOf(refinement: Refinement, { tagEmissions, trainingTypes }: Words): Hmm {
  const { labelOf, counts } = refinement;
  const { states } = counts;
  const sizes = columnSums(counts.emissions, states).map((size) => size + Number.EPSILON);
  const shares = byLabel(sizes, labelOf).map((total, s) => sizes[s] / total);
  const emissions = new Float64Array(trainingTypes.length * states);
  const seen = new Float64Array(tagEmissions[0].length);
  trainingTypes.forEach((known, type) => {
    seen.fill(0);
    for (let s = 0; known >= 0 && s < states; s++) seen[labelOf[s]] += counts.emissions[known * states + s];
    for (let s = 0; s < states; s++) {
      const count = known < 0 ? 0 : counts.emissions[known * states + s];
      const favour = (count / shares[s] + WORD_SMOOTHING) / (seen[labelOf[s]] + WORD_SMOOTHING);
      emissions[type * states + s] = tagEmissions[type][labelOf[s]] * favour;
    }
  });
  return { states, transitions: transitionsOf(refinement, shares), emissions };
}

class Trainer {
  private readonly lexicon: Lexicon;
  private readonly types: Vocabulary;
  private readonly words: Words;

  constructor(private readonly training: LabelledText) {
    this.lexicon = new Lexicon(training);
    this.types = new Vocabulary(training.text.types);
    this.words = this.wordsOf(training.text);
  }

  wordsOf({ types }: Text): Words {
    return {
      tagEmissions: types.map((spelling) => this.lexicon.emissionsOf(spelling)),
      trainingTypes: types.map((spelling) => this.types.idOf(spelling)),
    };
  }

  fit(refinement: Refinement, iterations: number, run: Run): Refinement {
    for (let iteration = 0; iteration < iterations; iteration++) {
      const counts = emptyHmm(refinement.labelOf.length, this.types.size);
      run.report(iteration / iterations, this.likelihood(refinement, counts));
      refinement = { ...refinement, counts };
    }
    return refinement;
  }

  /** States `2k` and `2k + 1` are the halves of one state. */
  merge(refinement: Refinement, run: Run): Refinement {
    const pairs = Array.from({ length: refinement.labelOf.length / 2 }, (_, pair) => [2 * pair, 2 * pair + 1]);
    const merging = (isMerged: (pair: number) => boolean): Refinement =>
      regrouped(
        refinement,
        pairs
          .flatMap((pair, at) => (isMerged(at) ? [pair] : pair.map((state) => [state])))
          .map((states) => ({ states, share: 1 })),
      );
    const whole = this.likelihood(refinement);
    const gains = pairs.map((_, pair) => {
      run.report(pair / pairs.length);
      return whole - this.likelihood(merging((other) => other === pair));
    });
    const least = Math.max(gains.toSorted((a, b) => a - b)[pairs.length >> 1], LEAST_GAIN);
    return merging((pair) => gains[pair] < least);
  }

  private likelihood(refinement: Refinement, counts?: Hmm): number {
    const { text, tags } = this.training;
    const { labelOf } = refinement;
    const constrain: Constraint = (token, nodes, at) => {
      for (let s = 0; tags[token] !== UNLABELLED && s < labelOf.length; s++)
        if (labelOf[s] !== tags[token]) nodes[at + s] = 0;
    };
    return passOver(text, modelOf(refinement, this.words), { counts, constrain });
  }
}

function halved(refinement: Refinement, run: Run): Refinement {
  const halves = refinement.labelOf.flatMap((_, state) => Array(2).fill({ states: [state], share: 0.5 }));
  const result = regrouped(refinement, halves);
  for (const table of [result.counts.emissions, result.counts.transitions])
    for (let at = 0; at < table.length; at++) table[at] *= 1 + STARTING_NOISE * run.random.uniform();
  return result;
}

function refine(trainer: Trainer, { labels, text }: LabelledText, run: Run): Refinement {
  const unsplit = { labelOf: [...labels.keys()], counts: emptyHmm(labels.length, text.types.length) };
  let refinement = trainer.fit(unsplit, ITERATIONS_AFTER_MERGE, partOf(run, 0, 0));
  for (let round = 0; round < ROUNDS && 2 * refinement.labelOf.length <= MOST_STATES; round++) {
    const part = partOf(run, round / ROUNDS, (round + 1) / ROUNDS);
    refinement = trainer.fit(halved(refinement, run), ITERATIONS_AFTER_SPLIT, partOf(part, 0, 0.5));
    refinement = trainer.merge(refinement, partOf(part, 0.5, 0.9));
    refinement = trainer.fit(refinement, ITERATIONS_AFTER_MERGE, partOf(part, 0.9, 1));
  }
  return refinement;
}

/** `training` has at least one labelled token. */
export function splitAndMerge(training: LabelledText, text: Text, run: Run): Subclasses {
  const { labels } = training;
  const trainer = new Trainer(training);
  const refinement = refine(trainer, training, run);
  const { labelOf } = refinement;
  const states = labelOf.length;
  const probabilities = new Float32Array(text.tokens.length * labels.length);
  const subclassOf = new Int32Array(text.tokens.length);
  const visit = (token: number, marginals: Float64Array): void => {
    for (let at = 0; at < marginals.length; at += states, token++) {
      for (let s = 0; s < states; s++) probabilities[token * labels.length + labelOf[s]] += marginals[at + s];
      subclassOf[token] = argmax(marginals, at, at + states);
    }
  };
  passOver(text, modelOf(refinement, trainer.wordsOf(text)), { visit });
  return { labels, probabilities, labelOf: Int32Array.from(labelOf), subclassOf };
}
