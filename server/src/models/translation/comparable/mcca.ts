/**
 * A lexicon from unrelated texts by matching canonical correlation analysis: Haghighi, Liang, Berg-Kirkpatrick and Klein
 * (2008). Hard EM alternates CCA on the matched words with a heaviest bipartite matching, of which it trusts more each
 * round. We fit contexts and spellings in separate CCAs, and add edit distance and frequency to an edge's weight.
 */
import { fold } from "../../../corpus/spelling.ts";
import { Vocabulary, type Text } from "../../../corpus/text.ts";
import { sparseMatrix, type Entry as Edge } from "../../math/sparse.ts";
import { dot, sum } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import type { Guidance } from "../bitext.ts";
import type { Entry } from "../lexicon.ts";
import { likeness } from "../likeness.ts";
import { canonicalSpace, type Pair } from "./cca.ts";
import { describeWords, type Features } from "./features.ts";
import { lookalikes } from "./lookalikes.ts";
import { heaviestMatching } from "./matching.ts";
import { SharedContexts } from "./shared-contexts.ts";
import { dotWithEach, largest, pointOf, type Points } from "./points.ts";

/** The share of the words that each round trusts. */
const TRUSTED_SHARES = [0.25, 0.32, 0.4, 0.45, 0.5];
const CANONICAL_DIMENSIONS = 80;
const NEIGHBOURS = 20;
const SEED_LIKENESS = 0.75;
const SHORTEST_SEED = 4;
const FEWEST_SEEDS = 10;
const SHARED_CONTEXT_WEIGHT = 1.2;
const FRAMES_WEIGHT = 0.5;
const LETTERS_WEIGHT = 0.3;
const LIKENESS_WEIGHT = 0.3;
/** Unrelated words are this alike by chance. */
const CHANCE_LIKENESS = 0.35;
const FREQUENCY_GAP_WEIGHT = 0.07;
/** The contexts of common words are measured better, up to this count. */
const FREQUENCY_WEIGHT = 0.1;
const WELL_ATTESTED = 1000;
/** An edge that beats its rivals is surer than one of the same weight that does not. */
const MARGIN_WEIGHT = 0.4;
/** The confidence that is printed as a score of one half. */
const EVEN_CONFIDENCE = 1.5;

interface Match {
  readonly pair: Pair;
  readonly confidence: number;
}

class Matcher {
  private readonly lookalikes: number[][];
  private readonly sizeRatio: number;

  constructor(
    private readonly source: Features,
    private readonly target: Features,
  ) {
    this.lookalikes = lookalikes(source.spellings, target.spellings, NEIGHBOURS);
    this.sizeRatio = sum(target.counts) / sum(source.counts);
  }

  /** Words that are spelled almost the same, one to one. */
  spellingSeeds(): Pair[] {
    const edges = this.lookalikes.map((others, word) =>
      others
        .map((other): Edge => [other, this.likenessOf(word, other)])
        .filter(([, alike]) => alike >= SEED_LIKENESS && this.source.words[word].length >= SHORTEST_SEED),
    );
    return matchesAmong(edges).map(({ pair }) => pair);
  }

  /** One round of EM. Best first. */
  async rematch(pairs: readonly Pair[], run: Run): Promise<Match[]> {
    const { source, target } = this;
    const contexts = await canonicalSpace(source.contexts, target.contexts, pairs, CANONICAL_DIMENSIONS);
    const frames = await canonicalSpace(source.frames, target.frames, pairs, CANONICAL_DIMENSIONS);
    const letters = await canonicalSpace(source.letters, target.letters, pairs, CANONICAL_DIMENSIONS);
    const scores = new Float64Array(target.words.length);
    const shared = new SharedContexts(source.neighbours, target.neighbours, pairs);
    const edges = source.words.map((_, word) => {
      run.report(word / source.words.length);
      dotWithEach(pointOf(contexts[0], word), contexts[1], scores);
      shared.addCosines(word, scores, SHARED_CONTEXT_WEIGHT);
      const candidates = new Set([...largest(scores, NEIGHBOURS), ...this.lookalikes[word]]);
      return Array.from(candidates, (other): Edge => [other, scores[other] + this.bonus(word, other, frames, letters)]);
    });
    return matchesAmong(edges);
  }

  private bonus(word: number, other: number, frames: readonly Points[], letters: readonly Points[]): number {
    const [own, others] = [Math.log(this.source.counts[word] * this.sizeRatio), Math.log(this.target.counts[other])];
    return (
      FRAMES_WEIGHT * dot(pointOf(frames[0], word), pointOf(frames[1], other)) +
      LETTERS_WEIGHT * dot(pointOf(letters[0], word), pointOf(letters[1], other)) +
      LIKENESS_WEIGHT * Math.max(0, this.likenessOf(word, other) - CHANCE_LIKENESS) -
      FREQUENCY_GAP_WEIGHT * Math.abs(own - others) +
      FREQUENCY_WEIGHT * Math.min(own, others, Math.log(WELL_ATTESTED))
    );
  }

  private likenessOf(word: number, other: number): number {
    return likeness(this.source.spellings[word], this.target.spellings[other]);
  }
}

function matchesAmong(edges: readonly (readonly Edge[])[]): Match[] {
  const matrix = sparseMatrix(edges);
  const matched = heaviestMatching(matrix);
  const rowRivals = new Float64Array(edges.length);
  const columnRivals = new Float64Array(matrix.columnCount);
  const weights = new Float64Array(edges.length);
  edges.forEach((row, word) => {
    for (const [other, weight] of row) {
      if (matched[word] === other) weights[word] = weight;
      else
        [rowRivals[word], columnRivals[other]] = [
          Math.max(rowRivals[word], weight),
          Math.max(columnRivals[other], weight),
        ];
    }
  });
  return Array.from(matched, (other, word): Match => {
    const margin = weights[word] - (rowRivals[word] + columnRivals[other]) / 2;
    return { pair: [word, other], confidence: weights[word] + MARGIN_WEIGHT * margin };
  })
    .filter(({ pair }) => pair[1] >= 0)
    .sort((a, b) => b.confidence - a.confidence);
}

function listedPairs(source: Features, target: Features, dictionary: Guidance["dictionary"] = []): Pair[] {
  const [sources, targets] = [new Vocabulary(source.words), new Vocabulary(target.words)];
  return dictionary
    .map(([word, other]): Pair => [sources.idOf(fold(word)), targets.idOf(fold(other))])
    .filter((pair) => !pair.includes(-1));
}

/** Most confident first, with scores between 0 and 1. Empty if there are too few seeds to start from. */
export async function matchLexicon(
  sourceText: Text,
  targetText: Text,
  { dictionary }: Guidance,
  run: Run,
): Promise<Entry[]> {
  const source = await describeWords(sourceText, partOf(run, 0, 0.2));
  const target = await describeWords(targetText, partOf(run, 0.2, 0.4));
  const matcher = new Matcher(source, target);
  const listed = listedPairs(source, target, dictionary);
  let found = matcher.spellingSeeds();
  if (listed.length + found.length < FEWEST_SEEDS) return [];
  let matches: Match[] = [];
  for (const [round, share] of TRUSTED_SHARES.entries()) {
    const [from, to] = [round, round + 1].map((done) => 0.4 + (0.6 * done) / TRUSTED_SHARES.length);
    matches = await matcher.rematch([...listed, ...found], partOf(run, from, to));
    if (matches.length === 0) break;
    found = matches.slice(0, Math.ceil(share * matches.length)).map(({ pair }) => pair);
  }
  return matches.map(({ pair: [word, other], confidence }) => ({
    source: source.words[word],
    target: target.words[other],
    score: 1 / (1 + Math.exp(3 * (EVEN_CONFIDENCE - confidence))),
  }));
}
