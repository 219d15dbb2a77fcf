import { expect, test } from "vitest";
import { folderWith, glossator } from "../support/cli.ts";
import { column } from "../support/corpus.ts";
import { cupt, linesWith, translated } from "./fixture.ts";

function phrases(files: Record<string, string>, ...args: string[]) {
  const { stdout, status } = glossator(folderWith(files), "phrases", Object.keys(files)[0], ...args);
  expect(status).toBe(0);
  return stdout.split("\n").filter(Boolean);
}

const patterns = (lines: string[]) => lines.map((line) => line.split("\t")[1]);

test("finds contiguous, long, nested and interleaved patterns", () => {
  const templates = ["not only _ but", "if _ ( _ ) _ then", "( _ )", "if _ then", "a _ x _ b _ y", "a _ b", "x _ y"];
  const text = linesWith([...templates, "by and large", "p _ q _ r"], 1500, 6).join("\n");
  const found = patterns(phrases({ "a.txt": text }));
  for (const pattern of ["not only __ but", "( __ )", "if __ then", "a __ b", "x __ y", "by and large", "p __ q __ r"])
    expect(found).toContain(pattern);
  const chosen = patterns(phrases({ "a.txt": text }, "--gappy", "--no-punctuation", "--top", "5"));
  expect(chosen).toHaveLength(5);
  expect(chosen.filter((pattern) => !pattern.includes("__") || /^\(|\)$/.test(pattern))).toEqual([]);
});

test("running text with capitals, CRLF and a byte order mark gives what tokenised text gives", () => {
  const lines = linesWith(["tsy _ intsony , _ ."]);
  const typed = `\uFEFF${lines
    .join("\r\n")
    .replace(/ ([,.])/g, "$1")
    .replaceAll("tsy", "Tsy")}`;
  expect(phrases({ "a.txt": typed })).toEqual(phrases({ "a.txt": lines.join("\n") }));
});

test("patterns are over lemmas where a corpus has them", () => {
  const files = { "a.cupt": cupt(linesWith(["gave/give _ up", "gives/give _ up"])) };
  expect(phrases(files, "--top", "1")).toEqual(["60\tgive __ up"]);
  expect(phrases(files, "--top", "2", "--forms").sort()).toEqual(["30\tgave __ up", "30\tgives __ up"]);
});

test("with a translation, a pattern spans both sides", () => {
  const lines = linesWith(["tsy _ intsony"]);
  const files = { "a.txt": lines.join("\n"), "b.txt": lines.map(translated).join("\n") };
  expect(phrases(files, "--translation", "b.txt")[0]).toMatch(/^\d+\ttsy __ intsony\tno __ more$/);
});

test("one sentence of thousands of words, or none, is ordinary input", () => {
  expect(patterns(phrases({ "a.txt": linesWith(["tsy _ intsony"], 700).join(" ") }))[0]).toBe("tsy __ intsony");
  expect(phrases({ "a.txt": "" })).toEqual([]);
});

function annotated(train: string[], lines: string[]) {
  const folder = folderWith({ "train.cupt": cupt(train, "*"), "new.cupt": cupt(lines) });
  const { stdout } = glossator(folder, "annotate", "new.cupt", "--layers", "mwe", "--learn-from", "train.cupt");
  return stdout.split("\n\n", lines.length).map((block) => column(block, 10).join(" "));
}

test("an accepted expression is found inflected, reordered and interrupted", () => {
  const train = ["she took/take//1:LVC a walk///1", "they spilled///1:VID the///1 beans///1"];
  const lines = ["he takes/take a long walk", "the walk we took/take", "she spills the beans", "a walk"];
  expect(annotated(train, lines)).toEqual(["* 1:LVC * * 1", "* 1:LVC * 1", "* 1:VID 1 1", "* *"]);
});

test("tags and trees tell an expression from a chance meeting", () => {
  const many = (...lines: string[]) =>
    Array.from({ length: 40 }, (_, nth) => lines.map((line) => `${line} w${nth}`)).flat();
  const tagged = many("look//VERB/1:VPC it//PRON up//PART/1", "look//VERB it//PRON up//ADP");
  expect(annotated(tagged, ["look//VERB them//PRON up//PART", "look//VERB them//PRON up//ADP"])).toEqual([
    "1:VPC * 1",
    "* * *",
  ]);
  const parsed = many("look///1:VPC/0 it////1 up///1/1", "look////0 it////1 up////4");
  expect(annotated(parsed, ["look////0 them////1 up////1 x////1", "look////0 them////1 up////4 x////1"])).toEqual([
    "1:VPC * 1 *",
    "* * * *",
  ]);
});
