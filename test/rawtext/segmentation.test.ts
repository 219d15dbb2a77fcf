import { expect, test } from "vitest";
import { boundaryLoss } from "../../server/src/layers/tokens/boundaries.ts";
import { wordsOfLines } from "../../server/src/layers/tokens/unspaced.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { uniformSpelling } from "../../server/src/models/segmentation/spelling.ts";
import { Utterances } from "../../server/src/models/segmentation/utterances.ts";
import { WordProcess } from "../../server/src/models/segmentation/word-process.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { expectTrueGradient } from "../support/gradient.ts";

const WORDS = "mika tolu s&ne buri pefo rug hadu wel zoti nimo kube ja".split(" ");

test.each(["best", "hdp", "dp", "mdl"] as const)("%s finds the words of an invented language", (method) => {
  const random = new Random(1);
  const gold = Array.from({ length: 300 }, () =>
    Array.from({ length: 1 + random.below(4) }, () => WORDS[random.below(WORDS.length)]),
  );
  const found = wordsOfLines(
    gold.map((words) => words.join("")),
    [],
    method,
    quietRun(),
  );
  expect(found.filter((words, line) => words.join() === gold[line].join()).length).toBeGreaterThan(250);
});

test.each([
  ["unigram", { words: 2 }],
  ["bigram", { words: 2, bigrams: 1.5 }],
])("the %s sampler draws an utterance's segmentations as often as the model has them", (_, concentrations) => {
  // No bigram comes twice, so each has a table of its own and the chances can be written out.
  const utterances = new Utterances([["a", "bc"], ["ab"], "abc"]);
  const [base, counts] = [uniformSpelling(utterances, 0.5), new Map<string, number>()];
  const sampler = new WordProcess(utterances, base, concentrations, new Random(1));
  const draws = 20_000;
  for (let draw = 0; draw < draws; draw++) {
    sampler.sweep();
    const ends = sampler.ends.slice(-3).join("");
    counts.set(ends, (counts.get(ends) ?? 0) + 1);
  }
  const isBigram = "bigrams" in concentrations;
  const seen = ["$ a", "a bc", "bc $", "$ ab", "ab $"].map((pair) => pair.split(" "));
  const drawn = seen.map(([, word]) => word).filter((word) => isBigram || word !== "$");
  const unigram = (word: string) =>
    (drawn.filter((other) => other === word).length + 2 * (word === "$" ? 0.5 : 0.5 / 6 ** word.length)) /
    (drawn.length + 2);
  const bigram = (previous: string, word: string) => {
    const after = seen.filter(([first]) => first === previous);
    return (after.filter(([, second]) => second === word).length + 1.5 * unigram(word)) / (after.length + 1.5);
  };
  const weightOf = (words: string[]) =>
    isBigram
      ? [...words, "$"].reduce((product, word, at) => product * bigram(words[at - 1] ?? "$", word), 1)
      : words.reduce((product, word) => (product * unigram(word)) / 5, 1);
  const cuts = { "001": ["abc"], "101": ["a", "bc"], "011": ["ab", "c"], "111": ["a", "b", "c"] };
  const total = Object.values(cuts).reduce((sum, words) => sum + weightOf(words), 0);
  for (const [ends, words] of Object.entries(cuts)) {
    expect(Math.abs((counts.get(ends) ?? 0) / draws - weightOf(words) / total)).toBeLessThan(0.01);
  }
});

test("the loss of boundaries has a true gradient, and ignores the gaps that nobody decided", () => {
  const loss = boundaryLoss([true, undefined, false]);
  expectTrueGradient((point, gradient) => (gradient.set(point), loss(gradient)), Float64Array.of(0.3, -1, 2));
});

test("tokenize keeps each line and its letters, and learns from examples", () => {
  const folder = folderWith({ "zh.txt": "他們喜歡舒爾曼。\r\n\r\n我們 3.5\r\n", "done.txt": "舒爾曼 在 這裡 。\n" });
  expect(glossator(folder, "tokenize", "zh.txt", "--learn-from", "done.txt").stdout).toBe(
    "他們 喜歡 舒爾曼 。\n\n我們 3.5\n",
  );
});
