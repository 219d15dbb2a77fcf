import { expect, test } from "vitest";
import type { DocumentHighlight, Location } from "vscode-languageserver-protocol";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { miscOf, parsed } from "./fixture.ts";

const STORY = parsed(`
  § Mira/2/nsubj fed/0/root the/4/det goats/2/obj
  they/2/nsubj ate/0/root
  she/2/nsubj laughed/0/root
  Tesfa/2/nsubj waved/0/root
  § Mira/2/nsubj slept/0/root
`);
const idsOf = (text: string, form: string) =>
  miscOf(text, form, "Entity").map((value) => /e\d+/.exec(value ?? "")?.[0]);

async function opened(text: string) {
  const server = await startServer({ "a.conllu": text }, { layers: ["entity"], show: { upos: false, mwe: false } });
  const file = await server.open("a.conllu");
  const lit = async (piece: string) => {
    const found = await file.request<DocumentHighlight[]>("textDocument/documentHighlight", {
      position: file.at(piece),
    });
    return found.map(({ range }) => file.text.split("\n")[range.start.line].split("\t")[1]);
  };
  const act = (id: string, piece: string, answer?: string) =>
    file.decide({ kind: "action", id: `entity.${id}`, answer }, piece);
  return { server, file, lit, act };
}

test("annotate proposes mentions, and groups them by agreement within each document", () => {
  const { stdout } = glossator(folderWith({ "a.conllu": STORY }), "annotate", "a.conllu", "--layers", "entity");
  const [mira, laterMira] = idsOf(stdout, "Mira");
  expect([idsOf(stdout, "she"), idsOf(stdout, "they")]).toEqual([[mira], idsOf(stdout, "goats")]);
  expect(new Set([mira, laterMira, ...idsOf(stdout, "Tesfa"), ...idsOf(stdout, "goats")]).size).toBe(4);
  expect(miscOf(stdout, "she", "Auto")[0]).toMatch(/^entity:/);
});

test("--regroup keeps the mentions and their types, and is blind to their old entities", () => {
  const regrouped = (first: string, second: string) => {
    const text = parsed(`
      Mira/2/nsubj/Entity=(${first}-person-1) fed/0/root goats/2/obj
      she/2/nsubj/Entity=(${second}-person-1) laughed/0/root
    `);
    return glossator(folderWith({ "a.conllu": text }), "annotate", "a.conllu", "--regroup").stdout;
  };
  const text = regrouped("e7", "e8");
  expect(["Mira", "she", "goats"].flatMap((form) => miscOf(text, form, "Entity"))).toEqual([
    "(e1-person-1)",
    "(e1-person-1)",
    undefined,
  ]);
  expect(regrouped("e8", "e8")).toBe(text);
});

test("a chain lights up, leads to its first mention, and follows links, splits and merges", async () => {
  const { server, file, lit, act } = await opened(STORY);
  expect(await lit("they\t")).toEqual(["the", "goats", "they"]);
  const [first] = await file.request<Location[]>("textDocument/definition", { position: file.at("she\t") });
  expect(first.range.start).toEqual(file.at("Mira\t"));

  // A later mention is accepted first, and the earlier one keeps the ID that it took.
  await file.acceptSentence("she\t");
  await server.idle();
  expect(await lit("she\t")).toEqual(["Mira", "she"]);
  await file.acceptSentence("Mira\t");
  await act("link", "Tesfa\t", `${idsOf(file.text, "Mira")[0]} Mira`);
  expect(await lit("Mira\t")).toEqual(["Mira", "she", "Tesfa"]);
  await act("split", "she\t");
  expect([await lit("Mira\t"), await lit("she\t")]).toEqual([["Mira"], ["she", "Tesfa"]]);
  await act("merge", "Tesfa\t", idsOf(file.text, "Mira")[0]);
  await act("unlink", "she\t");
  await server.idle();
  expect(await lit("Mira\t")).toEqual(["Mira", "Tesfa"]);

  // An undecided pronoun follows its antecedent before any refit.
  await act("link", "goats\t", "e900");
  expect(await file.suggested("entity", "they\t")).toMatch(/^e900-/);
  await act("remove", "they\t");
  await server.idle();
  expect(await lit("goats\t")).toEqual(["the", "goats"]);
});

test("a link or a merge that the model would not make holds, though the other entity is only suggested", async () => {
  const { server, file, lit, act } = await opened(STORY);
  const suggestedId = async (piece: string) => /e\d+/.exec((await file.suggested("entity", piece))!)![0];
  await act("link", "Tesfa\t", await suggestedId("the\t"));
  await server.idle();
  expect(await lit("Tesfa\t")).toEqual(expect.arrayContaining(["goats", "Tesfa"]));
  await act("merge", "Mira\t", await suggestedId("the\t"));
  await server.idle();
  expect(await lit("Tesfa\t")).toEqual(expect.arrayContaining(["Mira", "goats", "Tesfa"]));
});

test("fixing a mention keeps the suggested one that ends on the same word", async () => {
  const { file, act } = await opened(parsed("Mira/2/nsubj fed/0/root goats/2/obj of/5/case Tesfa/3/nmod"));
  await act("link", "Tesfa\t", "e1");
  expect(["goats", "Tesfa"].flatMap((form) => miscOf(file.text, form, "Entity"))).toEqual(["(e3--1", "(e1--1)e3)"]);
});

test("mentions and their chains are suggested from suggested tags and trees", () => {
  const blank = (row: string) => row.split("\t").with(3, "_").with(6, "_").with(7, "_").join("\t");
  const unparsed = parsed("§ Tesfa/2/nsubj fed/0/root the/4/det goats/2/obj\nthey/2/nsubj ate/0/root");
  const text = STORY.repeat(5) + unparsed.replace(/^\d.*/gm, blank);
  const { stdout } = glossator(folderWith({ "a.conllu": text }), "annotate", "a.conllu", "--layers", "entity,roles");
  expect(idsOf(stdout, "they").at(-1)).toBe(idsOf(stdout, "goats").at(-1) ?? "none");
  expect(miscOf(stdout, "fed", "Roles").at(-1)).toBe("fed.XX,1:ARG0,4:ARG1");
});

test("unbalanced brackets are reported on their lines", () => {
  const text = parsed("the/2/det/Entity=(e1-animal-2 goats/3/nsubj ate/0/root/Entity=e2)");
  const { stdout, status } = glossator(folderWith({ "a.conllu": text }), "check", "a.conllu");
  expect(stdout.match(/^a.conllu:\d+(?=.*unbalanced-entity)/gm)).toEqual(["a.conllu:2", "a.conllu:4"]);
  expect(status).toBe(1);
});
