import { existsSync, mkdirSync, readFileSync, renameSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startServer } from "../support/lsp.ts";

const STORY = "Tonga ny alika.\nLasa ny saka.\n";
const tag = (value: string) => ({ kind: "set", layer: "upos", value }) as const;

async function opened(files: Record<string, string>, name = "story.mg.txt") {
  const server = await startServer(files);
  const file = await server.open(name, "corpustext");
  const path = (other = `${name}.conllu`) => join(server.folder, other);
  const companion = async () => (await server.idle(), readFileSync(path(), "utf8"));
  const decided = async () => (await file.hints("upos")).filter(({ data }) => data.isDecided);
  const diskChanged = () =>
    server.connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: server.uriOf(`${name}.conllu`), type: 2 }],
    });
  return { server, file, path, companion, decided, diskChanged };
}

test("decisions go to the companion, show apart from suggestions, and have their own undo", async () => {
  const { server, file, path, companion, decided } = await opened({ "story.mg.txt": STORY });
  expect((await file.decide(tag("NOUN"), "alika")).changes).toEqual([]);
  expect(await companion()).toMatch(/^# sent_id = story-\w{7}\n[^]*3\talika\t_\tNOUN/);
  expect(await decided()).toMatchObject([{ label: "[NOUN]", position: { line: 0, character: 14 } }]);
  expect(readFileSync(path("story.mg.txt"), "utf8")).toBe(STORY);

  await server.connection.sendRequest("glossator/travel", { uri: file.uri, direction: "undo" });
  expect(await companion()).toBe("");
  await file.edit([{ range: file.place("Tonga").selections[0], newText: "Ary\n" }]);
  await server.connection.sendRequest("glossator/travel", { uri: file.uri, direction: "redo" });
  expect(await decided()).toMatchObject([{ position: { line: 1, character: 14 } }]);

  const deleting = await file.decide({ kind: "action", id: "tokens.delete" }, "saka");
  expect(deleting.notice).toMatch(/never changes a plain text/);
});

test("the companion follows a rename, and takes in what someone else wrote to it", async () => {
  const { server, file, path, companion, decided, diskChanged } = await opened({ "story.mg.txt": STORY });
  await file.decide(tag("NOUN"), "alika");
  writeFileSync(path(), (await companion()).replace("NOUN", "PROPN"));
  await file.decide(tag("VERB"), "Lasa");
  await diskChanged();
  expect(await companion()).toMatch(/PROPN[^]*VERB/);
  expect((await decided()).map(({ label }) => label)).toEqual(["[PROPN]", "[VERB]"]);

  renameSync(path("story.mg.txt"), path("tale.mg.txt"));
  const files = [{ oldUri: file.uri, newUri: server.uriOf("tale.mg.txt") }];
  await server.connection.sendNotification("workspace/didRenameFiles", { files });
  await vi.waitFor(() => expect(readFileSync(path("tale.mg.txt.conllu"), "utf8")).toContain("PROPN"));
  expect(existsSync(path())).toBe(false);
});

test("a text that was renamed outside the editor finds its companion", async () => {
  const companion = "1\tTonga\t_\tVERB\t_\t_\t_\t_\t_\t_\n2\tny alika.\t_\t_\t_\t_\t_\t_\t_\t_\n\n";
  const { path, decided } = await opened({ "story.mg.txt": STORY, "old.mg.txt.conllu": companion });
  expect(await decided()).toMatchObject([{ label: "[VERB]" }]);
  expect(existsSync(path("old.mg.txt.conllu"))).toBe(false);
});

test("a decision that cannot be written is reported, and kept until it can", async () => {
  const { server, file, path, companion } = await opened({ "story.mg.txt": STORY });
  mkdirSync(path());
  await file.decide(tag("NOUN"), "alika");
  await server.idle();
  expect(server.messages).toEqual([expect.stringMatching(/story\.mg\.txt\.conllu.*decisions are kept/)]);
  rmdirSync(path());
  expect(await companion()).toContain("NOUN");
});

test("a broken companion is never overwritten", async () => {
  const { server, file, companion } = await opened({ "story.mg.txt": STORY, "story.mg.txt.conllu": "<<<<<<< ours\n" });
  expect(server.messages[0]).toMatch(/story\.mg\.txt\.conllu:1: /);
  expect((await file.decide(tag("NOUN"), "alika")).notice).toMatch(/Nothing can be decided/);
  expect(await companion()).toBe("<<<<<<< ours\n");
});

test("a sentence without a translation is pointed out", async () => {
  const { file } = await opened({ "story.mg.txt": STORY, "story.en.txt": "\nThe cat left.\n" });
  await vi.waitFor(
    () => expect(file.diagnostics).toMatchObject([{ code: "unpaired-sentence", range: { start: { line: 0 } } }]),
    5000,
  );
});

test("on a right-to-left line, hints stand at the end and name their word", async () => {
  const { file, decided } = await opened({ "story.ug.txt": "ئىت كەلدى\n" }, "story.ug.txt");
  await file.decide(tag("NOUN"), "ئىت");
  expect(await decided()).toMatchObject([{ label: "ئىت [NOUN]", position: { line: 0, character: 9 } }]);
});
