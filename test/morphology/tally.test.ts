import { expect, test } from "vitest";
import { hashText, mix } from "../../server/src/corpus/hash.ts";
import { Tally } from "../../server/src/models/glossing/tally.ts";
import { quietRun } from "../../server/src/models/run.ts";

function contextsThatCollide(one: string, other: string) {
  const { random } = quietRun();
  const contexts = Array.from({ length: 200_000 }, () => (random.uniform() * 2 ** 32) | 0);
  const byKey = new Map(contexts.map((context) => [mix(context, hashText(one)), context]));
  const second = contexts.find((context) => byKey.has(mix(context, hashText(other))))!;
  return [byKey.get(mix(second, hashText(other)))!, second];
}

test("an unseen answer stays possible when the keys of two others collide", () => {
  const [first, second] = contextsThatCollide("a", "b");
  const tally = new Tally();
  tally.add(first, "a", 1);
  tally.add(second, "b", 1);
  expect(tally.count(second, hashText("b"))).toBe(2);
  expect(tally.probability(second, hashText("c"), 0.1)).toBeGreaterThan(0);
});
