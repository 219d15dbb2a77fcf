import { expect, test } from "vitest";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { TREEBANK } from "./fixtures.ts";

const PARSED = "(ROOT (S (NP (D zib) (N wena)) (VP (V tulu) (NP (D ka) (N mosi)))))";

test("parse gives every line a tree, however odd or long, and keeps empty lines", () => {
  const long = Array(60).fill("ka mosi tulu zib pela").join(" ");
  const folder = folderWith({ "t.ptb": TREEBANK, "in.txt": `zib wena tulu ka mosi\r\n\r\nef ef ( ka\r\n${long}\r\n` });
  const lines = glossator(folder, "parse", "in.txt", "--learn-from", "t.ptb").stdout.split("\n");
  const wordsOf = (line: string) => line.replace(/\(\S+ |\)/g, "");
  expect(lines.slice(0, 2)).toEqual([PARSED, ""]);
  expect(lines.slice(2, 4).map(wordsOf)).toEqual(["ef ef -LRB- ka", long]);
  expect(lines[3].split("(NP (D ka) (N mosi))").length).toBeGreaterThan(55);
});

test("a tree is learned from even when its own words are to be parsed", () => {
  const folder = folderWith({ "t.ptb": `\uFEFF${PARSED}`, "in.txt": "zib wena tulu ka mosi" });
  expect(glossator(folder, "parse", "in.txt", "--learn-from", "t.ptb").stdout).toBe(`${PARSED}\n`);
});

test("a broken treebank is refused with its line", () => {
  const folder = folderWith({ "t.ptb": `${TREEBANK}(ROOT (N a)\n`, "in.txt": "a\n" });
  const { status, stderr } = glossator(folder, "parse", "in.txt", "--learn-from", "t.ptb");
  expect([status, stderr]).toEqual([1, expect.stringContaining("t.ptb:6: This bracket is never closed")]);
});

test("the editor suggests a tree round the user's brackets, and accepting finishes it", async () => {
  const server = await startServer({ "a.ptb": `${TREEBANK}(ROOT zib wena tulu ka mosi)\n` });
  const file = await server.open("a.ptb", "brackets");
  const labels = async () => (await file.hints("tree")).map(({ data }) => data.value.split(" ")[0]);
  expect(await labels()).toEqual(["(ROOT(S(NP*", "*)", "(VP*", "(NP*", "*))))"]);

  await file.edit((await file.hints("tree"))[3].textEdits!);
  expect(file.text).toBe(`${TREEBANK}(ROOT zib wena tulu (NP ka mosi))\n`);

  await file.setText(`${TREEBANK}(ROOT zib (XP wena tulu) ka mosi)\n`);
  expect((await labels()).slice(1, 3)).toEqual(["(XP*", "*)"]);

  await file.setText(`${TREEBANK}(ROOT zib wena tulu (NP-OBJ ka mosi))\n`);
  await server.idle();
  await file.acceptSentence("zib wena");
  expect(file.text).toBe(`${TREEBANK}${PARSED.replace("(NP (D ka", "(NP-OBJ (D ka")}\n`);
});
