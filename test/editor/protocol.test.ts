/** The server under editors other than ours: the LSP's lifecycle, what a client says it can do, and how it names files. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import type { Command, Hover, InlayHint, WorkspaceEdit } from "vscode-languageserver-protocol";
import { createMessageConnection, ErrorCodes, LSPErrorCodes, ResponseError } from "vscode-languageserver-protocol/node";
import { CLI, folderWith } from "../support/cli.ts";
import type { Server } from "../support/client.ts";
import { column, conllu } from "../support/corpus.ts";
import { openWindow, startServer } from "../support/lsp.ts";

const TAUGHT = conllu("ka/DET mosi/NOUN tulu/VERB \n ka/DET pela/NOUN runo/VERB");
const BLANK = conllu("ka pela tulu");
const QUICK = { layers: ["upos"], show: { mseg: false, mwe: false } };
const FILES = { "a.conllu": BLANK + TAUGHT };
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

function bareServer() {
  const child = spawn(process.execPath, [CLI, "lsp", "--stdio"], { cwd: folderWith() });
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.listen();
  onTestFinished(() => connection.dispose());
  const initialize = () => connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  return { child, connection, initialize, status: once(child, "exit").then(([code]) => code) };
}

async function openText({ connection, idle }: Server, uri: string, text: string) {
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "conllu", version: 1, text },
  });
  await idle();
}

async function tagsIn({ connection }: Server, uri: string) {
  const params = { textDocument: { uri }, range: WHOLE };
  const hints = await connection.sendRequest<InlayHint[]>("textDocument/inlayHint", params);
  return hints.filter(({ data }) => data.layer === "upos").map(({ data }) => data.value);
}

test("requests are refused before initialize and after shutdown", async () => {
  const { connection, initialize, status } = bareServer();
  const ask = () => connection.sendRequest("glossator/whenIdle");
  await expect(ask()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  expect(await initialize()).toMatchObject({ capabilities: { codeActionProvider: true, renameProvider: true } });
  await expect(initialize()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  await expect(connection.sendRequest("workspace/executeCommand", { command: "other" })).rejects.toMatchObject({
    code: ErrorCodes.InvalidParams,
  });
  expect(await connection.sendRequest("shutdown")).toBeNull();
  await expect(ask()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  await connection.sendNotification("exit");
  expect(await status).toBe(0);
});

test("the server ends with status 1 on an exit without a shutdown, and ends when its editor goes", async () => {
  const [told, left] = [bareServer(), bareServer()];
  await Promise.all([told.initialize(), left.initialize()]);
  await told.connection.sendNotification("exit");
  left.child.stdin.end();
  expect([await told.status, await left.status]).toEqual([1, 0]);
});

test("a failure of the server names its place, and a fault in the input its cause", async () => {
  const server = await startServer(FILES, QUICK);
  const file = await server.open("a.conllu");
  await expect(file.request("textDocument/hover", { position: null })).rejects.toMatchObject({
    code: ErrorCodes.InternalError,
    message: expect.stringMatching(/^TypeError(\n {4}at .*)+$/),
  });
  await expect(
    file.request("glossator/export", { uri: file.uri, to: "conllu", target: file.uri }),
  ).rejects.toMatchObject({
    code: LSPErrorCodes.RequestFailed,
    message: expect.stringContaining("cannot replace the corpus"),
  });
});

test("a simple client gets plain hovers, and commands in place of code actions", async () => {
  const capabilities = { workspace: { applyEdit: true }, textDocument: { hover: { contentFormat: ["plaintext"] } } };
  const server = await startServer(FILES, QUICK, [], capabilities);
  const file = await server.open("a.conllu");
  const hover = await file.request<Hover>("textDocument/hover", { position: file.at("pela\t") });
  expect(hover.contents).toEqual({ kind: "plaintext", value: expect.stringMatching(/^[^*\\]*NOUN \d+%[^*\\]*$/) });

  server.connection.onRequest("workspace/applyEdit", async ({ edit }: { edit: WorkspaceEdit }) => {
    await file.edit(edit.changes![file.uri]);
    return { applied: true };
  });
  const [accept] = (await file.actions("pela\t")) as unknown as Command[];
  await server.connection.sendRequest("workspace/executeCommand", accept);
  expect(column(file.text, 3).slice(0, 3)).toEqual(["DET", "NOUN", "VERB"]);
});

test("a client may refuse to refresh and to show progress", async () => {
  const refresh = { refreshSupport: true };
  const capabilities = {
    window: { workDoneProgress: true },
    workspace: { inlayHint: refresh, semanticTokens: refresh },
  };
  const server = await startServer(FILES, QUICK, [], capabilities);
  const refused = new Set<string>();
  server.connection.onRequest((method) => {
    refused.add(method);
    return new ResponseError(ErrorCodes.InternalError, "no");
  });
  const file = await server.open("a.conllu");
  await expect.poll(() => refused).toContain("workspace/inlayHint/refresh");
  expect(await file.suggested("upos", "pela\t")).toBe("NOUN");
});

test("columns count UTF-16 units", async () => {
  const server = await startServer({ "a.conllu": conllu("𞤀𞤣 pela \n 𞤀𞤣/DET pela/NOUN") }, QUICK);
  const file = await server.open("a.conllu");
  const [{ position }] = await file.hints("upos");
  expect(position.character).toBe("1\t𞤀𞤣\t_\t_".length);
});

test("a file is the same however its address is spelled", async () => {
  const name = "mon corpus/тексты (1)+#%.mg.conllu";
  const server = await startServer({ [name]: BLANK + TAUGHT }, QUICK);
  await openText(server, server.uriOf(name), BLANK + TAUGHT);
  const respelled = server.uriOf(name).replace("(", "%28").replace("%D1", "%d1");
  expect(await tagsIn(server, respelled)).toEqual(["DET", "NOUN", "VERB"]);
  const search = { uri: respelled, query: "mosi", withSuggestions: false, limit: 9 };
  expect(await server.connection.sendRequest("glossator/search", search)).toMatchObject({
    hits: [{ uri: server.uriOf(name) }],
  });

  await openText(server, "file:///C:/My%20Corpus/a.conllu", BLANK + TAUGHT);
  expect(await tagsIn(server, "file:///c%3A/My%20Corpus/a.conllu")).toEqual(["DET", "NOUN", "VERB"]);
});

test("a language's files train together across workspace folders, until a folder is removed", async () => {
  const other = {
    uri: pathToFileURL(folderWith({ "b.mg.conllu": conllu("pela/SYM \n ka/DET pela/SYM") })).href,
    name: "b",
  };
  const capabilities = { workspace: { workspaceFolders: true } };
  const server = await openWindow(folderWith({ "a.mg.conllu": BLANK }), { settings: QUICK, capabilities });
  const file = await server.open("a.mg.conllu");
  async function suggestedAfter(event: object) {
    await server.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
    await server.idle();
    return file.suggested("upos", "pela\t");
  }
  expect(await suggestedAfter({ added: [other], removed: [] })).toBe("SYM");
  expect(await suggestedAfter({ added: [], removed: [other] })).not.toBe("SYM");
});

test("an untitled file gets suggestions", async () => {
  const server = await startServer({}, QUICK);
  await openText(server, "untitled:Untitled-1", BLANK + TAUGHT);
  expect(await tagsIn(server, "untitled:Untitled-1")).toEqual(["DET", "NOUN", "VERB"]);
});
