import fc from "fast-check";
import { expect, test } from "vitest";
import { choiceLoss, Items, Learner } from "../../server/src/layers/learner.ts";
import { KeyIndex } from "../../server/src/models/math/key-index.ts";
import { minimize } from "../../server/src/models/math/lbfgs.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { Restaurant } from "../../server/src/models/math/restaurant.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { forwardBackward } from "../../server/src/models/sequence/chain.ts";
import { editAlignment, editDistance } from "../../server/src/models/sequence/edit-distance.ts";
import { expectTrueGradient } from "../support/gradient.ts";

test.each([1, 2, 4])("chain inference over %i positions agrees with enumeration", (length) => {
  const random = new Random(length);
  const states = 3;
  const draw = (size: number) => Float64Array.from({ length: size }, () => 3 * random.uniform());
  const chain = { length, states, nodes: draw(length * states).with(1, 0), transitions: draw(16) };
  const paths = Array.from({ length: states ** length }, (_, code) =>
    [...code.toString(states).padStart(length, "0")].map(Number),
  );
  const steps = (path: number[]) => [states, ...path].map((from, t) => from * 4 + (path[t] ?? states));
  const weigh = (path: number[]) =>
    path.reduce((product, state, t) => product * chain.nodes[t * states + state], 1) *
    steps(path).reduce((product, step) => product * chain.transitions[step], 1);
  const total = paths.reduce((sum, path) => sum + weigh(path), 0);
  const expected = (count: (path: number[]) => number) =>
    paths.reduce((sum, path) => sum + (count(path) * weigh(path)) / total, 0);

  const [marginals, counts] = [new Float64Array(length * states), new Float64Array(16)];
  expect(forwardBackward(chain, marginals, counts)).toBeCloseTo(Math.log(total));
  marginals.forEach((p, at) =>
    expect(p).toBeCloseTo(
      expected((path) => Number(path[Math.floor(at / states)] === at % states)),
      8,
    ),
  );
  counts.forEach((count, at) =>
    expect(count).toBeCloseTo(
      expected((path) => steps(path).filter((step) => step === at).length),
      8,
    ),
  );
});

test("L-BFGS finds the bottom of Rosenbrock's valley", () => {
  const point = Float64Array.of(-1.2, 1);
  const valley = ([x, y]: Float64Array, gradient: Float64Array) => {
    gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
    return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
  };
  minimize(valley, point, { iterations: 2000, tolerance: 1e-12 }, quietRun());
  expect([...point]).toEqual([expect.closeTo(1, 3), expect.closeTo(1, 3)]);
});

test("an edit alignment costs the edit distance", () => {
  expect(editDistance("kitten", "sitting")).toBe(3);
  const word = fc.string({ unit: fc.constantFrom("a", "b", "c") });
  const costsAlike = (a: string, b: string) =>
    editAlignment(a, b).filter(([i, j]) => a[i] !== b[j]).length === editDistance(a, b);
  fc.assert(fc.property(word, word, costsAlike), { seed: 1 });
});

test("a key index numbers keys in order of arrival", () => {
  const numbersInOrder = (keys: number[]) => {
    const index = new KeyIndex(keys);
    expect([...index.keys()]).toEqual([...new Set(keys)]);
    expect(keys.map((key) => index.keys()[index.idOf(key)])).toEqual(keys);
  };
  fc.assert(fc.property(fc.array(fc.integer(), { size: "medium" }), numbersInOrder), { seed: 1 });
});

test("a restaurant's probabilities sum to one, and it empties again", () => {
  const [restaurant, random, orders] = [new Restaurant(1.5, 0.3), new Random(1), [0, 0, 1, 0, 2, 1, 0]];
  for (const dish of orders) restaurant.add(dish, 0.25, random);
  expect([0, 1, 2, 3].reduce((sum, dish) => sum + restaurant.probability(dish, 0.25), 0)).toBeCloseTo(1);
  for (const dish of orders) restaurant.remove(dish, random);
  expect([restaurant.customers, restaurant.tables]).toEqual([0, 0]);
});

test("the loss of a choice has the right gradient", () =>
  expectTrueGradient(
    (point, gradient) => {
      gradient.set(point);
      return choiceLoss(gradient, [0, 2]);
    },
    Float64Array.of(0.3, -1, 2, 0.5),
  ));

test("the learner's fit reaches the frequencies of its examples", () => {
  const items = new Items();
  items.add(7);
  items.endItem();
  const learner = new Learner({ width: 2 });
  const examples = [0, 0, 0, 1].map((label) => ({
    items,
    loss: (scores: Float64Array) => choiceLoss(scores, [label]),
  }));
  learner.fit(examples, { l2: 1e-6, iterations: 50 }, quietRun());
  const [first, second] = new Learner(learner.toWeights()).score(items);
  expect(Math.exp(first - second)).toBeCloseTo(3, 1);
});
