import { dirname, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { dataPath, scratchFile } from "../kit.ts";

interface Client {
  request(method: string, params: object): Promise<unknown[] | null>;
  notify(method: string, params: object): void;
  stop(): void;
}

const POLL_MILLISECONDS = 50;
const PATIENCE_SECONDS = 60;
const FIRST_LINES = { start: { line: 0, character: 0 }, end: { line: 300, character: 0 } };

/** The seconds from the server's start until it highlights a phrase near the top of these tokenised sentences. */
export async function secondsToFirstHighlight(lines: readonly string[]): Promise<number> {
  const row = (form: string, at: number): string => `${at + 1}\t${form}${"\t_".repeat(8)}\n`;
  const text = lines.map((line) => `${line.split(" ").map(row).join("")}\n`).join("");
  const path = scratchFile("corpus.conllu", text);
  const [folder, uri] = [dirname(path), pathToFileURL(path).href];
  const { startServer } = (await import(pathToFileURL(dataPath("../tools/lsp-client.mjs")).href)) as {
    startServer(cli: string, folder: string, root: string, options: object): Promise<Client>;
  };
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const env = { XDG_CACHE_HOME: dirname(scratchFile("cache", "")) };
  const client = await startServer(resolve("dist/cli.js"), folder, pathToFileURL(folder).href, { env });
  try {
    client.notify("textDocument/didOpen", { textDocument: { uri, languageId: "conllu", version: 1, text } });
    while (!(await client.request("glossator/highlights", { uri, range: FIRST_LINES }))?.length) {
      if (seconds() > PATIENCE_SECONDS) throw new Error("No phrase was highlighted.");
      await setTimeout(POLL_MILLISECONDS);
    }
    return seconds();
  } finally {
    client.stop();
  }
}
