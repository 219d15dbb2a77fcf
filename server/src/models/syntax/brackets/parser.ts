/** Coarse-to-fine parsing with max-rule decoding: Petrov and Klein (2007), "Improved Inference for Unlexicalized Parsing". */
import { isPunctuation } from "../../../corpus/spelling.ts";
import { argmax } from "../../math/vectors.ts";
import { Chart, type Leaf, type ParseForest } from "./chart.ts";
import { bestDerivation, PASS, pruned, type Edge } from "./forest.ts";
import type { Grammar } from "./grammar.ts";
import { InsideOutside } from "./inside-outside.ts";
import { Lexicon } from "./lexicon.ts";
import { inOrder, NO_TAG, type Bracket } from "./notation.ts";
import { indexRules, type RuleIndex } from "./rule-index.ts";
import { WORD_SCALE } from "./rules.ts";

const LONGEST_EXACT = 80;
const NEGLIGIBLE = 1e-6;
const LEAST_TAG_SHARE = 3e-4;
const LEAST_PROJECTED_POSTERIOR = 1e-4;
/** One grammar's doubt cannot veto a rule altogether. */
const POSTERIOR_FLOOR = 1e-9;
const JOIN_PROBABILITY = 0.5;

export interface LikelyBracket extends Bracket {
  readonly probability: number;
}

export interface Parse {
  readonly tags: readonly string[];
  readonly brackets: readonly LikelyBracket[];
}

export interface Request {
  readonly words: readonly string[];
  /** Those that the user has decided. */
  readonly tags: readonly (string | undefined)[];
  /** No bracket of the parse crosses one of these, and it has their labels where the grammar allows. */
  readonly brackets: readonly Bracket[];
}

/** A place near the middle to cut a sentence: outside the user's brackets, and after punctuation, if it can be. */
function cutOf({ words, brackets }: Request): number {
  const scores = words.map((_, at) => {
    const offCentre = Math.abs(at / words.length - 0.5);
    if (at === 0 || offCentre > 0.4) return -Infinity;
    const inside = brackets.filter(({ start, end }) => start < at && at < end).length;
    const before = words[at - 1];
    return Number(isPunctuation(before)) + Number(/^[\p{STerm};]$/u.test(before)) - offCentre - 3 * inside;
  });
  return argmax(scores);
}

function shifted<Item extends Bracket>(brackets: readonly Item[], by: number): Item[] {
  return brackets.map((bracket) => ({ ...bracket, start: bracket.start + by, end: bracket.end + by }));
}

export class Parser {
  private readonly index: RuleIndex;
  private readonly lexicon: Lexicon;
  private readonly lexicalRules = new Map<string, number>();
  private readonly scorer = new InsideOutside(NEGLIGIBLE);

  constructor(private readonly grammar: Grammar) {
    this.index = indexRules(grammar);
    this.lexicon = new Lexicon(grammar.tagCounts);
    grammar.rules.forEach(({ parent, word }, rule) => {
      if (word !== undefined) this.lexicalRules.set(`${grammar.categories[parent].label} ${word}`, rule);
    });
  }

  /** There must be at least one word. */
  parse(request: Request): Parse {
    const { words, tags, brackets } = request;
    if (words.length > LONGEST_EXACT) return this.parseInHalves(request);
    const leaves = words.map((word, at) => this.leavesOf(word, at, tags[at]));
    let forest = new Chart(this.index, leaves, brackets).likelyEdges();
    if (!forest) return this.parseInHalves(request);
    for (const weights of this.grammar.projections)
      if (this.scorer.run(forest, weights) > 0)
        forest = pruned(forest, this.scorer.posteriors, LEAST_PROJECTED_POSTERIOR);
    return this.decode(forest, words.length);
  }

  /** The two halves are joined under the label of the first. */
  private parseInHalves(request: Request): Parse {
    const { words, tags, brackets } = request;
    const [first, second] = [
      [0, cutOf(request)],
      [cutOf(request), words.length],
    ].map(([from, to]) => {
      const within = brackets.filter(({ start, end }) => from <= start && end <= to);
      const half = this.parse({
        words: words.slice(from, to),
        tags: tags.slice(from, to),
        brackets: shifted(within, -from),
      });
      return { tags: half.tags, brackets: shifted(half.brackets, from) };
    });
    const whole = first.brackets
      .slice(0, 1)
      .map(({ label }) => ({ label, start: 0, end: words.length, probability: JOIN_PROBABILITY }));
    return { tags: [...first.tags, ...second.tags], brackets: [...whole, ...first.brackets, ...second.brackets] };
  }

  private leavesOf(word: string, position: number, decided: string | undefined): Leaf[] {
    const { lexicon } = this;
    const probabilities = lexicon.tags.includes(decided!)
      ? lexicon.tags.map((tag) => Number(tag === decided))
      : lexicon.tagProbabilities(word, position);
    const [best, entries] = [argmax(probabilities), lexicon.entries(word)];
    const scale = WORD_SCALE / lexicon.likelihood(best, probabilities[best]);
    return lexicon.tags.flatMap((tag, at) => {
      if (probabilities[at] < LEAST_TAG_SHARE * probabilities[best]) return [];
      const rule = entries
        .map((entry) => this.lexicalRules.get(`${tag} ${entry}`))
        .find((found) => found !== undefined)!;
      return { rule, factor: scale * lexicon.likelihood(at, probabilities[at]) };
    });
  }

  /** The tree with the greatest product of rule posteriors, over all its rules and all the experts. */
  private decode(forest: ParseForest, length: number): Parse {
    const { experts, rules, categories } = this.grammar;
    const { edges, starts, ends, symbols } = forest;
    const [scores, means] = [new Float64Array(edges.length), new Float64Array(edges.length)];
    for (const weights of experts) {
      this.scorer.run(forest, weights);
      for (let at = 0; at < edges.length; at++) {
        scores[at] += Math.log(this.scorer.posteriors[at] + POSTERIOR_FLOOR);
        means[at] += this.scorer.posteriors[at] / experts.length;
      }
    }
    const madeBy = ({ rule, head }: Edge): Bracket[] =>
      rule === PASS ? [] : rules[rule].labels.map((label) => ({ label, start: starts[head], end: ends[head] }));
    const keyOf = ({ label, start, end }: Bracket): string => `${start} ${end} ${label}`;
    const posteriors = new Map<string, number>();
    edges.forEach((edge, at) => {
      for (const key of madeBy(edge).map(keyOf)) posteriors.set(key, (posteriors.get(key) ?? 0) + means[at]);
    });
    const derivation = bestDerivation(forest, scores);
    const tags = new Array<string>(length).fill(NO_TAG);
    for (const { rule, head } of derivation)
      if (rule !== PASS && rules[rule].word !== undefined) tags[starts[head]] = categories[symbols[head]].label;
    const brackets = derivation
      .flatMap(madeBy)
      .map((bracket) => ({ ...bracket, probability: Math.min(1, posteriors.get(keyOf(bracket))!) }));
    return { tags, brackets: inOrder(brackets) };
  }
}
