import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { column, conllu } from "../support/corpus.ts";
import { frameWith, hasCodeServer, runCommand, startEditor } from "../support/editor.ts";

const [BASE, OURS, THEIRS] = ["ka mosi tulu", "ka/DET mosi/NOUN tulu", "ka mosi/ADJ tulu/VERB"].map(conllu);

test.skipIf(!hasCodeServer)("two branches are compared, merged and adjudicated", { timeout: 400_000 }, async () => {
  const { page, folder, open } = await startEditor({ "a.conllu": BASE }, { "git.enabled": false });
  const path = join(folder, "a.conllu");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
  const git = (...args: string[]) => spawnSync("git", [...identity, ...args], { cwd: folder });
  const commit = (text: string, subject: string) => {
    writeFileSync(path, text);
    git("add", ".");
    git("commit", "-m", subject);
  };
  git("init", "-b", "ours");
  git("remote", "add", "origin", "../shared.git");
  commit(BASE, "Start");
  git("checkout", "-b", "theirs");
  commit(THEIRS, "Tag the verb");
  git("checkout", "ours");
  commit(OURS, "Tag the article");
  git("merge", "theirs");

  await open("a.conllu");
  await page.getByRole("button", { name: "Set It Up" }).click();
  await page.locator(".notification-list-item-message", { hasText: "git now merges" }).waitFor();
  await runCommand(page, "Glossator: Merge Git's Conflict Markers");
  const view = await frameWith(page, ".question");
  await view.getByRole("button", { name: "Take theirs: ADJ" }).click();
  await page.locator(".notification-list-item-message", { hasText: "No conflicts are left" }).waitFor();
  await runCommand(page, "File: Save All Files");
  await expect.poll(() => column(readFileSync(path, "utf8"), 3), { timeout: 60_000 }).toEqual(["DET", "ADJ", "VERB"]);

  await runCommand(page, "Glossator: Compare with a Git Revision");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Tag the article" }).click();
  await page.locator(".view-line", { hasText: /upos\s+2\s+50\.0%/ }).waitFor();

  git("reset", "--hard");
  git("merge", "theirs");
  expect(column(readFileSync(path, "utf8"), 9)).toEqual(["_", "Conflict=upos:NOUN/ADJ", "_"]);
});
