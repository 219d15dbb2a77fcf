/** Petrov, Barrett, Thibaux and Klein (2006), "Learning Accurate, Compact, and Interpretable Tree Annotation". */
import { partOf, type Run } from "../../run.ts";
import {
  expectedCounts,
  NEGLIGIBLE_IN_TRAINING,
  reestimate,
  treebankCounts,
  weightsFrom,
  type Treebank,
} from "./em.ts";
import { InsideOutside } from "./inside-outside.ts";
import { GLUE } from "./rules.ts";
import { divided, frequencies, grouped, type Grouping, type Table } from "./table.ts";

const NOISE = 0.5;
const STEPS_AFTER_SPLIT = 22;
const STEPS_AFTER_MERGE = 5;
const SHARE_MERGED = 0.5;
/** The grammar that prunes for the final one tells apart the subcategories of this many rounds. */
const ROUNDS_OF_PROJECTION = 2;

export interface Refined {
  readonly counts: Table;
  /** The ancestor of each subcategory in an early round. */
  readonly ancestors: Grouping;
}

/** Splits every subcategory into `ways`, but for those of the root and the glue. */
export function splitting(sizes: Int32Array, ways: number): Grouping {
  return Array.from(sizes, (size, symbol) =>
    symbol <= GLUE ? [0] : Array.from({ length: size * ways }, (_, at) => Math.floor(at / ways)),
  );
}

/** For each pair of sisters, about how much log likelihood it would cost to merge them. */
function mergeLosses({ rules, forests }: Treebank, counts: Table): Float64Array[] {
  const [weights, totals, scorer] = [
    weightsFrom(rules, counts),
    frequencies(rules, counts),
    new InsideOutside(NEGLIGIBLE_IN_TRAINING),
  ];
  const losses = Array.from(counts.sizes, (size) => new Float64Array(size >> 1));
  for (const forest of forests) {
    if (scorer.run(forest, weights) === 0) continue;
    const { inside, outside, offsets } = scorer;
    forest.symbols.forEach((symbol, node) => {
      const [loss, total] = [losses[symbol], totals[symbol]];
      for (let pair = 0, at = offsets[node]; pair < loss.length; pair++, at += 2) {
        const share = total[2 * pair] / (total[2 * pair] + total[2 * pair + 1] || 1);
        const apart = inside[at] * outside[at] + inside[at + 1] * outside[at + 1];
        const merged = (share * inside[at] + (1 - share) * inside[at + 1]) * (outside[at] + outside[at + 1]);
        loss[pair] -= Math.log(Math.max(1 - apart, 0) + merged + Number.EPSILON);
      }
    });
  }
  return losses;
}

function merging(losses: readonly Float64Array[]): Grouping {
  const ranked = losses.flatMap((ofSymbol) => [...ofSymbol]).sort((a, b) => a - b);
  const leastKept = ranked[Math.floor(ranked.length * SHARE_MERGED)];
  return losses.map((ofSymbol) => {
    let next = 0;
    const groups = [...ofSymbol].flatMap((loss) => (loss < leastKept ? [next, next++] : [next++, next++]));
    return groups.length > 0 ? groups : [0];
  });
}

export function splitAndMerge(treebank: Treebank, rounds: number, run: Run): Refined {
  const { rules } = treebank;
  let counts = treebankCounts(treebank);
  let ancestors = splitting(counts.sizes, 1);
  for (let round = 0; round < rounds; round++) {
    const part = (from: number, to: number): Run => partOf(run, (round + from) / rounds, (round + to) / rounds);
    const parents = splitting(counts.sizes, 2);
    counts = divided(rules, counts, parents, NOISE, run.random);
    reestimate(treebank, counts, STEPS_AFTER_SPLIT, part(0, 0.9));
    const groups = merging(mergeLosses(treebank, counts));
    counts = grouped(rules, counts, groups);
    reestimate(treebank, counts, STEPS_AFTER_MERGE, part(0.9, 1));
    ancestors = splitting(counts.sizes, 1).map((own, symbol) =>
      round < ROUNDS_OF_PROJECTION
        ? own
        : own.map((at) => ancestors[symbol][parents[symbol][groups[symbol].indexOf(at)]]),
    );
  }
  return { counts: expectedCounts(treebank, weightsFrom(rules, counts)), ancestors };
}
