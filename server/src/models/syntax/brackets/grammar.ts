/** Learns a grammar from trees by one of the methods. */
import { partOf, type Run } from "../../run.ts";
import { sum } from "../../math/vectors.ts";
import { treebankCounts, weightsFrom, type Treebank } from "./em.ts";
import { inferHdp } from "./hdp.ts";
import { countTags, Lexicon, type TagCounts } from "./lexicon.ts";
import { readRules, type Rules, type Tree } from "./rules.ts";
import { splitAndMerge } from "./split-merge.ts";
import { subcategories, type Subcategory } from "./subcategories.ts";
import { grouped, type Table } from "./table.ts";

export const GRAMMAR_METHODS = ["latent", "pcfg", "hdp"];

/** How many words the treebank needs for each round of splitting. */
const WORDS_FOR_ROUNDS = [200, 800, 3200, 50_000];
/** Grammars from different random starts err differently, so their product beats each (Petrov 2010). */
const GRAMMARS_IN_PRODUCT = 4;
/** A fourth round takes twice as long as all before it. */
const MOST_ROUNDS_IN_PRODUCT = 3;

export interface Grammar extends Rules {
  readonly tagCounts: TagCounts;
  /** The weights with no subcategories, which fill the chart. */
  readonly unsplit: Table;
  /** Projections that prune the chart further, the coarsest first. */
  readonly projections: readonly Table[];
  /** The weights whose rule posteriors are multiplied. */
  readonly experts: readonly Table[];
  readonly subcategories: readonly Subcategory[];
}

type Refinement = Pick<Grammar, "projections" | "experts">;

function latentGrammars(treebank: Treebank, rounds: number, count: number, run: Run): Refinement {
  const { rules } = treebank;
  const members = Array.from({ length: count }, (_, at) =>
    splitAndMerge(treebank, rounds, partOf(run, at / count, (at + 1) / count)),
  );
  const [{ counts, ancestors }] = members;
  return {
    projections: [weightsFrom(rules, grouped(rules, counts, ancestors))],
    experts: members.map((member) => weightsFrom(rules, member.counts)),
  };
}

function refine(treebank: Treebank, wordCount: number, method: string | undefined, run: Run): Refinement {
  if (method === "pcfg") {
    return { projections: [], experts: [weightsFrom(treebank.rules, treebankCounts(treebank))] };
  }
  if (method === "hdp") return { projections: [], experts: [inferHdp(treebank, run)] };
  const rounds = WORDS_FOR_ROUNDS.filter((words) => words <= wordCount).length;
  if (method === "latent") return latentGrammars(treebank, rounds, 1, run);
  return latentGrammars(treebank, Math.min(rounds, MOST_ROUNDS_IN_PRODUCT), GRAMMARS_IN_PRODUCT, run);
}

/** There must be at least one tree. */
export function learnGrammar(trees: readonly Tree[], method: string | undefined, run: Run): Grammar {
  const tagCounts = countTags(trees);
  const treebank = readRules(trees, new Lexicon(tagCounts));
  const { rules, categories } = treebank;
  const weights = refine(treebank, sum(trees.map(({ words }) => words.length)), method, run);
  const unsplit = weightsFrom(rules, treebankCounts(treebank));
  return {
    rules,
    categories,
    tagCounts,
    unsplit,
    ...weights,
    subcategories: subcategories(treebank, trees, weights.experts[0]),
  };
}
