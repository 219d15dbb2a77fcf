/** How long a decision takes to show, in the editor. */
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Decision, SentenceView } from "../../server/src/protocol.ts";
import { CONVENTIONS_FILE } from "../../server/src/workspace/settings.ts";
import { millisecondsFor, serveFile } from "../server.ts";

const FIXES = 40;
const FIRST_SENTENCE = 500;
const SCREEN_LINES = 60;

/** Each time runs from accepting a sentence to the new hints and highlights of a screen, while refits go on. */
export async function timeFixes(path: string, layer: string): Promise<number[]> {
  writeFileSync(
    join(dirname(path), CONVENTIONS_FILE),
    JSON.stringify({ layers: [layer], show: { upos: false, mwe: false } }),
  );
  const { request, notify, uri, stop } = await serveFile(path);
  await request("glossator/whenIdle");
  const times: number[] = [];
  for (let version = 1; version <= FIXES; version++) {
    const { position } = (await request<SentenceView>("glossator/sentence", { uri, at: FIRST_SENTENCE + version }))
      .words[0];
    const [textDocument, range] = [
      { uri },
      { start: position, end: { line: position.line + SCREEN_LINES, character: 0 } },
    ];
    const fix = async (): Promise<void> => {
      const place = { uri, version, selections: [{ start: position, end: position }] };
      const { changes } = await request<Decision>("glossator/decide", { ...place, intent: { kind: "acceptSentence" } });
      const contentChanges = changes.flatMap(({ edits }) =>
        edits.map(({ range, newText }) => ({ range, text: newText })),
      );
      notify("textDocument/didChange", {
        textDocument: { uri, version: version + 1 },
        contentChanges: contentChanges.reverse(),
      });
      await request("textDocument/inlayHint", { textDocument, range });
      await request("textDocument/documentHighlight", { textDocument, position });
    };
    times.push(await millisecondsFor(fix));
  }
  stop();
  return times;
}
