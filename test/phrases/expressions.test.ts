import fc from "fast-check";
import { expect, test } from "vitest";
import { expressionsOf, withNewExpression } from "../../server/src/corpus/expressions.ts";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { logisticLoss } from "../../server/src/layers/phrases/training.ts";
import { expectTrueGradient } from "../support/gradient.ts";

test("any expressions, overlapping ones too, read back as they were written", () => {
  const expression = fc.record({
    words: fc.subarray([0, 1, 2, 3, 4], { minLength: 1 }),
    category: fc.constantFrom("VID", "LVC.full", undefined),
  });
  const empty: Sentence = { comments: [], words: [..."abcde"].map((form) => ({ form, values: {} })) };
  fc.assert(
    fc.property(fc.uniqueArray(expression, { selector: ({ words }) => words.join() }), (wanted) => {
      const sentence = wanted.reduce(
        (marked, { words, category }) => withNewExpression(marked, words, category),
        empty,
      );
      expect(expressionsOf(sentence).sort((a, b) => a.id - b.id)).toEqual(
        wanted.map((each, at) => ({ ...each, id: at + 1 })),
      );
    }),
    { seed: 1 },
  );
});

test("the gradient of the candidates' loss", () => {
  expectTrueGradient(
    (scores, gradient) => {
      gradient.set(scores);
      return logisticLoss([true, false, true])(gradient);
    },
    Float64Array.of(0.3, 2, -4),
  );
});
