import { expect, test } from "vitest";
import { folderWith, glossator } from "../support/cli.ts";

const STEMS = `walk jump talk look pull push kick lift paint print count climb burn turn call fill help hunt land
  lock mark mend milk open pack park plant pour rest roll sail seal shout sort spell stamp start touch train trust
  twist visit wash watch weld whisper wink work yawn yell zoom boil borrow brush cheer claim cook cover crawl dream`.split(
  /\s+/,
);
const SUFFIXES = ["", "s", "ed", "ing"];
const SPLITS = STEMS.flatMap((stem) => SUFFIXES.map((suffix) => [stem + suffix, `${stem} ${suffix}`.trim()]));
const WORDS = SPLITS.map(([word]) => word).join("\n");

const rowsOf = (output: string) =>
  output
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));

function run(files: Record<string, string>, ...args: string[]) {
  const { status, stdout, stderr } = glossator(folderWith(files), ...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return rowsOf(stdout);
}

function shareRight(rows: string[][]) {
  return SPLITS.filter(([, split], at) => rows[at][1] === split).length / SPLITS.length;
}

const AWKWARD = [
  "Walking",
  "well-walked",
  "1984s",
  "wa\u0301lke\u0301d",
  "👩‍👩‍👧s",
  "𐌰𐌹𐌽𐍃",
  "-",
  "walk".repeat(200),
  "ab".repeat(25),
];

test.each([
  ["", 0.9],
  ["lexicon", 0.9],
  ["signatures", 0.9],
  ["paramor", 0.9],
  ["multilingual", 0.8],
  ["roots", 0.9],
  ["harris", 0.5],
])("method '%s' finds regular suffixes, and keeps awkward words intact", (method, least) => {
  const rows = run(
    { words: `${WORDS}\n${AWKWARD.join("\n")}` },
    "segment",
    "words",
    ...(method ? ["--method", method] : []),
  );
  expect(shareRight(rows)).toBeGreaterThan(least);
  const awkward = rows.slice(SPLITS.length);
  expect(awkward.map(([, split]) => split.replaceAll(" ", ""))).toEqual(AWKWARD);
  expect(awkward.filter(([, split]) => / [\p{M}\p{Cs}]| \u200d|\u200d |\d \d/u.test(split))).toEqual([]);
  expect(awkward[0][1].toLowerCase()).toBe(rows[3][1]);
});

test("signatures finds prefixes", () => {
  const words = STEMS.flatMap((stem) => [stem, `un${stem}`, `re${stem}`]).join("\n");
  expect(run({ words }, "segment", "words", "--method", "signatures")).toContainEqual(["unlock", "un lock"]);
});

test("labels teach a convention that the word list does not suggest", () => {
  const gold = STEMS.slice(0, 12).flatMap((stem) => [
    `${stem}ing\t${stem} in g`,
    `${stem}s\t${stem}s`,
    `${stem}ed\t${stem}-ed`,
  ]);
  const rows = run({ words: WORDS, gold: gold.join("\r\n") }, "segment", "words", "--learn-from", "gold");
  expect(rows.slice(-3).map(([, split]) => split)).toEqual(["dreams", "dream ed", "dream in g"]);
});

test("multilingual reads a text with its translation, which must have as many lines", () => {
  const translation = SPLITS.map(([, split]) => split.toUpperCase()).join("\n");
  const args = ["segment", "words", "--method", "multilingual", "--text", "words", "--translation", "translation"];
  expect(shareRight(run({ words: WORDS, translation }, ...args))).toBeGreaterThan(0.8);
  const { status, stderr } = glossator(folderWith({ words: WORDS, translation: "one" }), ...args);
  expect([status, stderr]).toEqual([1, "translation: this has 1 lines, but the text has 240\n"]);
});

test("a list may have its counts on either side, blank lines and a byte order mark, or be empty", () => {
  const rows = run({ words: "\ufeff3\tcats\r\n\r\n     12 dogs\r\nhats\t4\r\n5;rats\r\n" }, "segment", "words");
  expect(rows.map(([word]) => word)).toEqual(["cats", "dogs", "hats", "rats"]);
  expect(run({ words: "" }, "segment", "words")).toEqual([]);
});

test.each([
  [{ words: "many,cats\n3,dogs", gold: "" }, "words:1: a line must be one word"],
  [{ words: "cats\nthe dog barks", gold: "" }, "words:2: a line must be one word"],
  [
    { words: "cats", gold: "cats\tcat s\nponies\tpony s" },
    'gold:2: the morphs "pony s" do not spell the word "ponies"',
  ],
])("a fault names its file and line", (files, message) => {
  const { status, stderr } = glossator(folderWith(files), "segment", "words", "--learn-from", "gold");
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test("a word list that is too long is refused", () => {
  const { status, stderr } = glossator(folderWith({ words: "a\n".repeat(1_000_001) }), "segment", "words");
  expect([status, stderr]).toEqual([1, expect.stringContaining("at most 1,000,000 lines")]);
});

test("roots learns stem changes, and gives an irregular form to the root that lacks one", () => {
  const silentE = ["bake", "hope", "race", "save", "tape", "wipe", "vote"];
  const words = [
    ...STEMS.flatMap((stem) => [`${stem}s`, `${stem}ed`, `${stem}ing`]),
    ...silentE.flatMap((root) => [`${root}s`, `${root}d`, `${root.slice(0, -1)}ing`]),
    ...["sings singing sang", "rings ringing rang", "drinks drinking Drank", "dranes draned draning", "ъ"]
      .join(" ")
      .split(" "),
  ];
  const roots = [...STEMS, ...silentE, "sing", "ring", "drink", "drane"].join("\n");
  const found = Object.fromEntries(run({ words: words.join("\n"), roots }, "roots", "words", "--roots", "roots"));
  expect(found).toMatchObject({ walked: "walk", hoping: "hope", sang: "sing", Drank: "drink", ъ: "ъ" });
});
