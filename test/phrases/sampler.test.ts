import { expect, test } from "vitest";
import { toText, typeCounts, type Text } from "../../server/src/corpus/text.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { Colouring } from "../../server/src/models/phrases/colouring.ts";
import { GAP_WEIGHT, SHAPE_PROBABILITY } from "../../server/src/models/phrases/prior.ts";
import { Sampler } from "../../server/src/models/phrases/sampler.ts";
import { lend, takeBack } from "../../server/src/models/phrases/seeds.ts";
import { gapsOf, patternAt } from "../../server/src/models/phrases/trie.ts";

type Partition = number[][];

function partitions(start: number, end: number): Partition[] {
  if (start === end) return [[]];
  return partitions(start, end - 1).flatMap((rest) => [
    [...rest, [end - 1]],
    ...rest.map((colour, at) => rest.with(at, [...colour, end - 1])),
  ]);
}

/** The generative story, written out with no regard for speed. */
function joint(text: Text, sentences: Partition[], concentration: number) {
  const unigram = Array.from(typeCounts(text), (count) => count / text.tokens.length);
  const drawn: string[] = [];
  let probability = 1;
  for (const colours of sentences) {
    probability /= colours.length ** colours.flat().length;
    colours.forEach((colour, nth) => {
      const pattern = patternAt(text.tokens, colour).join();
      const base = colour.reduce((product, at) => product * unigram[text.tokens[at]], SHAPE_PROBABILITY[colour.length]);
      const earlier = drawn.filter((other) => other === pattern).length;
      probability *= ((nth + 1) * (earlier + concentration * base)) / (drawn.length + concentration);
      for (const { start, end } of gapsOf(colour)) probability *= GAP_WEIGHT[end - start];
      drawn.push(pattern);
    });
  }
  return probability;
}

function posterior(text: Text, concentration: number) {
  let states: Partition[][] = [[]];
  for (let sentence = 0; sentence < text.starts.length - 1; sentence++) {
    const own = partitions(text.starts[sentence], text.starts[sentence + 1]);
    states = states.flatMap((state) => own.map((partition) => [...state, partition]));
  }
  const weights = states.map((state) => joint(text, state, concentration));
  const total = weights.reduce((a, b) => a + b);
  const firsts = (state: Partition[]) =>
    Array.from(text.tokens, (_, at) => state.flat().find((colour) => colour.includes(at))![0]);
  return new Map(states.map((state, at) => [firsts(state).join(), weights[at] / total]));
}

test.each([
  { corpus: "a b c | a d c", concentration: 100 },
  { corpus: "a b a b | a b", concentration: 2 },
  { corpus: "a b a c b", concentration: 0.5 },
])("the sampler visits each colouring of $corpus as often as enumeration says", ({ corpus, concentration }) => {
  const text = toText(corpus.split(" | ").map((line) => line.split(" ")));
  const colouring = new Colouring(text, concentration);
  const sampler = new Sampler(colouring, new Random(1));
  const SWEEPS = 40_000;
  const visits = new Map<string, number>();
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let sentence = 0; sentence < text.starts.length - 1; sentence++) sampler.visit(sentence);
    const state = colouring.firsts.join();
    visits.set(state, (visits.get(state) ?? 0) + 1);
  }
  let distance = 0;
  for (const [state, probability] of posterior(text, concentration))
    distance += Math.abs(probability - (visits.get(state) ?? 0) / SWEEPS) / 2;
  expect(distance).toBeLessThan(0.02);
});

test("a loan opens a pattern in one sweep, and leaves the counts true", () => {
  const random = new Random(1);
  const noise = () => Array.from({ length: 4 }, () => `w${random.below(300)}`);
  const lines = Array.from({ length: 2000 }, (_, nth) =>
    nth % 100 === 0 ? ["either", ...noise(), "or", ...noise()] : [...noise(), ...noise()],
  );
  const text = toText(lines);
  const countAfterOneSweep = (isSeeded: boolean) => {
    const colouring = new Colouring(text);
    const loans = isSeeded ? lend(colouring) : new Map();
    const sampler = new Sampler(colouring, random);
    lines.forEach((_, sentence) => sampler.visit(sentence));
    takeBack(colouring, loans);
    expect(colouring.counts.reduce((a, b) => a + b)).toBe(colouring.colourCount);
    return colouring.counts[colouring.trie.add(patternAt(text.tokens, [0, 5]))] ?? 0;
  };
  expect(countAfterOneSweep(false)).toBeLessThan(5);
  expect(countAfterOneSweep(true)).toBeGreaterThan(17);
});
