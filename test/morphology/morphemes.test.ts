import fc from "fast-check";
import { expect, test } from "vitest";
import { joinMarked, joinMorphemes, markedMorphemes, splitMorphemes } from "../../server/src/corpus/morphemes.ts";

test.each([
  ["tam-u=la", 0, ["tam", "-u", "=la"]],
  ["lu~lupe-sa", 0, ["lu", "~lupe", "-sa"]],
  ["D<in>akor", 0, ["Dakor", "<in>"]],
  ["<PFV>gather", 0, ["gather", "<PFV>"]],
  ["Ø-lem-i", 1, ["Ø-", "lem", "-i"]],
  ["=i", 0, ["=i"]],
  ["-", 0, ["-"]],
])("%s is listed morpheme by morpheme", (value, stem, marked) => {
  expect(markedMorphemes(splitMorphemes(value), stem)).toEqual(marked);
});

test("morphemes that carry their own marks join into a word", () => {
  expect(joinMarked(["Ø-", "lem", "-i", "=ka"])).toBe("Ø-lem-i=ka");
  expect(joinMarked(["ni-", "-ta", "sun", "flower"])).toBe("ni-ta-sun-flower");
});

test("joining undoes splitting, whatever was typed", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."ab-=~<>. 𞤀") });
  fc.assert(
    fc.property(typed, (value) => joinMorphemes(splitMorphemes(value)) === value),
    { seed: 1, numRuns: 2000 },
  );
});
