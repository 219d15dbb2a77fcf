import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cohensKappa, krippendorffsAlpha } from "../../server/src/models/agreement/coefficients.ts";
import { parsed } from "../discourse/fixture.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

test("kappa matches the example in Cohen (1960), table 2", () => {
  const table = [
    [88, 14, 18],
    [10, 40, 10],
    [2, 6, 12],
  ];
  const units = table.flatMap((row, a) => row.flatMap((count, b) => Array(count).fill([String(a), String(b)])));
  expect(
    cohensKappa(
      units.map(([a]) => a),
      units.map(([, b]) => b),
    ),
  ).toBeCloseTo(0.492, 3);
});

test.each([
  [["0100000010", "1110010000"], 0.095],
  [["aabbdcccedda", "babbbccceddd"], 0.692],
  [["123321412...", "1233224125.3", ".3332342251.", "12332441251."], 0.743],
])("alpha matches Krippendorff's (2011) example %#", (coders, alpha) => {
  const units = [...coders[0]].map((_, unit) =>
    coders.map((labels) => (labels[unit] === "." ? undefined : labels[unit])),
  );
  expect(krippendorffsAlpha(units)).toBeCloseTo(alpha, 3);
});

const compared = (...texts: string[]) => {
  const files = Object.fromEntries(texts.map((text, at) => [`${at}.conllu`, text]));
  return glossator(folderWith(files), "compare", ...Object.keys(files), "--json");
};
const layersOf = (...texts: string[]) => JSON.parse(compared(...texts).stdout).layers;
const rows = (...words: string[]) =>
  `${words
    .map((word) => word.split(" "))
    .map(([form, head, relation, misc], at) => [at + 1, form, "_", "_", "_", "_", head, relation, "_", misc].join("\t"))
    .join("\n")}\n\n`;

test("files in another order and with other tokens are aligned first", () => {
  const { stdout, stderr, status } = compared(conllu("a/X b/Y \n cd/X e/Y f/Z"), conllu("c/X d/X e/Y f/Y \n a/X b/Y"));
  expect(JSON.parse(stdout).layers.upos).toMatchObject({
    words: 4,
    accuracy: 0.75,
    confusion: expect.arrayContaining([{ values: ["Z", "Y"], count: 1 }]),
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining("1 word of")]);
});

test("three files are compared pair by pair, without their undecided words", () => {
  const { upos } = layersOf(conllu("a/X b/Y"), conllu("a/X b/X"), conllu("a/X b"));
  expect(upos.accuracy).toBeCloseTo((0.5 + 1 + 1) / 3);
});

test("boundaries, expressions and arcs have their own scores", () => {
  const layers = layersOf(
    rows("abc 2 det MSeg=a-b-c|Expr=1:X", "de 0 root Expr=1", "f 2 obj:x Expr=2:Y", "g 2 obl Expr=2"),
    rows("abc 2 nmod MSeg=a-bc|Expr=7:X", "de 0 root Expr=7", "f 2 obj _", "g 3 obl _"),
  );
  expect([layers.mseg.boundaryF1, layers.mwe.expressionF1, layers.head.uas, layers.head.las]).toEqual([
    2 / 3,
    2 / 3,
    0.75,
    0.5,
  ]);
});

test("texts that differ are shown where they part", () => {
  const { status, stderr } = compared(conllu("a/X b/Y \n the cat sat"), conllu("a/X b/Y \n the dog sat"));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/0\.conllu:6: the cat sat\n1\.conllu:6: the dog sat/)]);
});

test("a file is compared with a git revision, in a table with a confusion matrix", () => {
  const folder = folderWith({ "a.conllu": conllu("a/X b/Y") });
  for (const step of ["init", "add .", "commit -m Start"]) {
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...step.split(" ")], {
      cwd: folder,
      stdio: "pipe",
    });
  }
  writeFileSync(join(folder, "a.conllu"), conllu("a/X b/X"));
  expect(glossator(folder, "compare", "a.conllu", "--revision", "HEAD").stdout).toMatch(/upos +2 +50\.0%[^]*Y +1 +·/);
});

test("the editor gets the same report, under the folder's conventions, and a broken file is named", async () => {
  const glossed = (gloss: string) => `\\t ka mosi\n\\eng the ${gloss}\n\n`;
  const files = ["dog", "cat"].map((gloss) => ({ name: `${gloss}.igt`, text: glossed(gloss) }));
  const server = await startServer({ "dog.igt": files[0].text, "glossator.json": '{"markers": {"gloss": "eng"}}' });
  const file = await server.open("dog.igt", "interlinear");
  expect(await file.request("glossator/compare", { uri: file.uri, files })).toMatch(/^gloss +2 +50\.0%/m);
  const broken = [files[0], { name: "b.conllu", text: "1\tka\n" }];
  await expect(file.request("glossator/compare", { uri: file.uri, files: broken })).rejects.toThrow(/b\.conllu:1: /);
});

test("entities are compared whatever their IDs, and trees by their brackets", () => {
  const story = (...[a, b, c]: string[]) =>
    parsed(`Mira/2/nsubj/Entity=(${a}) fed/0/root goats/2/obj/Entity=(${b}) \n she/2/nsubj/Entity=(${c}) left/0/root`);
  const folder = folderWith({
    "a.conllu": story("e1", "e2", "e1"),
    "same.conllu": story("e8", "e1", "e8"),
    "other.conllu": story("e1", "e2", "e2"),
    "a.ptb": "(S (NP-SBJ (N ka)) (VP (V tulu) (NP (N pela))))\n",
    "b.ptb": "(S (NP (N ka)) (VP (V tulu)) (NP (N pela)))\n",
  });
  const layers = (...names: string[]) => JSON.parse(glossator(folder, "compare", ...names, "--json").stdout).layers;
  expect(layers("a.conllu", "same.conllu").entity).toMatchObject({ accuracy: 1, mentionF1: 1 });
  expect(layers("a.conllu", "other.conllu").entity).toMatchObject({ accuracy: 0.8, mentionF1: 1 });
  expect(layers("a.ptb", "b.ptb").tree.bracketF1).toBe(0.75);
});
