/** Files and folders that change under a running server. */
import { mkdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";
import { ONLY_TAGS } from "./support.ts";

const taught = (value: string) => conllu(`zib/${value} ka/DET\nka/DET zib/${value}\nzib/${value}`);
const OPEN = conllu("ka/DET mosi/NOUN\nka/DET pela/NOUN\nka zib ka");

async function opened(files: Record<string, string>) {
  const server = await startServer({ "a.mg.conllu": OPEN, ...files }, ONLY_TAGS);
  const file = await server.open("a.mg.conllu");
  const suggestedAfter = async (...names: string[]) => {
    await server.diskChanged(...names);
    await server.idle();
    return file.suggested("upos", "zib\t_\t_");
  };
  return { server, file, suggestedAfter, path: (name: string) => join(server.folder, name) };
}

test("the suggestions follow files and folders that are changed, renamed, ignored and deleted", async () => {
  const { server, suggestedAfter, path } = await opened({ "old.v1/deep/b.mg.conllu": taught("INTJ") });
  expect(await suggestedAfter()).toBe("INTJ");
  renameSync(path("old.v1"), path("new.v2"));
  writeFileSync(path("new.v2/deep/b.mg.conllu"), taught("VERB"));
  expect(await suggestedAfter("old.v1", "new.v2")).toBe("VERB");
  writeFileSync(path("new.v2/deep/b.mg.conllu"), taught("PART"));
  expect(await suggestedAfter("new.v2/deep/b.mg.conllu")).toBe("PART");
  renameSync(path("new.v2/deep/b.mg.conllu"), path("new.v2/deep/b.bak"));
  expect(await suggestedAfter("new.v2/deep/b.mg.conllu", "new.v2/deep/b.bak")).not.toBe("PART");
  renameSync(path("new.v2/deep/b.bak"), path("new.v2/deep/c.mg.conllu"));
  expect(await suggestedAfter("new.v2/deep/b.bak", "new.v2/deep/c.mg.conllu")).toBe("PART");
  writeFileSync(path(".gitignore"), "new.v2\n");
  expect(await suggestedAfter(".gitignore")).not.toBe("PART");
  rmSync(path(".gitignore"));
  expect(await suggestedAfter(".gitignore")).toBe("PART");
  rmSync(path("new.v2"), { recursive: true });
  expect(await suggestedAfter("new.v2")).not.toBe("PART");
  mkdirSync(path("d.mg.conllu"));
  expect(await suggestedAfter("d.mg.conllu")).toBeDefined();
  expect(server.messages).toEqual([]);
});

test("unsaved decisions outlast a change of branch under them, and count until their file is closed", async () => {
  const { server, file, suggestedAfter, path } = await opened({ "b.mg.conllu": taught("INTJ") });
  const other = await server.open("b.mg.conllu");
  await other.setText(taught("VERB"));
  writeFileSync(path("b.mg.conllu"), taught("PART"));
  rmSync(path("a.mg.conllu"));
  expect(await suggestedAfter("a.mg.conllu", "b.mg.conllu")).toBe("VERB");
  await other.close();
  expect(await suggestedAfter()).toBe("PART");
  await file.acceptSentence("zib\t");
  expect([file.text.includes("zib\t_\tPART"), readFileSync(path("b.mg.conllu"), "utf8")]).toEqual([
    true,
    taught("PART"),
  ]);
});

test("files past the limit are left out unread, with one message, and the rest are used", async () => {
  const { server, suggestedAfter, path } = await opened({ "b.mg.conllu": taught("INTJ") });
  for (const [name, megabytes] of Object.entries({ "c.mg.conllu": 300, "d.mg.txt": 50 })) {
    writeFileSync(path(name), "");
    truncateSync(path(name), megabytes * 1e6);
  }
  expect(await suggestedAfter("c.mg.conllu", "d.mg.txt")).toBe("INTJ");
  expect(server.messages).toEqual([expect.stringMatching(/at most 200 MB .*d\.mg\.txt and 1 more\. .*"exclude"/)]);
});

test("a setting that changes while a language has no open file holds when one is opened again", async () => {
  const { server, file } = await opened({ "b.fi.conllu": OPEN });
  await server.open("b.fi.conllu");
  await file.close();
  const settings = { glossator: { show: { ...ONLY_TAGS.show, upos: false } } };
  await server.connection.sendNotification("workspace/didChangeConfiguration", { settings });
  await server.idle();
  expect(await (await server.open("a.mg.conllu")).hints("upos")).toEqual([]);
});
