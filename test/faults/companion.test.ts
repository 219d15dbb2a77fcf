/** The decisions on a plain text are the only ones that the server writes itself. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { moveCompanion } from "../../server/src/workspace/plain/renaming.ts";
import { folderWith } from "../support/cli.ts";
import { openWindow } from "../support/lsp.ts";
import { atMidWrite, decidedIn, isLinux, ONLY_TAGS, SURVIVE_FULL_DISK, tag, tagsIn } from "./support.ts";

const NAME = "texts/story.mg.txt";
const COMPANION = `${NAME}.conllu`;
const STORY = "Tonga ny alika.\nLasa ny saka.\n";

async function windowOn(folder: string, nodeOptions?: string[]) {
  const server = await openWindow(folder, { settings: ONLY_TAGS, nodeOptions });
  const file = await server.open(NAME, "corpustext");
  const decide = async (word: string, value: string) => {
    const { notice } = await file.decide(tag(value), word);
    await server.idle();
    return notice;
  };
  return { server, file, decide, folder, stored: (name = COMPANION) => tagsIn(join(folder, name)) };
}

test("a server that is killed in mid-write keeps every earlier decision, and the next one carries on", async () => {
  const folder = folderWith({ [NAME]: STORY });
  const killing = atMidWrite(".txt.conllu", `if (text.includes("VERB")) process.kill(process.pid, "SIGKILL")`);
  const first = await windowOn(folder, killing);
  await first.decide("alika", "NOUN");
  first.file.decide(tag("VERB"), "Lasa").catch(() => {});
  await first.server.ended;
  const { file, decide, stored, server } = await windowOn(folder);
  expect(await decidedIn(file)).toEqual(["alika/NOUN"]);
  await decide("Lasa", "VERB");
  expect([stored(), server.messages]).toEqual([["alika/NOUN", "Lasa/VERB"], []]);
});

test.runIf(isLinux)("on a full disk, the companion stays whole and the decision waits for room", async () => {
  const { server, decide, stored, folder } = await windowOn(folderWith({ [NAME]: STORY }), SURVIVE_FULL_DISK);
  const limitFiles = (bytes: string) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  await decide("alika", "NOUN");
  limitFiles("100");
  await decide("Lasa", "VERB");
  expect(server.messages).toEqual([expect.stringMatching(/txt\.conllu: cannot write .* decisions are kept/)]);
  expect(await decide("saka", "NOUN")).toMatch(/Nothing can be decided until .* can be written/);
  expect(stored()).toEqual(["alika/NOUN"]);
  limitFiles("unlimited");
  await server.idle();
  await decide("saka", "NOUN");
  expect(stored()).toEqual(["alika/NOUN", "Lasa/VERB", "saka/NOUN"]);
  expect(readdirSync(join(folder, "texts"))).toEqual(["story.mg.txt", "story.mg.txt.conllu"]);
  limitFiles("100");
  await decide("Tonga", "VERB");
  expect(server.messages, "a second full disk").toHaveLength(2);
});

test("two windows that decide at the same moments lose nothing, even within one sentence", async () => {
  const lines = Array.from({ length: 20 }, (_, at) => [`alika${at}`, `saka${at}`]);
  const folder = folderWith({ [NAME]: lines.map((words) => `${words.join(" ")}.\n`).join("") });
  const windows = await Promise.all([windowOn(folder), windowOn(folder)]);
  for (const words of lines) await Promise.all(windows.map(({ file }, at) => file.decide(tag("NOUN"), words[at])));
  for (const { server } of windows) await server.idle();
  const all = lines.flat().map((word) => `${word}/NOUN`);
  expect(windows[0].stored().sort()).toEqual(all.toSorted());
  for (const { server, file } of windows) {
    await server.diskChanged(COMPANION);
    await server.idle();
    expect([await decidedIn(file), server.messages]).toEqual([all, []]);
  }

  await windows[0].decide("alika0", "VERB");
  await windows[1].decide("alika0", "ADJ");
  expect(readFileSync(join(folder, COMPANION), "utf8")).toContain("Conflict=upos:ADJ/VERB");
});

test("each git branch shows its own decisions, whether the editor or the watcher is first", async () => {
  const { server, file, decide, folder } = await windowOn(folderWith({ [NAME]: STORY }));
  const git = (call: string) =>
    execFileSync("git", `-c user.name=test -c user.email=test@example.org -c core.autocrlf=false ${call}`.split(" "), {
      cwd: folder,
      encoding: "utf8",
    });
  const commit = (): string => (git("add -A"), git("commit -qm work"));
  await decide("alika", "NOUN");
  git("init -qb one");
  commit();
  git("checkout -qb two");
  await file.setText("Tonga ny vorona.\nLasa ny saka.\n");
  await file.save();
  await decide("vorona", "PROPN");
  commit();

  const reload = () => file.setText(readFileSync(join(folder, NAME), "utf8"));
  const watch = () => server.diskChanged(NAME, COMPANION).then(server.idle);
  for (const steps of [
    [reload, watch],
    [watch, reload],
  ]) {
    for (const [branch, decided] of Object.entries({ one: "alika/NOUN", two: "vorona/PROPN" })) {
      git(`checkout -q ${branch}`);
      for (const step of steps) await step();
      expect(await decidedIn(file)).toEqual([decided]);
      await file.save();
      await server.idle();
      expect([git("status --porcelain"), server.messages]).toEqual(["", []]);
    }
  }
});

test("a decision made as its folder is renamed goes along, and none is made on a text that is gone", async () => {
  const { server, file, decide, stored, folder } = await windowOn(folderWith({ [NAME]: STORY }));
  await decide("alika", "NOUN");
  await decide("Lasa", "VERB");
  renameSync(join(folder, "texts"), join(folder, "tales.v2"));
  expect(await decide("saka", "NOUN")).toMatch(/until story\.mg\.txt is saved on disk/);
  await server.connection.sendRequest("glossator/travel", { uri: file.uri, direction: "undo" });
  await server.idle();
  await file.close();
  const files = [{ oldUri: server.uriOf("texts"), newUri: server.uriOf("tales.v2") }];
  await server.connection.sendNotification("workspace/didRenameFiles", { files });
  const renamed = await server.open("tales.v2/story.mg.txt", "corpustext");
  await server.idle();
  expect(stored("tales.v2/story.mg.txt.conllu")).toEqual(["alika/NOUN"]);
  await server.diskChanged("tales.v2/story.mg.txt.conllu");
  await server.idle();
  expect([await decidedIn(renamed), readdirSync(folder)]).toEqual([["alika/NOUN"], ["tales.v2"]]);
});

test("an untitled text takes no decision, and leaves no file anywhere", async () => {
  const { connection, folder, idle } = await openWindow(folderWith(), { settings: ONLY_TAGS });
  const [uri, start] = ["untitled:Untitled-1", { line: 0, character: 0 }];
  const textDocument = { uri, languageId: "corpustext", version: 1, text: STORY };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  await idle();
  const params = { uri, version: 1, selections: [{ start, end: start }], intent: tag("VERB") };
  expect(await connection.sendRequest("glossator/decide", params)).toMatchObject({
    notice: expect.stringMatching(/Untitled-1 is saved/),
  });
  await idle();
  expect(readdirSync(folder)).toEqual([]);
});

test.runIf(isLinux)("a companion is not renamed over one that differs only in case", async () => {
  const folder = folderWith({ "Story.mg.txt.conllu": "one", "story.mg.txt.conllu": "other" });
  await expect(moveCompanion(join(folder, "Story.mg.txt"), join(folder, "story.mg.txt"))).rejects.toThrow(/exists/);
  expect(readFileSync(join(folder, "story.mg.txt.conllu"), "utf8")).toBe("other");
});

test("a change to the whole corpus is made nowhere if one text cannot take it", async () => {
  const broken = { "texts/z.mg.txt": STORY, "texts/z.mg.txt.conllu": "<<<<<<< ours\n" };
  const { server, file } = await windowOn(folderWith({ [NAME]: `${STORY}Lasa alika.\n`, ...broken }));
  await file.decide({ kind: "action", id: "tokens.multiword", answer: "a lika" }, "alika");
  await server.idle();
  const before = readFileSync(join(server.folder, COMPANION), "utf8");
  const { notice } = await file.decide({ kind: "action", id: "tokens.splitAll" }, "alika");
  await server.idle();
  expect(notice).toMatch(/z\.mg\.txt\.conllu has been read/);
  expect(readFileSync(join(server.folder, COMPANION), "utf8")).toBe(before);
});
