import { expect, test } from "vitest";
import { readDictionary } from "../../server/src/formats/resources/dictionary.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { inventSentences, inventWords, spell } from "./languages.ts";

const [ours, theirs] = [inventWords(60, 1), inventWords(60, 2, "bdgvzhwj")];
const sentences = inventSentences(200, 60, 1);
const backwards = {
  a: spell(sentences, ours),
  b: spell(
    sentences.map((words) => words.toReversed()),
    theirs,
  ),
};

function run(files: Record<string, string>, command: string) {
  const { stdout, stderr, status } = glossator(folderWith(files), ...command.split(" "));
  const lines = stdout.split("\n").slice(0, -1);
  return { stderr, status, lines, rows: lines.map((line) => line.split("\t")) };
}

test.each(["", " --method agreement", " --method crf"])("align%s follows a reversed word order", (method) => {
  const { lines } = run(backwards, `align a b${method}`);
  expect(lines.filter((line) => line === "0-4 1-3 2-2 3-1 4-0").length).toBeGreaterThan(190);
});

test("empty and overlong sentences keep their places", () => {
  const { lines, stderr } = run({ a: `\nno\n${"la ".repeat(500)}\nOslo\n`, b: "yes\r\n\r\nthe\r\noslo" }, "align a b");
  expect(lines).toEqual(["", "", "", "0-0"]);
  expect(stderr).toContain("a:3: not aligned");
});

test("files of different lengths are refused with both counts", () => {
  const { status, stderr } = run({ a: "x\ny\nz\n", b: "x\ny\n" }, "align a b");
  expect([status, stderr]).toEqual([1, expect.stringContaining("a has 3 lines and b has 2")]);
});

test("a dictionary outweighs word order", () => {
  const files = { a: "trano mena\n", b: "red house\n", d: "Trano\thouse\nmena\tred\n" };
  expect(run(files, "align a b").lines).toEqual(["0-0 1-1"]);
  expect(run(files, "align a b --dictionary d").lines).toEqual(["0-1 1-0"]);
});

test("names in another script are linked by the letters that other names taught", () => {
  const names = inventWords(400, 3);
  const cyrillic = names.map((name) =>
    name.replace(/./g, (letter) => "пткмнслраеиоу"["ptkmnslraeiou".indexOf(letter)]),
  );
  const lone = [...names.keys()].slice(60, -3).map((name) => [name]);
  const sorted = sentences.map((words) => words.toSorted());
  const files = {
    a: spell([...sentences, ...lone, [397, 398, 399]], cyrillic),
    b: spell([...sorted, ...lone, [399, 397, 398]], names),
  };
  expect(run(files, "align a b").lines.at(-1)).toBe("0-1 1-2 2-0");
});

test("lexicon lists each word's translation, most confident first", () => {
  const { rows } = run(backwards, "lexicon a b");
  expect(rows.slice(0, 55).filter(([word, other]) => theirs[ours.indexOf(word)] !== other)).toEqual([]);
  const scores = rows.map((row) => Number(row[2]));
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test("lexicon --comparable grows a seed dictionary from contexts alone", () => {
  const seeds = ours
    .slice(0, 20)
    .map((word, at) => `${word}\t${theirs[at]}\n`)
    .join("");
  const files = { a: spell(inventSentences(2000, 60, 1), ours), b: spell(inventSentences(1800, 60, 2), theirs), seeds };
  const { rows } = run(files, "lexicon a b --comparable --dictionary seeds");
  expect(rows.filter(([word, other]) => theirs[ours.indexOf(word)] === other).length).toBeGreaterThan(50);
  expect(run(files, "lexicon a b --comparable").stderr).toContain("--dictionary");
});

const ancestors = inventWords(150, 4);
const daughtersOf = (word: string) => [
  word.replace(/k(?=[ei])/g, "s"),
  word.replace(/e/g, "i"),
  word.replace(/p/g, "f").slice(0, -1),
];
const tableOf = (isShown: (row: number) => boolean) =>
  `gloss\tproto\tnorth\tsouth\twest\n${ancestors.map((word, at) => `${[at, isShown(at) ? word : "", ...daughtersOf(word)].join("\t")}\n`).join("")}`;

test.each([
  ["with examples", (row: number) => row % 3 > 0, 148],
  ["without any", () => false, 125],
])("cognates reconstructs the ancestor %s", (_, isShown, least) => {
  const [, ...rows] = run({ t: tableOf(isShown) }, "cognates t --reconstruct Proto").rows;
  expect(rows.map((row) => row.slice(2))).toEqual(ancestors.map(daughtersOf));
  expect(rows.filter((row, at) => row[1] === ancestors[at]).length).toBeGreaterThanOrEqual(least);
});

test("cognates lists sound changes with their contexts, and names the columns when one is unknown", () => {
  const files = { t: tableOf(() => true) };
  const changes = run(files, "cognates t").rows.map((row) => row.slice(1, 5).join(" "));
  expect(changes).toEqual(expect.arrayContaining(["north k s _i", "south e i _", "west a ∅ _#"]));
  expect(run(files, "cognates t --reconstruct east").stderr).toContain("only proto, north, south, west");
});

test.each([
  "perro\tdog\nperro\thound\ncasa\thouse\n",
  "\uFEFFSource\tTarget\r\n\r\nperro\tdog, hound\r\ncasa\thouse\t0.9",
  '# my words\nperro;"dog; hound"\ncasa;house\n;\n',
  "perro dog\nperro hound\ncasa house\n",
])("a dictionary may be written as %j", (text) => {
  expect(readDictionary(text, "d").join(" ")).toBe("perro,dog perro,hound casa,house");
});

test("a dictionary line with no translation is named", () => {
  expect(() => readDictionary("perro\tdog\ncasa\n", "d")).toThrow('d:2: "casa" has no translation');
});
