import { setTimeout } from "node:timers/promises";
import { scratchFile } from "../kit.ts";
import { serveFile } from "../server.ts";

const POLL_MILLISECONDS = 50;
const PATIENCE_SECONDS = 60;
const FIRST_LINES = { start: { line: 0, character: 0 }, end: { line: 300, character: 0 } };

/** The seconds from the server's start until it highlights a phrase near the top of these tokenised sentences. */
export async function secondsToFirstHighlight(lines: readonly string[]): Promise<number> {
  const row = (form: string, at: number): string => `${at + 1}\t${form}${"\t_".repeat(8)}\n`;
  const text = lines.map((line) => `${line.split(" ").map(row).join("")}\n`).join("");
  const file = await serveFile(scratchFile("corpus.conllu", text));
  try {
    while (
      (await file.request<unknown[]>("glossator/highlights", { uri: file.uri, range: FIRST_LINES })).length === 0
    ) {
      if (file.seconds() > PATIENCE_SECONDS) throw new Error("No phrase was highlighted.");
      await setTimeout(POLL_MILLISECONDS);
    }
    return file.seconds();
  } finally {
    file.stop();
  }
}
