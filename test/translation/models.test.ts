import { expect, test } from "vitest";
import { toText } from "../../server/src/corpus/text.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { sparseMatrix } from "../../server/src/models/math/sparse.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { alignByAgreement } from "../../server/src/models/translation/agreement.ts";
import { toBitext } from "../../server/src/models/translation/bitext.ts";
import { heaviestMatching } from "../../server/src/models/translation/comparable/matching.ts";
import { findCandidates } from "../../server/src/models/translation/crf/features.ts";
import { AlignmentCrf } from "../../server/src/models/translation/crf/model.ts";
import { SparseDescent } from "../../server/src/models/translation/crf/train.ts";
import { JUMP_KINDS, jumpKind, Lattice } from "../../server/src/models/translation/lattice.ts";
import { expectTrueGradient } from "../support/gradient.ts";

const textOf = (...lines: string[]) => toText(lines.map((line) => line.split(" ")));

/** Every sequence of `length` numbers from -1 up to `limit`. */
function sequences(length: number, limit: number): number[][] {
  if (length === 0) return [[]];
  return sequences(length - 1, limit).flatMap((start) =>
    Array.from({ length: limit + 1 }, (_, at) => [...start, at - 1]),
  );
}

test.each([
  [1, 1],
  [4, 2],
  [3, 9],
  [4, 6],
])("the lattice sums over all alignments of %i words to %i", (steps, states) => {
  const random = new Random(steps + states);
  const lattice = new Lattice(9);
  for (const array of [lattice.weights, lattice.nulls, lattice.jumps])
    array.set(array.map(() => 0.2 + random.uniform()));
  const posteriors = new Float64Array(steps * states);
  const jumpCounts = new Float64Array((states + 1) * JUMP_KINDS);
  let total = 0;
  for (const path of sequences(steps, states)) {
    const places = [0, ...path.filter((state) => state >= 0).map((state) => state + 1), states + 1];
    const jumps = places.slice(1).map((place, at) => places[at] * JUMP_KINDS + jumpKind(place - places[at]));
    const weight = [
      ...path.map((state, t) => (state < 0 ? lattice.nulls[t] : lattice.weights[t * states + state])),
      ...jumps.map((jump) => lattice.jumps[jump]),
    ].reduce((product, factor) => product * factor);
    total += weight;
    path.forEach((state, t) => state >= 0 && (posteriors[t * states + state] += weight));
    for (const jump of jumps) jumpCounts[jump] += weight;
  }
  expect(lattice.infer(steps, states)).toBeCloseTo(Math.log(total), 9);
  posteriors.forEach((weight, cell) => expect(lattice.weights[cell]).toBeCloseTo(weight / total, 9));
  jumpCounts.forEach((weight, jump) => expect(lattice.jumpCounts[jump]).toBeCloseTo(weight / total, 2));
});

test("the CRF's gradient is that of its loss", () => {
  const bitext = toBitext(textOf("la casa", "la flor", "una casa"), textOf("the house", "the flower", "a house"));
  const candidates = findCandidates(bitext, {
    posteriors: alignByAgreement(bitext, {}, quietRun()),
    dictionary: [["casa", "house"]],
    sourceClasses: Int32Array.of(0, 1, 1, 0),
    targetClasses: Int32Array.of(0, 1, 1, 0),
  });
  const crf = new AlignmentCrf(bitext, candidates, 2);
  const random = new Random(1);
  expectTrueGradient(
    (point, gradient) => {
      crf.weights.set(point);
      return crf.loss(bitext.grids[0], (feature, slope) => (gradient[feature] += slope));
    },
    crf.weights.map(() => random.uniform() - 0.5),
  );
});

test("the L1 penalty leaves a feature with little evidence at exactly zero", () => {
  const weights = new Float64Array(2);
  const { addSlope } = new SparseDescent(weights);
  for (const slope of [-0.4, 0.3, -0.2]) addSlope(0, slope);
  for (const slope of [-0.4, -0.3, -0.2]) addSlope(1, slope);
  expect(weights[0]).toBe(0);
  expect(weights[1]).toBeGreaterThan(0);
});

test.each([1, 2, 3, 4, 5])("the auction finds the heaviest matching (seed %i)", (seed) => {
  const random = new Random(seed);
  const weights = Array.from({ length: 5 }, () => Array.from({ length: 4 }, () => random.uniform() - 0.2));
  const weightOf = (matching: number[]) =>
    matching.some((column, row) => column >= 0 && matching.indexOf(column) < row)
      ? -Infinity
      : matching.reduce((total, column, row) => total + (weights[row][column] ?? 0), 0);
  const found = heaviestMatching(sparseMatrix(weights.map((row) => row.entries())));
  expect(weightOf([...found])).toBeCloseTo(Math.max(...sequences(5, 4).map(weightOf)), 2);
});

test("a fixed link teaches the aligner about other sentences", () => {
  const bitext = toBitext(textOf("ka mo", "ka mo", "ka mo"), textOf("red fish", "red fish", "red fish"));
  const crossing = (fixed?: Map<number, number[]>) => alignByAgreement(bitext, { fixed }, quietRun()).slice(8);
  expect([...crossing()].map(Math.round)).toEqual([1, 0, 0, 1]);
  expect(
    [
      ...crossing(
        new Map([
          [0, [1]],
          [1, [0]],
          [2, [1]],
          [3, [0]],
        ]),
      ),
    ].map(Math.round),
  ).toEqual([0, 1, 1, 0]);
});
