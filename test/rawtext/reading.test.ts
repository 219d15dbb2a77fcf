import { expect, test } from "vitest";
import { orthographyTokenizer, tokenize } from "../../server/src/corpus/tokenize.ts";
import { splitSentences } from "../../server/src/formats/plain/split.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { alignSentences } from "../../server/src/models/sentence-alignment/align.ts";
import { folderWith, glossator } from "../support/cli.ts";

const spaced = (tokens: { form: string }[]) => tokens.map(({ form }) => form).join(" ");

test.each([
  ["ǃobe naǁu kʼisa, wa'ne pe7ta!", "ǃobe naǁu kʼisa , wa'ne pe7ta !"],
  ["tamin’ ny an-danitra.", "tamin’ ny an-danitra ."],
  ["'olu !xóõ ta:ka ma˥˩", "'olu !xóõ ta:ka ma˥˩"],
  ["He said ‘go home’ at 3:15...", "He said ‘ go home ’ at 3:15 ..."],
  ["می\u200cروم؟", "می\u200cروم ؟"],
  ["𞤀𞤣𞤤𞤢𞤥 👍🏽", "𞤀𞤣𞤤𞤢𞤥 👍🏽"],
  ["我們喜歡音樂。", "我們 喜歡 音樂 。"],
])("the words of %s", (text, words) => expect(spaced(orthographyTokenizer()(text))).toBe(words));

test("an orthography's own letters stay in their words, and translations split at hyphens", () => {
  expect(spaced(orthographyTokenizer("'/]")("'Olu /a] ta'."))).toBe("'Olu /a] ta' .");
  expect(spaced(tokenize("a well-known dog's"))).toBe("a well - known dog's");
});

test.each([
  ["a sentence a line", "One. Two\nThree\nFour", ["One. Two", "Three", "Four"]],
  ["a paragraph a line", "Dr. Rabe left. “Why?” she said. Go!\r\n", ["Dr. Rabe left.", "“Why?” she said.", "Go!"]],
  ["no capitals", "ana ti. bolo ka. mi su.", ["ana ti.", "bolo ka.", "mi su."]],
  ["other scripts", "他來了。「好！」वह आया। ሰላም።", ["他來了。", "「好！」", "वह आया।", "ሰላም።"]],
  [
    "wrapped paragraphs",
    "A title\n\nThe dog came home very late that\nnight. Nobody had left the door\nopen for it.",
    ["A title", "The dog came home very late that\nnight.", "Nobody had left the door\nopen for it."],
  ],
])("sentences in a text with %s", (_, text, sentences) => {
  expect(splitSentences(text).sentences.map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});

/** Sentences of an invented language, and the same word for word in another. */
function parallel(count: number, seed: number) {
  const random = new Random(seed);
  const sentences = Array.from({ length: count }, () =>
    Array.from({ length: 3 + random.below(20) }, () => random.below(150)),
  );
  const spell = (letters: string) =>
    sentences.map((words) => words.map((word) => [...String(word)].map((digit) => letters[+digit]).join("")).join(" "));
  return [spell("abcdefghij"), spell("klmnopqrst")];
}

test("sentences are paired across a gap, an addition and a merge, even where the counts agree", () => {
  const [source, target] = parallel(120, 1);
  const edited = target
    .toSpliced(90, 2, `${target[90]} ${target[91]}`)
    .toSpliced(60, 0, ...parallel(2, 2)[1])
    .toSpliced(20, 1);
  const pairs = alignSentences(source, edited);
  expect(pairs.length).toBeGreaterThan(110);
  for (const { source: first, sourceCount, target: at, targetCount } of pairs) {
    expect(edited.slice(at, at + targetCount).join(" ")).toBe(target.slice(first, first + sourceCount).join(" "));
  }
});

test.each([6, 20, 200])("a slip of two lines in %i is never paired as sure, and the rest is paired", (count) => {
  for (let seed = 1; seed <= 10; seed++) {
    const [source, target] = parallel(count, seed);
    const slipped = target.toSpliced(4, 0, parallel(1, -seed)[1][0]).toSpliced(1, 1);
    const pairs = alignSentences(source, slipped);
    const wrong = pairs.filter((pair) => slipped[pair.target] !== target[pair.source]);
    expect(wrong.filter(({ isSure }) => isSure)).toEqual([]);
    expect(pairs.length).toBeGreaterThanOrEqual(count > 6 ? count - 6 : 0);
  }
});

test("a common word that is spelled with and without an accent does not upset the pairing", () => {
  const [source, target] = parallel(100, 1);
  const edited = target.map((sentence) => `a ${sentence} á`).toSpliced(50, 1);
  expect(
    alignSentences(
      source.map((sentence) => `x ${sentence}`),
      edited,
    ).length,
  ).toBeGreaterThan(90);
});

test("a text too short to judge is paired in order, with a warning", () => {
  const folder = folderWith({
    "a.mg.txt": "Tonga izy.\nLasa aho.\nAvy isika.\n",
    "a.en.txt": "He came.\nI left.\nWe come.\n",
  });
  const { stdout, stderr } = glossator(folder, "convert", "a.mg.txt", "--to", "parallel");
  expect(stdout).toContain("Lasa aho . ||| I left .");
  expect(stderr).toContain("a.mg.txt:1: This sentence and the next 2 have been paired with a.en.txt by order alone.");
});

test("texts that do not belong together stay unpaired", () => {
  expect(alignSentences(parallel(100, 1)[0], parallel(100, 2)[1])).toEqual([]);
});

test("annotate turns a text into CoNLL-U with its translation, and says what stayed unpaired", () => {
  const folder = folderWith({
    "story.mg.txt": "\uFEFFTonga ny alika.\r\nLasa ny saka.\r\nTonga ny alika.\r\n",
    "story.en.txt": "The dog came.\n\nThe dog came.\n",
  });
  const { stdout, stderr } = glossator(folder, "annotate", "story.mg.txt");
  expect(stdout).toMatch(/^# sent_id = story-\w+\n# text = Tonga ny alika.\n# text_en = The dog came.\n1\tTonga\t/);
  expect(new Set(stdout.match(/sent_id.*/g)).size).toBe(3);
  expect(stderr).toContain("story.mg.txt:2: This sentence has no sure translation in story.en.txt.\n");
});

test("a line of megabytes is refused", () => {
  const folder = folderWith({ "long.txt": `short\n${"word ".repeat(400_000)}` });
  expect(glossator(folder, "annotate", "long.txt")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^long.txt:2: this line is over the limit/),
  });
});
