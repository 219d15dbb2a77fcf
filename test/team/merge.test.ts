import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { conflictsOf } from "../../server/src/corpus/conflicts.ts";
import { withValue } from "../../server/src/corpus/sentence.ts";
import { conllu as format } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import type { FileEdits, Question } from "../../server/src/protocol.ts";
import { mergeTexts } from "../../server/src/workspace/team/merge.ts";
import { CLI, folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const BASE = conllu("ka mosi tulu \n ka pela runo \n zib wena");

type Change = readonly [sentence: number, word: number, field: string, value: string];

function edited(text: string, ...changes: readonly Change[]) {
  const document = new Document(format, text);
  return document.rewritten((sentence, block) => [
    changes
      .filter(([at]) => document.blocks[at] === block)
      .reduce((changed, [, ...change]) => withValue(changed, ...change), sentence),
  ]);
}

const merged = (ours: string, theirs: string, base = BASE) => mergeTexts("a.conllu", { base, ours, theirs }, {});

function repository(ours: string, theirs: string, driver: boolean, base = BASE) {
  const folder = folderWith({ "a.conllu": BASE, ".gitattributes": driver ? "*.conllu merge=glossator\n" : "" });
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "core.autocrlf=false"];
  const git = (...args: string[]) => execFileSync("git", [...identity, ...args], { cwd: folder, stdio: "pipe" });
  const commit = (text: string) => {
    writeFileSync(join(folder, "a.conllu"), text);
    git("add", ".");
    git("commit", "-m", "Annotate");
  };
  git("init", "-b", "ours");
  git("config", "merge.glossator.driver", `"${process.execPath}" "${CLI}" merge %O %A %B --name %P`);
  commit(base);
  git("checkout", "-b", "theirs");
  commit(theirs);
  git("checkout", "ours");
  commit(ours);
  const { status } = spawnSync("git", [...identity, "merge", "theirs", "-m", "Merge"], { cwd: folder });
  return { folder, status, read: () => readFileSync(join(folder, "a.conllu"), "utf8") };
}

const TAG: Change = [0, 1, "upos", "NOUN"];
const GLOSS: Change = [0, 1, "gloss", "dog"];

test("git merges one person's tag and another's gloss on one line", () => {
  const { status, read } = repository(edited(BASE, TAG), edited(BASE, GLOSS), true);
  expect([status, read()]).toEqual([0, edited(BASE, TAG, GLOSS)]);
});

test("git stops at a true conflict, which keeps both values and fails the check", () => {
  const { status, read, folder } = repository(edited(BASE, TAG), edited(BASE, [0, 1, "upos", "VERB"], GLOSS), true);
  expect(status).toBe(1);
  expect([3, 9].map((at) => column(read(), at)[1])).toEqual(["_", "Gloss=dog|Conflict=upos:NOUN/VERB"]);
  expect(glossator(folder, "check", "a.conllu")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/a\.conllu:4: error: .*NOUN or VERB/),
  });
});

test("git's own conflict markers are merged in the same way", () => {
  const { status, read, folder } = repository(edited(BASE, TAG), edited(BASE, GLOSS), false);
  expect([status, read()]).toEqual([1, expect.stringContaining("<<<<<<<")]);
  expect(glossator(folder, "merge", "a.conllu").status).toBe(0);
  expect(read()).toBe(edited(BASE, TAG, GLOSS));
});

test("no decision is lost", () => {
  const change = fc.tuple(
    fc.nat(2),
    fc.nat(1),
    fc.constantFrom("upos", "lemma", "mseg", "mgloss"),
    fc.constantFrom("A", "b/c", "d,e|f", "g h%"),
  );
  const changes = fc.array(change, { maxLength: 8 });
  const property = fc.property(changes, changes, changes, fc.boolean(), (early, mine, other, isWindows) => {
    const base = edited(BASE, ...early);
    const sides = [edited(base, ...mine), edited(base, ...other).replaceAll("\n", isWindows ? "\r\n" : "\n")];
    const { text, conflicts } = merged(sides[0], sides[1], base);
    const [old, result, ...versions] = [base, text, ...sides].map((one) =>
      new Document(format, one).sentencesOrFail("").flatMap(({ words }) => words),
    );
    for (const words of versions) {
      words.forEach(({ values }, at) => {
        for (const [field, value] of Object.entries(values).filter(([name, given]) => given !== old[at].values[name])) {
          const marked = conflictsOf(result[at]).find((conflict) => conflict.field === field)?.values;
          expect(marked ?? [result[at].values[field]]).toContain(value);
        }
      });
    }
    expect(conflicts > 0).toBe(text.includes("Conflict="));
    expect(text).not.toContain("\r");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("two trees that merge into a cycle are a conflict", () => {
  const { text, conflicts } = merged(edited(BASE, [0, 0, "head", "2"]), edited(BASE, [0, 1, "head", "1"]));
  expect([conflicts, column(text, 6).slice(0, 2), column(text, 9)[1]]).toEqual([1, ["2", "_"], "Conflict=head:/1"]);
});

const RECUT = conllu("k a mosi tulu \n ka pela runo \n zib wena");

test("a tag follows its word when the other side splits a token", () => {
  expect(merged(RECUT, edited(BASE, TAG))).toMatchObject({ text: edited(RECUT, [0, 2, "upos", "NOUN"]), conflicts: 0 });
});

test.each([
  ["an arc made against other tokens", RECUT, edited(BASE, [0, 1, "head", "3"]), 2],
  ["a tag on a word that was split", RECUT, edited(BASE, [0, 0, "upos", "DET"]), 2],
  ["work on a deleted sentence", BASE.slice(BASE.indexOf("# sent_id = 2")), edited(BASE, TAG), 1],
])("%s keeps the sentence for a person to settle", (_, ours, theirs, versions) => {
  const { text, conflicts } = merged(ours, theirs);
  expect([conflicts, text.match(/^# conflict = /gm)!.length]).toEqual([1, versions]);
  expect(text).toContain(theirs.split("\n").slice(2, 5).join("\n"));
});

test("where only a comment clashes, either version has both people's work on the words", () => {
  const noted = (text: string, note: string) => text.replace("# text", `# note = ${note}\n# text`);
  const { text } = merged(noted(edited(BASE, TAG), "mine"), noted(edited(BASE, GLOSS), "yours"));
  expect(text.match(/^# note.*|mosi\t.*/gm)).toEqual(
    ["mine", "yours"].flatMap((note) => [`# note = ${note}`, expect.stringMatching(/NOUN.*Gloss=dog/)]),
  );
});

test("sentences that either side adds, deletes or moves end up so", () => {
  const [one, two, three] = BASE.split(/(?<=\n\n)/);
  const [mine, other] = ["my new words", "and some others here"].map((text, at) =>
    conllu(text).replace("= 1", `= new${at}`),
  );
  expect(merged(one + mine + two + three.trimEnd(), three + one + other)).toMatchObject({
    text: three + one + mine + other,
    conflicts: 0,
  });
});

test("interlinear texts merge tier by tier", () => {
  const text = (tiers: string) => `\\t ka mosi\n${tiers}\\l the dog\n\n`;
  const { text: result } = mergeTexts(
    "a.igt",
    { base: text(""), ours: text("\\m ka mos-i\n"), theirs: text("\\p DET NOUN\n") },
    {},
  );
  expect(result).toMatch(/\\m ka +mos-i\n\\p DET +NOUN\n/);
});

test("conflicts are put as questions, and only an answer settles one", async () => {
  const { text } = merged(
    edited(RECUT, [1, 1, "upos", "NOUN"]),
    edited(BASE, [0, 0, "upos", "DET"], [1, 1, "upos", "VERB"]),
  );
  const file = await (await startServer({ "a.conllu": text })).open("a.conllu");
  const ask = () =>
    file.request<{ question?: Question; left: number }>("glossator/question", {
      uri: file.uri,
      kind: "conflicts",
      skipped: [],
    });
  expect(await ask()).toMatchObject({
    left: 3,
    question: { lines: expect.arrayContaining([expect.stringMatching(/only the other has .*“ka”, ka: upos DET/)]) },
  });
  await file.decide((await ask()).question!.answers[0].intent, "k\t");
  expect((await ask()).question!.answers.map(({ title }) => title)).toEqual(["Take ours: NOUN", "Take theirs: VERB"]);
  await file.decide((await ask()).question!.answers[1].intent, "pela\t");
  expect(file.text).toBe(edited(RECUT, [1, 1, "upos", "VERB"]));
});

test("where a format has no place for a mark, the one sentence goes between git's markers", () => {
  const [base, ours, theirs] = [
    ["N", "V"],
    ["D", "V"],
    ["P", "AUX"],
  ].map(([one, two]) => `(S (${one} ka))\n(S (${two} runo))\n`);
  const folder = folderWith({ "base.ptb": base, "ours.ptb": ours, "theirs.ptb": theirs });
  const { status, stderr } = glossator(folder, "merge", "base.ptb", "ours.ptb", "theirs.ptb");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/1 sentence; choose between/)]);
  expect(readFileSync(join(folder, "ours.ptb"), "utf8")).toBe(
    "<<<<<<< ours\n(S (D ka))\n||||||| base\n(S (N ka))\n=======\n(S (P ka))\n>>>>>>> theirs\n(S (AUX runo))\n",
  );
});

test("markers without a base are merged against git's own, so a changed value is no conflict", () => {
  const base = edited(BASE, [0, 1, "upos", "VERB"]);
  const { read, folder } = repository(edited(base, TAG), edited(base, GLOSS), false, base);
  expect([glossator(folder, "merge", "a.conllu").status, read()]).toEqual([0, edited(BASE, TAG, GLOSS)]);
});

test("two files that do not hold the same text are merged with a message that shows where they part", () => {
  const folder = folderWith({ "a.conllu": BASE, "b.conllu": BASE.replaceAll("pela", "pola") });
  const { status, stderr } = glossator(folder, "merge", "a.conllu", "b.conllu", "-o", "both.conllu");
  expect([status, stderr]).toEqual([1, expect.stringContaining("a.conllu:7: ka pela runo\nb.conllu:7: ka pola runo")]);
});

test("the editor merges two annotations, and one answer settles all the codes of a span", async () => {
  const phrase = (...words: number[]) => edited(BASE, ...words.map((word): Change => [0, word, "mwe", "1"]));
  const server = await startServer({ "a.conllu": phrase(0, 1) });
  const file = await server.open("a.conllu");
  const files = [phrase(0, 1), phrase(1, 2)].map((text) => ({ name: "a.conllu", text }));
  await file.setText((await file.request<{ text: string }>("glossator/combine", { uri: file.uri, files })).text);
  const params = { uri: file.uri, kind: "conflicts", skipped: [] };
  const { question } = await file.request<{ question: Question }>("glossator/question", params);
  expect(question.answers[1].title).toBe("Take theirs: tulu 1");
  await file.decide(question.answers[1].intent, "ka\t");
  expect(file.text).toBe(phrase(1, 2));
});

test("the editor replaces git's markers by a merge", async () => {
  const marked = repository(edited(BASE, TAG), edited(BASE, GLOSS), false).read();
  const file = await (await startServer({ "a.conllu": marked })).open("a.conllu");
  const resolve = () => file.request<{ change: FileEdits }>("glossator/resolveMarkers", { uri: file.uri, base: BASE });
  await file.edit((await resolve()).change.edits);
  expect(file.text).toBe(edited(BASE, TAG, GLOSS));
  await expect(resolve()).rejects.toThrow("This file has no conflict markers.");
});
