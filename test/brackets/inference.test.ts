import { expect, test } from "vitest";
import { brackets } from "../../server/src/formats/brackets/brackets.ts";
import { Document } from "../../server/src/formats/document.ts";
import { trainingTrees } from "../../server/src/layers/brackets/trees.ts";
import { sum } from "../../server/src/models/math/vectors.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { Chart } from "../../server/src/models/syntax/brackets/chart.ts";
import { indexRules } from "../../server/src/models/syntax/brackets/rule-index.ts";
import { NOTHING, PASS, type Forest } from "../../server/src/models/syntax/brackets/forest.ts";
import { learnGrammar } from "../../server/src/models/syntax/brackets/grammar.ts";
import { InsideOutside } from "../../server/src/models/syntax/brackets/inside-outside.ts";
import { Parser } from "../../server/src/models/syntax/brackets/parser.ts";
import { emptyTable, type Table } from "../../server/src/models/syntax/brackets/table.ts";
import { TREEBANK } from "./fixtures.ts";

const treesOf = (text: string) => trainingTrees(new Document(brackets, text).sentencesOrFail("a.ptb"));

/** Every derivation below one subcategory of a node, with the cells of the table that it uses. */
function derivations(forest: Forest, table: Table, node: number, sub: number): { weight: number; cells: number[] }[] {
  if (node === NOTHING) return [{ weight: 1, cells: [] }];
  const subs = (child: number) => [...Array(table.sizes[forest.symbols[child]]).keys()];
  return forest.edges
    .filter(({ head }) => head === node)
    .flatMap(({ rule, left, right, factor }) => {
      if (rule === PASS)
        return derivations(forest, table, right, sub).map((d) => ({ ...d, weight: d.weight * factor }));
      const pairs = subs(left).flatMap((l) => subs(right).map((r) => [l, r]));
      return pairs.flatMap(([l, r], at) => {
        const cell = table.starts[rule] + sub * pairs.length + at;
        return derivations(forest, table, left, l).flatMap((a) =>
          derivations(forest, table, right, r).map((b) => ({
            weight: factor * table.values[cell] * a.weight * b.weight,
            cells: [cell, ...a.cells, ...b.cells],
          })),
        );
      });
    });
}

test("inside-outside agrees with listing every derivation of an ambiguous forest", () => {
  const run = quietRun();
  const grammar = learnGrammar(
    treesOf("(ROOT (X (X (A a) (A a)) (A a)))\n(ROOT (X (A a) (X (A a) (A a))))"),
    "pcfg",
    run,
  );
  const leaf = { rule: grammar.rules.findIndex(({ word }) => word === "a"), factor: 2 };
  const forest = new Chart(indexRules(grammar), [[leaf], [leaf], [leaf]], []).likelyEdges()!;
  const table = emptyTable(
    grammar.rules,
    Int32Array.from(grammar.categories, (_, symbol) => (symbol > 2 ? symbol - 1 : 1)),
  );
  table.values.forEach((_, at) => (table.values[at] = run.random.uniform()));

  const all = derivations(forest, table, forest.edges.at(-1)!.head, 0);
  const total = sum(all.map(({ weight }) => weight));
  const [expected, counts] = [table.values.map(() => 0), table.values.map(() => 0)];
  for (const { weight, cells } of all) for (const cell of cells) expected[cell] += weight / total;
  expect(forest.edges.length).toBeGreaterThan(forest.symbols.length - 1);
  expect(new InsideOutside().run(forest, table, counts) / total).toBeCloseTo(1, 9);
  counts.forEach((count, at) => expect(count).toBeCloseTo(expected[at], 9));
});

test.each(["latent", "hdp"])("%s learns that a word decides where a phrase attaches, which pcfg cannot", (method) => {
  const high = "(ROOT (VP (V see) (NP (N it)) (PP (P with) (N that))))\n";
  const low = "(ROOT (VP (V see) (NP (NP (N it)) (PP (P of) (N that)))))\n";
  const trees = treesOf((high + low).repeat(60));
  const sizes = (name: string) => {
    const parser = new Parser(learnGrammar(trees, name, quietRun()));
    return ["with", "of"].map(
      (word) => parser.parse({ words: ["see", "it", word, "that"], tags: [], brackets: [] }).brackets.length,
    );
  };
  expect(sizes(method)).toEqual([3, 4]);
  expect(new Set(sizes("pcfg")).size).toBe(1);
});

test("a parse keeps a bracket and a tag that the grammar would not choose", () => {
  const parser = new Parser(learnGrammar(treesOf(TREEBANK), undefined, quietRun()));
  const words = "wena tulu mosi ef pela".split(" ");
  const given = { label: "VP", start: 1, end: 3 };
  const free = parser.parse({ words, tags: [], brackets: [] });
  expect(free.brackets).toContainEqual(expect.objectContaining({ label: "VP", start: 1, end: 5 }));
  expect(parser.parse({ words, tags: [], brackets: [given] }).brackets).toContainEqual(expect.objectContaining(given));
  expect(parser.parse({ words, tags: ["V"], brackets: [] }).tags[0]).toBe("V");
});
