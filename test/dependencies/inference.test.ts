import { expect, test } from "vitest";
import { treeLoss } from "../../server/src/layers/syntax/dependencies/draft.ts";
import { sum } from "../../server/src/models/math/vectors.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { UNDECIDED } from "../../server/src/models/syntax/dependencies/arcs.ts";
import * as dmv from "../../server/src/models/syntax/dependencies/dmv.ts";
import { tagNumber } from "../../server/src/models/syntax/dependencies/preferences.ts";
import * as chart from "../../server/src/models/syntax/dependencies/projective.ts";
import { bestTree, spanningMarginals } from "../../server/src/models/syntax/dependencies/spanning.ts";
import { expectTrueGradient } from "../support/gradient.ts";

const { random } = quietRun(3);
const drawn = (length: number) => Float64Array.from({ length }, () => 6 * random.uniform() - 3);

function isBelow(heads: number[], word: number, top: number) {
  for (let step = 0; step < heads.length && word !== top; step++) word = heads[word];
  return word === top;
}

function allTrees(n: number) {
  const all = Array.from({ length: n ** n }, (_, code) =>
    Array.from({ length: n }, (_, at) => Math.floor(code / n ** at) % n),
  );
  return all.filter((heads) =>
    heads.some((head, root) => head === root && heads.every((word) => isBelow(heads, word, root))),
  );
}

const isProjective = (heads: number[]) =>
  heads.every((head, word) => heads.every((_, at) => (at - word) * (at - head) >= 0 || isBelow(heads, at, head)));

const arcsOf = (heads: ArrayLike<number>) => Array.from(heads, (head, word) => word * heads.length + head);

function valencesOf(heads: number[]) {
  return heads.flatMap((_, head) =>
    [chart.LEFT, chart.RIGHT].flatMap((side) => {
      const taken = heads.filter((above, word) => above === head && Math.sign(word - head) === 2 * side - 1);
      const events = taken.length === 0 ? [chart.NONE] : taken.map((_, at) => (at === 0 ? chart.FIRST : chart.FURTHER));
      return events.map((event) => chart.valenceAt(heads.length, head, side) + event);
    }),
  );
}

function expectEnumerated(marginals: typeof spanningMarginals, n: number, scores: Float64Array, trees: number[][]) {
  const weights = trees.map((parts) => Math.exp(sum(parts.map((part) => scores[part]))));
  const counts = new Float64Array(scores.length);
  trees.forEach((parts, tree) => parts.forEach((part) => (counts[part] += weights[tree] / sum(weights))));
  expect(marginals(scores, n)).toBeCloseTo(Math.log(sum(weights)), 5);
  counts.forEach((count, part) => expect(scores[part]).toBeCloseTo(count, 5));
}

test.each([1, 2, 3, 5])("sums over the trees of %i words equal those by enumeration", (n) => {
  const trees = allTrees(n);
  expectEnumerated(spanningMarginals, n, drawn(n * n), trees.map(arcsOf));
  const projective = trees.filter(isProjective).map((heads) => [...arcsOf(heads), ...valencesOf(heads)]);
  expectEnumerated(chart.projectiveMarginals, n, drawn(chart.partCount(n)), projective);
});

test("the best tree is the best of all that have one root", () => {
  const trees = allTrees(5);
  for (let trial = 0; trial < 40; trial++) {
    const scores = drawn(25);
    const total = (heads: number[]) => sum(arcsOf(heads).map((arc) => scores[arc]));
    expect([...bestTree(scores, 5)]).toEqual(trees.reduce((a, b) => (total(b) > total(a) ? b : a)));
  }
});

test.each([
  ["draft", chart.projectiveMarginals, chart.partCount(4)],
  ["revision", spanningMarginals, 16],
])("the %s's loss on a partial tree has its true gradient", (_, marginals, size) => {
  const loss = treeLoss(marginals, Int32Array.of(2, UNDECIDED, UNDECIDED, 2));
  expectTrueGradient((point, gradient) => (gradient.set(point), loss(gradient)), drawn(size));
});

test("the parts of a whole tree give the same loss and gradient as the sum over trees that agree with it", () => {
  for (const tree of allTrees(4)) {
    const heads = Int32Array.from(tree);
    const parts = chart.projectiveParts(heads);
    expect(parts !== undefined).toBe(isProjective(tree));
    if (!parts) continue;
    const quick = drawn(chart.partCount(4));
    const summed = quick.slice();
    const loss = treeLoss(chart.projectiveMarginals, heads, parts)(quick);
    expect(loss).toBeCloseTo(treeLoss(chart.projectiveMarginals, heads)(summed), 4);
    quick.forEach((slope, at) => expect(slope).toBeCloseTo(summed[at], 4));
  }
});

const tagsOf = (line: string) => Uint8Array.from(line.split(" "), tagNumber);

test("EM raises the likelihood of the tags", () => {
  const sentences = ["DET NOUN VERB", "NOUN VERB DET NOUN", "DET ADJ NOUN VERB ADV", "NOUN VERB"].map(tagsOf);
  const course: number[] = [];
  const start = dmv.initialGrammar(sentences, sentences.map(dmv.harmonicArcs));
  dmv.trainGrammar(start, sentences, { iterations: 4 }, { random, report: (_, objective) => course.push(objective!) });
  expect(course).toEqual(course.toSorted((a, b) => a - b));
  expect(course[3]).toBeGreaterThan(course[0]);
});

test("the mixture follows the helper whose word order explains the corpus", () => {
  const helper = (tags: string, ...heads: number[]) =>
    dmv.grammarOfTrees(Array(20).fill({ tags: tagsOf(tags), heads: Int32Array.from(heads) }));
  const helpers = [helper("VERB ADP NOUN", 0, 2, 0), helper("NOUN ADP VERB", 2, 0, 2)];
  const headOfAdposition = (corpus: string) => {
    const grammar = dmv.mixGrammars(helpers, Array(20).fill(tagsOf(corpus)), 8, quietRun());
    return bestTree(dmv.grammarArcs(grammar, tagsOf("NOUN ADP NOUN VERB")), 4)[1];
  };
  expect([headOfAdposition("VERB ADP NOUN"), headOfAdposition("NOUN ADP VERB")]).toEqual([2, 0]);
});
