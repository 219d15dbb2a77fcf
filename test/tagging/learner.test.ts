import { expect, test } from "vitest";
import { addTransitions, chainLoss, chainMarginals, UNDECIDED } from "../../server/src/layers/chain-learner.ts";
import { choiceLoss, Items, Learner } from "../../server/src/layers/learner.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { analyseEnglish } from "../../server/src/models/tagging/english.ts";
import { expectTrueGradient } from "../support/gradient.ts";

const [LENGTH, STATES] = [3, 3];
const STICKINESS = [1, 5, 0.5];
const { random } = quietRun();
const scores = Float64Array.from({ length: (LENGTH + STATES + 2) * STATES }, () => 2 * random.uniform());
const paths = Array.from({ length: STATES ** LENGTH }, (_, n) => [n % 3, Math.floor(n / 3) % 3, Math.floor(n / 9)]);

function totalWeight(decided: number[]) {
  const step = (row: number, state: number) => scores[(LENGTH + row) * STATES + state];
  return paths
    .filter((path) => decided.every((state, at) => state === UNDECIDED || state === path[at]))
    .map((path) =>
      path.reduce(
        (total, s, at) =>
          total +
          scores[at * STATES + s] +
          (path[at - 1] === s ? Math.log(STICKINESS[at]) : 0) +
          step(path[at - 1] ?? STATES, s),
        step(STATES + 1, path[2]),
      ),
    )
    .reduce((total, score) => total + Math.exp(score), 0);
}

test.each([[[2, 0, 1]], [[UNDECIDED, 1, UNDECIDED]]])("the chain's loss for %j is that of all its paths", (decided) => {
  const loss = chainLoss(STATES, decided, STICKINESS);
  expect(loss(scores.slice())).toBeCloseTo(Math.log(totalWeight([]) / totalWeight(decided)));
  expectTrueGradient((point, gradient) => (gradient.set(point), loss(gradient)), scores);
});

test("the chain's marginals heed what is decided", () => {
  const marginals = chainMarginals(scores, STATES, [UNDECIDED, 1, UNDECIDED], STICKINESS);
  expect(marginals[2]).toBeCloseTo(totalWeight([2, 1]) / totalWeight([UNDECIDED, 1]));
});

test("transitions are learned, and survive being saved and widened", () => {
  const items = new Items();
  for (let at = 0; at < 4; at++) items.endItem();
  addTransitions(items, 2);
  const learner = new Learner({ width: 2 });
  const lesson = learner.lessonOf({ items, loss: chainLoss(2, [0, 1, 0, 1]) });
  for (let step = 0; step < 30; step++) learner.step(lesson, 0.5);
  const saved = new Learner(learner.toWeights());
  expect(chainMarginals(saved.score(items), 2, [])[7]).toBeGreaterThan(0.9);
  expect(saved.widened(3).weightOf(items.keys[0], 1)).toBe(saved.weightOf(items.keys[0], 1));
});

test.each(["fit", "step"])("%s comes to trust the opinion that is right, and not the one that is noise", (way) => {
  const examples = Array.from({ length: 60 }, () => {
    const right = random.below(3);
    const items = new Items();
    items.endItem();
    items.addOpinion(1, new Float32Array(3).with(right, 1));
    items.addOpinion(2, new Float32Array(3).with(random.below(3), 1));
    return { items, loss: (given: Float64Array) => choiceLoss(given, [right]) };
  });
  const learner = new Learner({ width: 3 });
  if (way === "fit") learner.fit(examples, { l2: 1, iterations: 30 }, quietRun());
  else for (const example of examples) learner.step(learner.lessonOf(example), 0.5);
  expect(learner.weightOf(1)).toBeGreaterThan(2);
  expect(Math.abs(learner.weightOf(2))).toBeLessThan(0.7);
});

test.each([
  "They/PRON have/VERB a/DET dog’s/NOUN bone/NOUN",
  "They/PRON have/AUX already/ADV left/VERB",
  "Great/ADJ food/NOUN in/ADP Dakar/PROPN",
  "He/PRON left/VERB without/SCONJ paying/VERB",
])("English is tagged as UD tags it: %s", (line) => {
  const words = line.split(" ").map((word) => word.split("/"));
  expect(analyseEnglish(words.map(([form]) => form)).map(({ tag }) => tag)).toEqual(words.map(([, tag]) => tag));
});
