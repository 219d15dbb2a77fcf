/** Decisions in the sentence view that are drawn before the editor has made them. */
import { expect, test } from "vitest";
import type { SentenceHost } from "../../client/views/messages.ts";
import { foresee, Outbox } from "../../client/web/sentence/outbox.ts";
import { sentenceRequest, type Intent, type SentenceView } from "../../server/src/protocol.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const TEXT = conllu("ka pela \n ka mosi \n ka/DET mosi/NOUN \n ka/DET pela/NOUN");
const ACCEPT: Intent = { kind: "acceptSentence" };
const set = (value: string): Intent => ({ kind: "set", layer: "upos", value });

/** Sends all the decisions at once, each made on what was foreseen of the one before. */
async function hurry(steps: [word: number, Intent][], refused?: Intent) {
  const server = await startServer({ "a.conllu": TEXT }, { layers: ["upos"], show: { mseg: false, mwe: false } });
  const file = await server.open("a.conllu");
  const load = async (at: number) => (await server.connection.sendRequest(sentenceRequest, { uri: file.uri, at }))!;
  const decide: SentenceHost["decide"] = async (index, { version, position, words }, intent) => {
    if (intent.kind === refused?.kind) return load(index);
    const place = { uri: file.uri, version, words, selections: [{ start: position, end: position }] };
    const { changes } = await server.connection.sendRequest<{ changes: { edits: [] }[] }>("glossator/decide", {
      ...place,
      intent,
    });
    await file.edit(changes[0].edits);
    return load(intent.kind === ACCEPT.kind ? index + 1 : index);
  };
  const [outbox, following] = [new Outbox({ decide } as SentenceHost), await load(1)];
  let foreseen = await load(0);
  const shown: SentenceView[] = [];
  for (const [word, intent] of steps) {
    void outbox.send(foreseen, [word], intent, (actual) => shown.push(actual));
    foreseen = foresee(foreseen, following, word, intent)!;
  }
  await outbox.whenEmpty();
  return { tags: column(file.text, 3).slice(0, 4), foreseen, shown };
}

test("hurried decisions reach their words, and end as they were foreseen", async () => {
  const { tags, foreseen, shown } = await hurry([
    [1, set("X")],
    [0, ACCEPT],
    [0, set("PRON")],
    [1, set("SYM")],
  ]);
  expect(tags).toEqual(["DET", "X", "PRON", "SYM"]);
  expect(shown.map(({ words }) => words)).toEqual([foreseen.words]);
});

test("after a refused accept, keys meant for the next sentence change nothing, and the view goes back", async () => {
  const { tags, shown } = await hurry(
    [
      [0, ACCEPT],
      [0, set("PRON")],
    ],
    ACCEPT,
  );
  expect(tags).toEqual(["_", "_", "_", "_"]);
  expect(shown.map(({ index }) => index)).toEqual([0]);
});
