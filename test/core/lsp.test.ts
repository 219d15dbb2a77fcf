import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type {
  CompletionItem,
  DocumentSymbol,
  FoldingRange,
  InlayHint,
  InlayHintLabelPart,
} from "vscode-languageserver-protocol";
import type { Options, Status } from "../../server/src/protocol.ts";
import { folderWith } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const TAUGHT = conllu(`
  ka/DET mosi/NOUN tulu/VERB ./PUNCT
  ka/DET pela/NOUN runo/VERB ./PUNCT
  ka/DET wena/NOUN tulu/VERB ./PUNCT
`);
const NEW = conllu("ka pela tulu . \n zib mosi runo . \n zib wena runo .");

async function opened(text = TAUGHT + NEW, settings = {}) {
  const server = await startServer({ "a.conllu": text }, settings);
  return { ...server, file: await server.open("a.conllu") };
}

test("accepting a sentence writes its hints, and nothing else", async () => {
  const { file } = await opened();
  const hints = (await file.hints("upos")).slice(0, 4);
  expect(hints.map(({ data }) => data.value)).toEqual(["DET", "NOUN", "VERB", "PUNCT"]);
  await file.acceptSentence("ka pela tulu");
  expect(file.text).toBe(TAUGHT + conllu("ka/DET pela/NOUN tulu/VERB ./PUNCT \n zib mosi runo . \n zib wena runo ."));
});

test("a hint carries the edit that accepts it, also after its sentence has moved", async () => {
  const { file } = await opened();
  await file.hints();
  await file.setText(`# a remark\n${file.text}`);
  await file.edit((await file.hints("upos"))[1].textEdits!);
  expect(column(file.text, 3).slice(12, 16)).toEqual(["_", "NOUN", "_", "_"]);
});

test("a client that resolves hints gets their edits on request, unless the text has changed", async () => {
  const capabilities = { textDocument: { inlayHint: { resolveSupport: { properties: ["textEdits"] } } } };
  const server = await startServer({ "a.conllu": TAUGHT + NEW }, {}, [], capabilities);
  const file = await server.open("a.conllu");
  const resolve = (hint: InlayHint) => server.connection.sendRequest<InlayHint>("inlayHint/resolve", hint);
  const [first, second] = await file.hints("upos");
  expect(second.textEdits).toBeUndefined();
  await file.edit((await resolve(second)).textEdits!);
  expect(column(file.text, 3).slice(12, 16)).toEqual(["_", "NOUN", "_", "_"]);
  expect((await resolve(first)).textEdits).toBeUndefined();
});

test("every hint in an interlinear text resolves to edits", async () => {
  const capabilities = { textDocument: { inlayHint: { resolveSupport: { properties: ["textEdits"] } } } };
  const text = `${"\\t kamosi tulu\n\\m ka-mosi tulu\n\\g DET-dog run\n\n".repeat(3)}\\t tulu, kamosi tulu.\n`;
  const server = await startServer({ "a.igt": text }, {}, [], capabilities);
  const hints = await (await server.open("a.igt", "interlinear")).hints("mgloss");
  expect(hints.length).toBeGreaterThan(2);
  for (const hint of hints)
    expect((await server.connection.sendRequest<InlayHint>("inlayHint/resolve", hint)).textEdits).not.toHaveLength(0);
});

test.each([[[]], [["label.command"]]])("a plain text's hint has a command that accepts it: %j", async (properties) => {
  const capabilities = { textDocument: { inlayHint: { resolveSupport: { properties } } } };
  const server = await startServer({ "a.mg.txt": "ka mosi tulu.\n" }, {}, [], capabilities);
  const file = await server.open("a.mg.txt", "corpustext");
  const hint = (await file.hints("upos")).at(-1)!;
  const commandOf = ({ label }: InlayHint) => (label as InlayHintLabelPart[])[0].command;
  expect(commandOf(hint) === undefined).toBe(properties.length > 0);
  const command = commandOf(await server.connection.sendRequest<InlayHint>("inlayHint/resolve", hint));
  await server.connection.sendRequest("workspace/executeCommand", command);
  expect((await file.hints("upos")).filter(({ data }) => data.isDecided)).toMatchObject([
    { position: hint.position, data: { value: hint.data.value } },
  ]);
});

test("accepting keeps a person's value, confirms an automatic one, and moves on", async () => {
  const started = conllu("ka/X pela/ADJ tulu . \n zib").replace(/ADJ(.*)_$/m, "ADJ$1Auto=upos:ADJ");
  const { file } = await opened(TAUGHT + started);
  const { next } = await file.decide({ kind: "acceptSentence" }, "ka pela tulu");
  expect(column(file.text, 3).slice(12)).toEqual(["X", "ADJ", "VERB", "PUNCT", "_"]);
  expect(file.text).not.toContain("Auto");
  expect(next).toEqual(file.at("zib\t"));
});

test("a fix is learned at once, and undoing it leaves no trace", async () => {
  const { file, idle } = await opened();
  const before = await file.hints("upos");
  await file.decide({ kind: "set", layer: "upos", value: "PRON" }, "zib\t");
  expect((await file.hints("upos")).at(-4)!.data.value).toBe("PRON");
  await idle();
  await file.setText(TAUGHT + NEW);
  await idle();
  expect(await file.hints("upos")).toEqual(before);
});

test("a rejected value gives way to the next, also after a restart", async () => {
  const { file } = await opened();
  await file.decide({ kind: "reject" }, "pela\t_\t_");
  expect(file.text).toContain("Rejected=upos:NOUN");
  const again = (await opened(file.text)).file;
  expect(await again.suggested("upos", "pela\t_\t_")).toMatch(/^(?!NOUN)[A-Z]+$/);
});

test("a word's other values are ranked in the list, the completions and the hover", async () => {
  const { file } = await opened();
  const options = await file.request<Options>("glossator/options", file.place("pela\t_\t_"));
  expect(options.layers[0].offers.slice(0, 2)).toMatchObject([{ value: "NOUN" }, { probability: expect.any(Number) }]);
  const { line, character } = file.at("pela\t_\t_");
  const [first] = await file.request<CompletionItem[]>("textDocument/completion", {
    position: { line, character: character + 7 },
  });
  expect(first.textEdit).toEqual({
    newText: "NOUN",
    range: { start: { line, character: 9 }, end: { line, character: 10 } },
  });
  expect(await file.hover("pela\t_\t_")).toMatch(/Parts of speech\*\*: NOUN \d+%/);
});

test("the next doubtful word is the next with a question mark", async () => {
  const { file } = await opened(TAUGHT + conllu("ka pela tulu . \n qq xx zz"));
  const doubtful = (await file.hints("upos")).find(({ label }) => String(label).endsWith("?"))!;
  expect(await file.request("glossator/nextDoubt", file.place("mosi\t"))).toEqual({
    line: doubtful.position.line,
    character: 2,
  });
});

test("a decision made on stale text is refused", async () => {
  const { file } = await opened();
  const stale = file.place("zib\t");
  await file.setText(`\n${file.text}`);
  await expect(file.request("glossator/decide", { ...stale, intent: { kind: "acceptSentence" } })).rejects.toThrow(
    /changed/,
  );
});

test("a broken sentence is reported and left alone, and the others work", async () => {
  const { file } = await opened(TAUGHT + NEW.replace("zib\t", "zib "));
  await expect
    .poll(() => file.diagnostics, { timeout: 20_000 })
    .toMatchObject([{ message: expect.stringMatching(/space stands/) }]);
  expect(file.diagnostics![0].range.start.line).toBe(file.at("zib _").line);
  expect((await file.decide({ kind: "acceptSentence" }, "zib _")).changes).toEqual([]);
  expect(await file.hints("upos")).toHaveLength(8);
});

test("a hidden layer is neither shown nor accepted", async () => {
  const { file } = await opened(TAUGHT + NEW, { show: { upos: false } });
  expect(await file.hints("upos")).toEqual([]);
  await file.acceptSentence("zib\t");
  expect(file.text).toBe(TAUGHT + NEW);
});

test("the layers being annotated are those that most annotated sentences have", async () => {
  const { file } = await opened(TAUGHT.replace(/\t([A-Z]+)\t_/g, "\t_\t$1") + NEW);
  const { layers } = await file.request<Status>("glossator/status", { uri: file.uri });
  expect(layers.filter(({ isAnnotated }) => isAnnotated).map(({ name }) => name)).toEqual(["xpos"]);
});

const ZIB = conllu("zib/INTJ a/X \n zib/INTJ b/X \n zib/INTJ c/X");

test.each([
  ["the same language", { "other/b.wo.conllu": ZIB }, true],
  ["another language", { "b.fr.conllu": ZIB }, false],
  ["what git ignores", { "b.wo.conllu": ZIB, ".gitignore": "b.*" }, false],
  ["what the conventions exclude", { "old/b.wo.conllu": ZIB, "glossator.json": '{"exclude": ["old"]}' }, false],
  ["a copy of the same sentences", { "b.wo.conllu": NEW.replaceAll("zib\t_\t_", "zib\t_\tINTJ") }, false],
])("labels in %s count only if they should", async (_, files, isLearned) => {
  const file = await (await startServer({ "a.wo.conllu": TAUGHT + NEW, ...files })).open("a.wo.conllu");
  expect((await file.suggested("upos", "zib\t")) === "INTJ").toBe(isLearned);
  expect(await file.suggested("upos", "zib\t")).toBeDefined();
});

test("files that appear and vanish on disk are picked up, and nothing is written there", async () => {
  const { file, folder, connection, uriOf, idle } = await opened();
  const suggestedAfter = async (change: () => void) => {
    change();
    await connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: uriOf("b.conllu"), type: 2 }],
    });
    await idle();
    return file.suggested("upos", "zib\t");
  };
  expect(await suggestedAfter(() => writeFileSync(join(folder, "b.conllu"), ZIB))).toBe("INTJ");
  expect(await suggestedAfter(() => rmSync(join(folder, "b.conllu")))).not.toBe("INTJ");
  expect(readdirSync(folder)).toEqual(["a.conllu"]);
});

test("a worker that dies is replaced and reported", async () => {
  const tools = folderWith({
    "die.cjs": `
      const { parentPort } = require("node:worker_threads");
      const post = parentPort?.postMessage.bind(parentPort);
      if (parentPort) parentPort.postMessage = (message) => {
        if (!message.result) return post(message);
        try {
          // Only one worker can make this folder.
          require("node:fs").mkdirSync(__dirname + "/died");
        } catch {
          return post(message);
        }
        process.exit(1);
      };`,
  });
  const server = await startServer({ "a.conllu": TAUGHT + NEW }, {}, ["-r", join(tools, "die.cjs")]);
  const file = await server.open("a.conllu");
  expect(server.messages).toEqual([expect.stringMatching(/restarted/)]);
  expect(await file.suggested("upos", "pela\t_\t_")).toBe("NOUN");
});

test("corpus text stays text in a hover", async () => {
  const { file } = await opened(`1\tx\t_\t[a](b)<img>\t_\t_\t_\t_\t_\t_\n\n${NEW}`);
  const hover = await file.request<{ contents: { value: string } }>("textDocument/hover", { position: file.at("x\t") });
  expect(hover.contents.value).toContain("\\[a\\]\\(b\\)\\<img\\>");
});

test("sentences make the outline and fold below their text", async () => {
  const { file } = await opened(TAUGHT);
  expect((await file.request<DocumentSymbol[]>("textDocument/documentSymbol"))[1]).toMatchObject({
    name: "ka pela runo .",
    detail: "2",
  });
  expect((await file.request<FoldingRange[]>("textDocument/foldingRange"))[1]).toEqual({ startLine: 8, endLine: 12 });
});
