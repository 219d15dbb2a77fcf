/** An editor, as far as the server can tell. The benchmarks use it too, so it knows nothing of the test runner. */
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver-protocol/node";
import type {
  CodeAction,
  Diagnostic,
  Hover,
  InlayHint,
  Position,
  TextDocumentEdit,
  TextEdit,
} from "vscode-languageserver-protocol";
import { applyEdits, splitLines } from "../../server/src/formats/lines.ts";
import { ACCEPT_SENTENCE_KIND, type Decision, type Intent } from "../../server/src/protocol.ts";

const USUAL_CAPABILITIES = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "source"] } } },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

/** The environment that keeps a child's cache in a folder. Each system takes its place from another variable. */
export function withCacheIn(folder: string) {
  const variable = { win32: "LOCALAPPDATA", darwin: "HOME" }[process.platform as string] ?? "XDG_CACHE_HOME";
  return { ...process.env, [variable]: folder };
}

export interface Launch {
  readonly cacheHome: string;
  /** The initialization options. */
  readonly settings?: object;
  readonly nodeOptions?: readonly string[];
  readonly capabilities?: object;
}

export type Server = Awaited<ReturnType<typeof serveFolder>>;
export type OpenFile = Awaited<ReturnType<Server["open"]>>;

/** The built server, over stdio. */
export async function serveFolder(folder: string, launch: Launch) {
  const { cacheHome, settings = {}, nodeOptions = [], capabilities = USUAL_CAPABILITIES } = launch;
  const env = withCacheIn(cacheHome);
  const child = spawn(process.execPath, [...nodeOptions, resolve("dist/cli.js"), "lsp", "--stdio"], {
    cwd: folder,
    env,
  });
  const ended = new Promise((done) => child.on("exit", done));
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  async function kill() {
    connection.dispose();
    child.kill("SIGKILL");
    await ended;
  }
  /** All that an editor would put in its log. */
  const log: string[] = [];
  child.stderr.on("data", (chunk) => log.push(String(chunk))).pipe(process.stderr, { end: false });
  connection.onNotification("window/logMessage", ({ message }) => void log.push(message));
  const messages: string[] = [];
  const diagnostics = new Map<string, Diagnostic[]>();
  connection.onNotification("window/showMessage", ({ message }) => void messages.push(message));
  connection.onNotification(
    "textDocument/publishDiagnostics",
    (params) => void diagnostics.set(params.uri, params.diagnostics),
  );
  connection.onRequest(() => null);
  connection.listen();
  const uriOf = (name: string) => pathToFileURL(join(folder, name)).href;
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: uriOf(""),
    capabilities,
    initializationOptions: settings,
  });
  await connection.sendNotification("initialized", {});
  const idle = () => connection.sendRequest("glossator/whenIdle");

  const diskChanged = (...names: string[]) =>
    connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: names.map((name) => ({ uri: uriOf(name), type: 2 })),
    });

  /** Opens a file as an editor would, and waits for training. */
  async function open(name: string, languageId = "conllu") {
    const file = await show(name, languageId);
    await idle();
    return file;
  }

  /** The same without waiting. */
  async function show(name: string, languageId = "conllu") {
    const uri = uriOf(name);
    let [text, version] = [readFileSync(join(folder, name), "utf8"), 1];
    await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version, text } });
    const request = <Result>(method: string, params: object = {}) =>
      connection.sendRequest<Result>(method, { textDocument: { uri }, ...params });
    const file = {
      uri,
      request,
      get text() {
        return text;
      },
      get diagnostics() {
        return diagnostics.get(uri);
      },
      /** The position where a piece of the text first starts. */
      at(piece: string): Position {
        if (!text.includes(piece)) throw new Error(`no "${piece}" in the text`);
        const lines = text.slice(0, text.indexOf(piece)).split("\n");
        return { line: lines.length - 1, character: lines.at(-1)!.length };
      },
      /** The cursor on each of these pieces of the text. */
      place: (...pieces: string[]) => ({
        uri,
        version,
        selections: pieces.map((piece) => ({ start: file.at(piece), end: file.at(piece) })),
      }),
      async edit(edits: TextEdit[]) {
        text = applyEdits(text, edits);
        const contentChanges = edits.toReversed().map(({ range, newText }) => ({ range, text: newText }));
        await connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: ++version },
          contentChanges,
        });
      },
      async setText(newText: string) {
        text = newText;
        await connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: ++version },
          contentChanges: [{ text }],
        });
      },
      async save() {
        writeFileSync(join(folder, name), text);
        await connection.sendNotification("textDocument/didSave", { textDocument: { uri } });
        await diskChanged(name);
      },
      close: () => connection.sendNotification("textDocument/didClose", { textDocument: { uri } }),
      async hints(layer?: string) {
        const range = { start: { line: 0, character: 0 }, end: { line: splitLines(text).length, character: 0 } };
        return (await request<InlayHint[]>("textDocument/inlayHint", { range })).filter(
          ({ data }) => !layer || data.layer === layer,
        );
      },
      /** The value that a layer suggests on the line where a piece of the text starts. */
      suggested: async (layer: string, piece: string): Promise<string | undefined> =>
        (await file.hints(layer)).find(({ position }) => position.line === file.at(piece).line)?.data.value,
      /** The hover's Markdown, without its escapes. */
      async hover(piece: string) {
        const hover = await request<Hover | null>("textDocument/hover", { position: file.at(piece) });
        return (hover?.contents as { value: string } | undefined)?.value.replace(/\\(.)/g, "$1");
      },
      actions: (piece: string, only?: string[]) =>
        request<CodeAction[]>("textDocument/codeAction", {
          range: file.place(piece).selections[0],
          context: { diagnostics: [], only },
        }),
      async acceptSentence(piece: string) {
        const [action] = await file.actions(piece, [ACCEPT_SENTENCE_KIND]);
        await file.edit(
          ((action?.edit?.documentChanges?.[0] as TextDocumentEdit | undefined)?.edits ?? []) as TextEdit[],
        );
      },
      /** Does what a key does, with a cursor on each piece. */
      async decide(intent: Intent, ...pieces: string[]) {
        const decision = await connection.sendRequest<Decision>("glossator/decide", {
          ...file.place(...pieces),
          intent,
        });
        for (const change of decision.changes) if (change.uri === uri) await file.edit(change.edits);
        return decision;
      },
    };
    return file;
  }

  return { folder, pid: child.pid!, connection, messages, log, uriOf, idle, diskChanged, open, show, ended, kill };
}
