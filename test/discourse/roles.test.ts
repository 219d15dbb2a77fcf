import { expect, test } from "vitest";
import type { Table } from "../../server/src/protocol.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { miscOf, parsed } from "./fixture.ts";

/** Adds the columns of the Universal Propositions, one string for each word. */
function withColumns(text: string, ...columns: string[]) {
  return text.replace(/^\d+\t.*/gm, (row) => [row, ...columns.shift()!.split(" ")].join("\t"));
}

const extraColumns = (text: string) => text.match(/^\d+\t.*/gm)!.map((row) => row.split("\t").slice(10).join(" "));
const annotated = (text: string) =>
  glossator(folderWith({ "a.conllu": text }), "annotate", "a.conllu", "--layers", "roles");

const SANG = parsed("Mira/2/nsubj sang/0/root while/4/mark washing/2/advcl cups/4/obj");

test("a passive subject has the role of an active object", () => {
  const { stdout } = annotated(
    parsed(`
      Mira/2/nsubj fed/0/root goats/2/obj
      goats/3/nsubj:pass were/3/aux:pass fed/0/root by/5/case Mira/3/obl:agent
    `),
  );
  expect(miscOf(stdout, "fed", "Roles")).toEqual(["fed.XX,1:ARG0,3:ARG1", "fed.XX,1:ARG1,5:ARG0"]);
});

test.each(["\n", "\r\n"])("question marks are filled in their columns, with line ends %j", (lineEnd) => {
  const text = withColumns(SANG, "_ ARG0 ?", "sing.01 V _", "_ _ _", "wash.01 ARGM-TMP V", "_ _ ?");
  const { stdout } = annotated(text.replaceAll("\n", lineEnd));
  expect(extraColumns(stdout)).toEqual(["_ ARG0 ARG0", "sing.01 V _", "_ _ _", "wash.01 ARGM-TMP V", "_ _ ARG1"]);
  expect([miscOf(stdout, "sang", "Auto"), miscOf(stdout, "washing", "Auto")]).toEqual([
    [undefined],
    [expect.any(String)],
  ]);
  expect(annotated(stdout).stdout).toBe(stdout);
});

test("a noun or a copula is suggested as a predicate once it has been marked as one", async () => {
  const text = parsed("the/2/det sale/0/dep of/4/case goats/2/nmod\nMira/3/nsubj is/3/cop chief/0/dep\n".repeat(2));
  const server = await startServer({ "a.conllu": text }, { layers: ["roles"] });
  const file = await server.open("a.conllu");
  expect(await file.hints("roles")).toEqual([]);
  await file.decide({ kind: "action", id: "roles.mark" }, "sale\t");
  await file.decide({ kind: "set", layer: "roles", value: "be.01,1:ARG1,3:ARG2" }, "is\t");
  await server.idle();
  expect((await file.hints("roles")).map(({ data }) => data.value)).toEqual([
    expect.stringMatching(/^sale.XX,4:/),
    expect.stringMatching(/^be.01,1:ARG.,3:ARG.$/),
  ]);
});

test("a missing role column is an error on its line", () => {
  const { stderr, status } = annotated(withColumns(SANG, "_ ARG0", "sing.01 V", "_", "_ _", "_ _"));
  expect([status, stderr]).toEqual([1, expect.stringContaining("a.conllu:4: This line has 11 of 12 columns")]);
});

test("accepting adds a predicate's column in word order, and the hover and lexicon show its frames", async () => {
  const text = withColumns(SANG, "_ ARG0", "_ _", "_ _", "wash.01 V", "_ ARG1");
  const server = await startServer({ "a.conllu": text }, { layers: ["roles"] });
  const file = await server.open("a.conllu");
  await file.acceptSentence("sang\t");
  await file.decide({ kind: "action", id: "roles.set", answer: "ARGM-TMP" }, "washing\t");
  expect(extraColumns(file.text)).toEqual(["_ ARG0 ARG0", "sang.XX V _", "_ _ _", "wash.01 ARGM-TMP V", "_ _ ARG1"]);
  await server.idle();
  expect(await file.hover("washing\t")).toContain("ARG0=subject ARG1=object");
  const tables = await server.connection.sendRequest<Table[]>("glossator/tables", { uri: file.uri });
  expect(tables.find(({ title }) => title === "Valency lexicon")?.rows).toContainEqual([
    "washing",
    "ARG0=subject ARG1=object",
    1,
    "ARG0: mira; ARG1: cups",
  ]);
});
