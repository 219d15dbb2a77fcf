import { describe, expect, test } from "vitest";
import { toText } from "../../server/src/corpus/text.ts";
import { digamma, logGamma } from "../../server/src/models/math/gamma.ts";
import { sparseMatrix } from "../../server/src/models/math/sparse.ts";
import { truncatedSvd } from "../../server/src/models/math/svd.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { trigramMarginals } from "../../server/src/models/sequence/trigram.ts";
import { contrastiveLoss, NEIGHBOURHOODS } from "../../server/src/models/tagging/methods/contrastive.ts";
import { hmmLoss } from "../../server/src/models/tagging/methods/feature-hmm.ts";
import { propagate } from "../../server/src/models/tagging/methods/graph.ts";
import { mixtureObjective } from "../../server/src/models/tagging/methods/helpers.ts";
import { emptyHmm, normalizeHmm, type Hmm } from "../../server/src/models/tagging/methods/hmm.ts";
import { objectiveOf, parameterCount } from "../../server/src/models/tagging/methods/log-linear.ts";
import { featureMatrix, spellingFeatures } from "../../server/src/models/tagging/methods/spelling.ts";
import { tagDictionary } from "../../server/src/models/tagging/methods/tagging.ts";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expectTrueGradient } from "../support/gradient.ts";

const { random } = quietRun(7);
const draws = (length: number, shift = 0) => Float64Array.from({ length }, () => random.uniform() + shift);
const total = (values: number[]) => values.reduce((a, b) => a + b, 0);
const randomHmm = (states: number, types: number) => ({
  states,
  transitions: draws((states + 1) ** 2, 0.1),
  emissions: draws(states * types, 0.1),
});

/** Every way of taking one item from each list. */
function choices(lists: readonly (readonly number[])[]): number[][] {
  return lists.reduce<number[][]>((ways, list) => ways.flatMap((way) => list.map((item) => [...way, item])), [[]]);
}

function weightOf(words: number[], { states, transitions, emissions }: Hmm) {
  const paths = choices(words.map(() => [...Array(states).keys()]));
  return total(
    paths.map((path) =>
      [...path, states].reduce(
        (weight, state, at) =>
          weight *
          transitions[(path[at - 1] ?? states) * (states + 1) + state] *
          (at < words.length ? emissions[words[at] * states + state] : 1),
        1,
      ),
    ),
  );
}

const text = toText([["dogs", "bark", "bark", "cats"], [], ["cats"], ["bark", "dogs"]]);
const model = {
  features: featureMatrix(text.types.map(spellingFeatures)),
  dictionary: tagDictionary(["N", "V"], 3, [[0, 0]]),
  l2: 0.5,
};

describe("contrastive estimation", () => {
  const words = [0, 1, 1, 2];
  const distinct = (all: number[][]) => [...new Map(all.map((sentence) => [sentence.join(), sentence])).values()];
  const deletions = words.map((_, at) => words.toSpliced(at, 1));
  const swaps = [0, 1, 2].map((at) => words.toSpliced(at, 2, words[at + 1], words[at]));
  const stretches = words.flatMap((_, at) => words.slice(at).map((_, more) => words.toSpliced(at, more + 1)));
  const neighbours = {
    del1word: distinct([words, ...deletions]),
    trans1: distinct([words, ...swaps]),
    delortrans1: distinct([words, ...deletions, ...swaps]),
    del1subseq: [words, ...stretches.filter(({ length }) => length > 0)],
    length: choices(words.map(() => [0, 1, 2])),
  };

  test.each(NEIGHBOURHOODS)("%s sums over just its sentences", (name) => {
    const weights = randomHmm(2, 3);
    const loss = contrastiveLoss(toText([["a", "b", "b", "c"]]), name)(weights, emptyHmm(2, 3));
    const all = total(neighbours[name].map((sentence) => weightOf(sentence, weights)));
    expect(loss).toBeCloseTo(Math.log(all / weightOf(words, weights)), 9);
  });

  test.each(NEIGHBOURHOODS)("%s has the true gradient", (name) =>
    expectTrueGradient(objectiveOf(model, contrastiveLoss(text, name)), draws(parameterCount(model), -0.5)),
  );

  test("a very long sentence does not underflow", () => {
    const long = toText([Array.from({ length: 3000 }, (_, at) => "abc"[at % 3])]);
    expect(contrastiveLoss(long, "delortrans1")(randomHmm(2, 3), emptyHmm(2, 3))).toBeLessThan(20);
  });
});

test("the feature HMM has the true gradient", () =>
  expectTrueGradient(objectiveOf(model, hmmLoss(text)), draws(parameterCount(model), -0.5)));

test("the mixture of helpers has the true gradient", () => {
  const tables = [0, 1].map(() => normalizeHmm(randomHmm(2, 3)).transitions);
  const objective = mixtureObjective(text, { ...model, base: randomHmm(2, 3) }, tables);
  expectTrueGradient(objective, draws(2 * model.features.columnCount + 3 * tables.length, -0.5));
});

test("trigram marginals equal those of all paths", () => {
  const positions = [[0, 1], [2], [0, 1, 2], [1, 2]].map((states) => ({ states, weights: [...draws(states.length)] }));
  const table = draws(64);
  const transition = (a: number, b: number, c: number) => table[16 * a + 4 * b + c];
  const paths = choices(positions.map(({ states }) => [...states.keys()]));
  const weights = paths.map((path) => {
    const states = [3, 3, ...path.map((k, at) => positions[at].states[k]), 3];
    const steps = states
      .slice(2)
      .map((c, at) => transition(states[at], states[at + 1], c) * (positions[at]?.weights[path[at]] ?? 1));
    return steps.reduce((a, b) => a * b);
  });
  trigramMarginals(positions, 3, transition).forEach((marginal, at) =>
    marginal.forEach((share, k) =>
      expect(share).toBeCloseTo(total(weights.filter((_, path) => paths[path][at] === k)) / total(weights), 9),
    ),
  );
});

test("labels spread along a graph, and the sparse penalty removes the faint ones", () => {
  const graph = { vertexCount: 3, from: [0, 1], to: [1, 2], weights: [1, 0.03] };
  const seeds = Float64Array.of(100, 0, 0, 0, 0, 100);
  const [smooth, sparse] = [propagate(graph, seeds, "uniform"), propagate(graph, seeds, "sparse")];
  expect(smooth[2]).toBeCloseTo(1 / 1.03, 2);
  expect(smooth[3]).toBeCloseTo(0.03 / 1.03, 2);
  expect(sparse[2]).toBeGreaterThan(0.9);
  expect(sparse[3]).toBe(0);
});

test("the truncated SVD finds the rank and the singular values", async () => {
  const dense = Matrix.from1DArray(30, 4, draws(120)).mmul(Matrix.from1DArray(4, 20, draws(80, -0.5)));
  const { values, rows } = await truncatedSvd(
    sparseMatrix(dense.to2DArray().map((row) => row.entries())),
    6,
    quietRun(),
  );
  expect(values).toHaveLength(4);
  values.forEach((value, at) => expect(value).toBeCloseTo(new SingularValueDecomposition(dense).diagonal[at], 4));
  expect(Math.hypot(...rows.subarray(0, 4))).toBeCloseTo(Math.hypot(...dense.getRow(0)), 4);
});

test("the gamma functions have their known values", () => {
  expect(logGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 9);
  expect(logGamma(11)).toBeCloseTo(Math.log(3628800), 9);
  expect(digamma(1)).toBeCloseTo(-0.5772156649, 9);
});
