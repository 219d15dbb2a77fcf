import { expect, test } from "vitest";
import { Random } from "../../server/src/models/math/random.ts";
import { Lattice, type Span } from "../../server/src/models/sequence/lattice.ts";

function randomLattice(seed: number) {
  const random = new Random(seed);
  const draw = () => (random.uniform() < 0.2 ? 0 : 3 * random.uniform());
  const states = 1 + random.below(3);
  const lattice = new Lattice(states, Float64Array.from({ length: (states + 1) ** 2 }, draw));
  lattice.reset(1 + random.below(5), 1 + random.below(4));
  for (let at = 0; at < lattice.size; at++) lattice.weights[at] = draw();
  return lattice;
}

/** Every path that has any weight, heaviest first. */
function allPaths(lattice: Lattice) {
  const { states, length, longest } = lattice;
  const paths: { spans: Span[]; weight: number; steps: number[] }[] = [];
  const grow = (spans: Span[], weight: number, steps: number[]) => {
    const start = spans.at(-1)?.end ?? 0;
    const row = (spans.at(-1)?.state ?? states) * (states + 1);
    if (start === length)
      paths.push({ spans, weight: weight * lattice.transitions[row + states], steps: [...steps, row + states] });
    for (let end = start + 1; end <= Math.min(length, start + longest); end++) {
      for (let state = 0; state < states; state++) {
        const step = lattice.transitions[row + state] * lattice.weights[lattice.at(start, end, state)];
        grow([...spans, { start, end, state }], weight * step, [...steps, row + state]);
      }
    }
  };
  grow([], 1, []);
  const total = paths.reduce((sum, { weight }) => sum + weight, 0);
  return { total, paths: paths.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight) };
}

const close = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 9));

test("totals, marginals and best paths agree with listing every path", () => {
  for (let seed = 0; seed < 80; seed++) {
    const lattice = randomLattice(seed);
    const { total, paths } = allPaths(lattice);
    const marginals = new Float64Array(lattice.size);
    const [wantedCounts, counts] = [0, 1].map(() => new Float64Array(lattice.transitions.length));
    for (const { spans, weight, steps } of paths) {
      for (const { start, end, state } of spans) marginals[lattice.at(start, end, state)] += weight / total;
      for (const step of steps) wantedCounts[step] += weight / total;
    }
    expect(Math.exp(lattice.forwardBackward(counts))).toBeCloseTo(total, 6);
    expect([...lattice.marginals.subarray(0, lattice.size)]).toEqual(close(marginals));
    expect([...counts]).toEqual(close(wantedCounts));
    const weights = lattice.best(6).map(({ logWeight }) => logWeight);
    expect(weights).toEqual(close(paths.slice(0, 6).map(({ weight }) => Math.log(weight))));
    if (paths.length === 1 || paths[0]?.weight > paths[1]?.weight * 1.001)
      expect(lattice.best()[0].spans).toEqual(paths[0].spans);
  }
});

test("paths are drawn in proportion to their weight", () => {
  const random = new Random(1);
  for (let seed = 0; seed < 8; seed++) {
    const lattice = randomLattice(seed);
    const { total, paths } = allPaths(lattice);
    const draws = Array.from({ length: 3000 }, () => JSON.stringify(lattice.sample(random)));
    for (const { spans, weight } of paths.slice(0, 3))
      expect(draws.filter((draw) => draw === JSON.stringify(spans)).length / 3000).toBeCloseTo(weight / total, 1);
  }
});

test("a long sequence does not underflow", () => {
  const lattice = new Lattice();
  lattice.reset(5000, 2);
  for (let start = 0; start < 5000; start += 2) lattice.weights[lattice.at(start, start + 2)] = 1e-9;
  expect(lattice.forwardBackward()).toBeCloseTo(2500 * Math.log(1e-9));
  expect(lattice.marginals[lattice.at(10, 12)]).toBeCloseTo(1);
  expect(lattice.best(2).map(({ spans }) => spans.length)).toEqual([2500]);
});
