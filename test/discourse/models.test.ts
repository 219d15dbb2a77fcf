import { expect, test } from "vitest";
import { NAME, PRONOUN, sampleEntities } from "../../server/src/models/discourse/entities.ts";
import { ADJUNCT, Linkings, ROLES, SORTS, trainLinkings } from "../../server/src/models/discourse/linkings.ts";
import { arrowsOf, inVotedOrder, Narratives } from "../../server/src/models/discourse/narrative.ts";
import { quietRun } from "../../server/src/models/run.ts";

test("the sampler follows heads and agreement, and never parts or joins decided entities", () => {
  const name = (head: number, number: number, fixed = -1) => ({ kind: NAME, head, traits: [0, -1, number], fixed });
  const pronoun = (number: number) => ({ kind: PRONOUN, head: 0, traits: [0, -1, number], fixed: -1 });
  const mentions = Array.from({ length: 60 }, (_, document) => {
    const [a, b, c] = [1, 2, 3].map((head) => 3 * document + head);
    const story = [
      name(a, 1),
      name(b, 2),
      pronoun(1),
      name(b, 2),
      name(c, 1, 2 * document),
      name(c, 1, 2 * document + 1),
    ];
    return story.map((mention) => ({ ...mention, document }));
  }).flat();
  const sample = sampleEntities(mentions, quietRun()).at(-1)!;
  const together = (a: number, b: number) =>
    sample.filter((_, at) => at % 6 === 0 && sample[at + a] === sample[at + b]).length;
  expect(together(1, 3)).toBeGreaterThan(50);
  expect(together(0, 2)).toBeGreaterThan(40);
  expect(together(1, 2)).toBeLessThan(6);
  expect(together(4, 5)).toBe(0);
});

test("before training, the posterior of roles is the prior summed over all labellings", () => {
  const dependents = (["subject", "object"] as const).map((sort, at) => ({ sort, position: at, word: at }));
  const joint = ROLES.map((_, first) =>
    ROLES.map((_, second) => {
      const skipsArg1 = Math.max(first, second) > 1 && first !== 1 && second !== 1;
      return first === second && first !== ADJUNCT
        ? 0
        : SORTS.subject[first] * SORTS.object[second] * (skipsArg1 ? 0.25 : 1);
    }),
  );
  const total = joint.flat().reduce((sum, chance) => sum + chance);
  const posteriors = new Linkings().posteriors({ verb: 1, dependents });
  joint.forEach((row, role) => expect(posteriors[role]).toBeCloseTo(row.reduce((sum, chance) => sum + chance) / total));
});

test("EM finds that the lone subject of a verb is what it otherwise has as its object", () => {
  const dependent = (sort: "subject" | "object", word: number) => ({ sort, position: sort.length, word });
  const instances = Array.from({ length: 400 }, (_, at) => [
    { verb: 1, dependents: [dependent("subject", at % 5), dependent("object", 10 + (at % 5))] },
    { verb: 1, dependents: [dependent("subject", 10 + (at % 5))] },
  ]).flat();
  expect(new Linkings().posteriors(instances[1])[1]).toBeLessThan(0.5);
  expect(trainLinkings(instances, quietRun()).posteriors(instances[1])[1]).toBeGreaterThan(0.9);
});

test("events are scored by discounted PMI, and a chain keeps only the arrows that do not follow from others", () => {
  const narratives = new Narratives(
    [
      [0, 1],
      [0, 1],
      [2, 3],
    ],
    [0, 0, 0, 0],
    [2, 2, 1, 5],
  );
  expect(narratives.score(0, 1)).toBeCloseTo(Math.log(2 / 6 / (2 / 6) ** 2) * (2 / 3) ** 2);
  // Two pairs of its own, and for the rest the back-off, which is shared out by spread.
  expect([...narratives.expectations([0])]).toEqual([300, 302, 150, 750].map((part) => expect.closeTo(part / 1502, 6)));
  expect(narratives.clusters()).toEqual([
    [0, 1],
    [2, 3],
  ]);
  const margin = (a: number, b: number) => a - b;
  expect(inVotedOrder([1, 3, 2], margin)).toEqual([3, 2, 1]);
  expect(arrowsOf([3, 2, 1], margin)).toEqual([
    [1, 2],
    [0, 1],
  ]);
});
