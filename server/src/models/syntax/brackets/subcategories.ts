/** What each learned subcategory stands for, in words from the treebank. */
import { argmax } from "../../math/vectors.ts";
import { tally } from "../../math/tally.ts";
import { NEGLIGIBLE_IN_TRAINING, type Treebank } from "./em.ts";
import { NOTHING } from "./forest.ts";
import { InsideOutside } from "./inside-outside.ts";
import { GLUE, type Tree } from "./rules.ts";
import type { Table } from "./table.ts";

const EXAMPLES = 6;
const LONGEST_EXAMPLE = 4;

export interface Subcategory {
  /** Such as `NP-3`. */
  readonly name: string;
  readonly isTag: boolean;
  readonly uses: number;
  /** Its commonest words or phrases. */
  readonly examples: readonly string[];
}

/** Gives each node of each tree to its likeliest subcategory. */
export function subcategories(
  { categories, forests }: Treebank,
  trees: readonly Tree[],
  weights: Table,
): Subcategory[] {
  const texts = Array.from(weights.sizes, (size) => Array.from({ length: size }, (): string[] => []));
  const scorer = new InsideOutside(NEGLIGIBLE_IN_TRAINING);
  forests.forEach((forest, at) => {
    if (scorer.run(forest, weights) === 0) return;
    const { inside, outside, offsets } = scorer;
    const words = trees[at].words.values();
    const covered: string[][] = [[]];
    for (const { head, left, right } of forest.edges) {
      const all = right === NOTHING ? [words.next().value!] : [...covered[left], ...covered[right]];
      covered[head] = all.length > LONGEST_EXAMPLE ? [...all.slice(0, LONGEST_EXAMPLE), "…"] : all;
      for (let cell = offsets[head]; cell < offsets[head + 1]; cell++) inside[cell] *= outside[cell];
      const best = argmax(inside.subarray(offsets[head], offsets[head + 1]));
      texts[forest.symbols[head]][best].push(covered[head].join(" "));
    }
  });
  const described = categories.flatMap(({ label, kind }, symbol) =>
    (symbol <= GLUE || kind === "part" ? [] : texts[symbol]).map((uses, at) => ({
      name: `${label}-${at + 1}`,
      isTag: kind === "tag",
      uses: uses.length,
      examples: tally(uses)
        .slice(0, EXAMPLES)
        .map(([text]) => text),
    })),
  );
  return described.filter(({ uses }) => uses > 0).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}
