/** How the language server answers while it trains, on small and large workspaces. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Decision, SentenceView } from "../../server/src/protocol.ts";
import type { Figure } from "../kit.ts";
import { largeWorkspace } from "../large-corpus.ts";
import { millisecondsFor, newCacheFolder, p95, serveFile, type OpenFile } from "../server.ts";

const WORKSPACES = { "2,000": [2000], "100,000": [100_000], "a million": [250_000, 250_000, 250_000, 250_000] };
const PAUSE_MILLISECONDS = 100;
const WORDS_BETWEEN_ACCEPTS = 10;
const FEWEST_STEPS = 200;

function hintsAt({ request, uri }: OpenFile, line: number): Promise<unknown[]> {
  return request("textDocument/inlayHint", {
    textDocument: { uri },
    range: { start: { line, character: 0 }, end: { line: line + 60, character: 0 } },
  });
}

/** Reads on through the file until training ends, and now and then accepts a sentence. */
async function timeRequests(file: OpenFile, isTraining: () => boolean): Promise<Record<string, number[]>> {
  const { request, notify, uri } = file;
  const times: Record<string, number[]> = { hints: [], hovers: [], completions: [], accept: [] };
  for (let step = 0, version = 1; isTraining() || step < FEWEST_STEPS; step++) {
    const view = await request<SentenceView>("glossator/sentence", {
      uri,
      at: Math.floor(step / WORDS_BETWEEN_ACCEPTS),
    });
    const { position, form } = view.words[step % view.words.length];
    const [textDocument, tag] = [{ uri }, { ...position, character: position.character + form.length + 3 }];
    times.hints.push(await millisecondsFor(() => hintsAt(file, position.line + 30 * (step % WORDS_BETWEEN_ACCEPTS))));
    times.hovers.push(await millisecondsFor(() => request("textDocument/hover", { textDocument, position })));
    times.completions.push(
      await millisecondsFor(() => request("textDocument/completion", { textDocument, position: tag })),
    );
    const accept = async (): Promise<void> => {
      const place = { uri, version, selections: [{ start: position, end: position }] };
      const { changes } = await request<Decision>("glossator/decide", { ...place, intent: { kind: "acceptSentence" } });
      const contentChanges = changes
        .flatMap(({ edits }) => edits)
        .map(({ range, newText }) => ({ range, text: newText }));
      notify("textDocument/didChange", {
        textDocument: { uri, version: ++version },
        contentChanges: contentChanges.reverse(),
      });
    };
    if (step < FEWEST_STEPS && step % WORDS_BETWEEN_ACCEPTS === WORDS_BETWEEN_ACCEPTS - 1)
      times.accept.push(await millisecondsFor(accept));
    await sleep(isTraining() ? PAUSE_MILLISECONDS : 0);
  }
  return times;
}

async function* measure(size: string, path: string): AsyncIterable<Figure> {
  const cache = newCacheFolder();
  const file = await serveFile(path, "conllu", cache);
  let trained: number | undefined;
  void file.request("glossator/whenIdle").then(() => (trained = file.seconds()));
  while ((await hintsAt(file, 0)).length === 0) await sleep(PAUSE_MILLISECONDS / 2);
  yield { measure: `${size} words: first hints, s`, ours: file.seconds(), goal: "2" };
  const times = await timeRequests(file, () => trained === undefined);
  const ours = Object.values(times)
    .map((some) => p95(some).toFixed(1))
    .join("; ");
  yield { measure: `${size} words: ${Object.keys(times).join("; ")}, p95, ms`, ours, goal: "16" };
  yield { measure: `${size} words: all training done, s`, ours: trained!, goal: "60" };
  yield { measure: `${size} words: peak memory, MB`, ours: file.peakMegabytes(), goal: "1,000" };
  const query = { uri: file.uri, query: "/^zz/ __ que", withSuggestions: true, limit: 200 };
  yield {
    measure: `${size} words: a search that reads them all, ms`,
    ours: await millisecondsFor(() => file.request("glossator/search", query)),
    goal: "200",
  };
  file.stop();

  const again = await serveFile(path, "conllu", cache);
  await again.request("glossator/whenIdle");
  yield { measure: `${size} words: reopened from the cache, s`, ours: again.seconds(), goal: "3" };
  again.stop();
}

export default async function* editor(): AsyncIterable<Figure> {
  for (const [size, parts] of Object.entries(WORKSPACES)) yield* measure(size, largeWorkspace(parts));
}
