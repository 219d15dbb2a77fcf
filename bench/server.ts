/** A language server to measure, started as an editor would start it. */
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { dataPath, scratchFile } from "./kit.ts";

interface Client {
  request<Result>(method: string, params?: object): Promise<Result>;
  notify(method: string, params: object): void;
  readonly pid: number;
  stop(): void;
}

export interface OpenFile extends Client {
  readonly uri: string;
  /** Since the server was started. */
  seconds(): number;
  peakMegabytes(): number;
}

export function newCacheFolder(): string {
  return dirname(scratchFile("cache", ""));
}

/** The file's folder is the workspace. */
export async function serveFile(path: string, languageId = "conllu", cache = newCacheFolder()): Promise<OpenFile> {
  const { startServer } = (await import(pathToFileURL(dataPath("../tools/lsp-client.mjs")).href)) as {
    startServer(cli: string, folder: string, root: string, options: object): Promise<Client>;
  };
  const [folder, uri, text] = [dirname(path), pathToFileURL(path).href, readFileSync(path, "utf8")];
  const started = performance.now();
  const client = await startServer(resolve("dist/cli.js"), folder, pathToFileURL(folder).href, {
    env: { XDG_CACHE_HOME: cache },
  });
  client.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  const peakMegabytes = (): number =>
    Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${client.pid}/status`, "utf8"))![1]) / 1024);
  return { ...client, uri, peakMegabytes, seconds: () => (performance.now() - started) / 1000 };
}

export async function millisecondsFor(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function p95(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(0.95 * times.length) - 1];
}
