import { expect, test } from "vitest";
import { moveBoundary, toggleBoundary } from "../../client/web/sentence/boundaries.ts";
import type {
  BulkChange,
  FileEdits,
  Preview,
  Progress,
  SearchResult,
  SentenceView,
  Trial,
} from "../../server/src/protocol.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const TEXT = conllu(`
  ka/DET mosi/NOUN tulu/VERB
  ka/DET pela/NOUN runo/VERB
  ka/DET wena/NOUN tulu/VERB
  ka pela tulu
  zib mosi ka runo
  zib wena
`).replace("runo\t_\tVERB\t_\t_\t_\t_\t_\t_", "runo\t_\tVERB\t_\t_\t_\t_\t_\tMSeg=run-o|MGloss=go-PST");

async function opened() {
  const file = await (await startServer({ "a.conllu": TEXT })).open("a.conllu");
  const { uri } = file;
  const search = (query: string, withSuggestions = false) =>
    file.request<SearchResult>("glossator/search", { uri, query, withSuggestions, limit: 50 });
  const preview = (change: BulkChange, piece = "ka\t") =>
    file.request<Preview>("glossator/preview", { ...file.place(piece), change });
  const commit = () => file.request<FileEdits[] | null>("glossator/commit");
  return { file, uri, search, preview, commit };
}

test("the concordance finds forms, values, pieces, patterns and sequences", async () => {
  const { search } = await opened();
  const matches = async (query: string, withSuggestions?: boolean) =>
    (await search(query, withSuggestions)).hits.map(({ match }) => match);
  expect(await matches("MOSI")).toEqual(["mosi", "mosi"]);
  expect(await matches("tag:NOUN tulu")).toEqual(["mosi tulu", "wena tulu"]);
  expect(await matches("tag:NOUN tulu", true)).toEqual(["mosi tulu", "wena tulu", "pela tulu"]);
  expect(await matches("zib __ /o$/")).toEqual(["zib mosi ka runo"]);
  expect(await matches("_ morph:o&gloss:PST")).toEqual(["pela runo"]);
  expect([(await search("/(/")).fault, (await search("colour:red")).fault]).toEqual([
    expect.stringMatching(/regular expression/),
    expect.stringMatching(/no field/),
  ]);
});

test("a value is set on many rows after a preview, unless the text has changed", async () => {
  const { file, search, preview, commit } = await opened();
  const change = { kind: "setHits", hits: (await search("zib")).hits, layer: "upos", value: "PRON" } as const;
  expect(await preview(change)).toEqual({
    summary: "2 values will be set.",
    examples: ["[zib] mosi ka:  _ → PRON", "[zib] wena:  _ → PRON"],
  });
  await file.setText(`${TEXT}${conllu("new")}`);
  expect(await commit()).toBeNull();
  await preview(change);
  await file.edit((await commit())![0].edits);
  expect(column(file.text, 3).slice(12)).toEqual(["PRON", "_", "_", "_", "PRON", "_", "_"]);
});

test("a fix applies to all like it that have no decision", async () => {
  const { file, preview, commit } = await opened();
  await file.decide({ kind: "set", layer: "upos", value: "PRON" }, "ka\t_\t_");
  await preview({ kind: "likeThis" }, "ka\t_\tPRON");
  await file.edit((await commit())![0].edits);
  expect(column(file.text, 3).filter((_, at) => column(file.text, 1)[at] === "ka")).toEqual([
    "DET",
    "DET",
    "DET",
    "PRON",
    "PRON",
  ]);
});

test("filling in takes only the sure suggestions, marks them, and says how many errors to expect", async () => {
  const { file, preview, commit } = await opened();
  const sure = (await file.hints("upos")).filter(({ data }) => data.probability >= 0.8);
  expect((await preview({ kind: "fill", leastProbability: 0.8 })).summary).toMatch(
    new RegExp(`^${sure.length} values .* about \\d+ of them`),
  );
  await file.edit((await commit())![0].edits);
  expect(file.text.match(/Auto=upos/g)).toHaveLength(sure.length);
});

test("another tool's output can be marked as automatic", async () => {
  const { file, preview, commit } = await opened();
  await preview({ kind: "markAutomatic", layers: ["upos"] });
  await file.edit((await commit())![0].edits);
  expect(file.text.match(/Auto=upos/g)).toHaveLength(9);
});

test("a note is stored on its word, shown and listed", async () => {
  const { file, uri, search } = await opened();
  await file.decide({ kind: "action", id: "note", answer: "a loan | ask" }, "zib\t");
  expect((await search("note:/./")).hits).toMatchObject([{ match: "zib", detail: "a loan | ask" }]);
  expect((await file.request<SentenceView>("glossator/sentence", { uri, at: 3, step: 1 })).words[0].note).toBe(
    "a loan | ask",
  );
});

test("progress counts a suggestion that was accepted and then fixed as a fix", async () => {
  const { file, uri } = await opened();
  await file.acceptSentence("ka pela tulu");
  await file.hints();
  await file.decide({ kind: "set", layer: "upos", value: "X" }, "pela\t_\tNOUN\t_\t_\t_\t_\t_\t_\n3\ttulu");
  const { layers, words } = await file.request<Progress>("glossator/progress", { uri });
  expect([words, layers[0]]).toMatchObject([18, { name: "upos", decidedWords: 12, judged: 3, fixed: 1 }]);
});

test("a trial scores a model on decisions that it has not seen", async () => {
  const { file, uri } = await opened();
  await file.decide({ kind: "set", layer: "upos", value: "INTJ" }, "zib\t");
  const { total, here, confusions } = await file.request<Trial>("glossator/trial", { uri, index: 3, layer: "upos" });
  expect([total, here.length]).toEqual([10, 3]);
  expect(confusions.find(({ decided }) => decided === "INTJ")).toMatchObject({
    suggested: expect.not.stringMatching("INTJ"),
    hits: [{ match: "zib" }],
  });
});

test("next picks unknown frequent words, and does not pick them twice", () => {
  const text =
    TEXT.slice(0, TEXT.indexOf("# sent_id = 4")) +
    conllu("ka mosi tulu \n zib quo \n zib quo \n zib quo \n fen dar \n fen dar").replaceAll("id = ", "id = new");
  const chosen = glossator(folderWith({ "a.conllu": text }), "next", "a.conllu", "--top", "2").stdout;
  expect(chosen).toMatch(/^new[234]\nnew[56]\n$/);
});

test("boundaries move and toggle by whole letters", () => {
  expect([toggleBoundary("tàmu", 1), toggleBoundary("ta\u0300=mu", 1)]).toEqual(["tà-mu", "ta\u0300mu"]);
  expect([
    moveBoundary("a-b=cd", "last", 1),
    moveBoundary("a-bc", "first", -1),
    moveBoundary("abc", "last", -1),
  ]).toEqual(["a-bc=d", "abc", "ab-c"]);
});

test("accepting writes the values that were on show, though the model now prefers others", async () => {
  const { file, uri } = await opened();
  const { words, layers } = await file.request<SentenceView>("glossator/sentence", { uri, at: 5 });
  const [first, second] = words.map(({ cells }) => cells[layers.findIndex(({ name }) => name === "upos")].choices);
  await file.decide(
    { kind: "acceptSentence", seen: { upos: [first[1].value, "NO SUCH TAG"] } },
    "zib\t_\t_\t_\t_\t_\t_\t_\t_\n2\twena",
  );
  expect(column(file.text, 3).slice(-2)).toEqual([first[1].value, second[0].value]);
});
