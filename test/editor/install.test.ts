import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { activationMilliseconds, launchEditor } from "../../scripts/browser.ts";
import { folderWith } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { hasCodeServer, HINT } from "../support/editor.ts";

const NAME = "тексты (1).mg.conllu";

test.skipIf(!hasCodeServer)(
  "the package waits for a corpus file, and works in an untrusted workspace of two folders",
  { timeout: 400_000 },
  async ({ onTestFinished }) => {
    const root = folderWith({
      "both.code-workspace": JSON.stringify({ folders: [{ path: "mon corpus" }, { path: "done" }] }),
      "mon corpus/notes.txt": "Nothing to annotate.",
      [`mon corpus/${NAME}`]: conllu("ka pela tulu"),
      "done/b.mg.conllu": conllu("ka/DET pela/SYM runo/VERB \n ka/DET pela/SYM tulu/VERB sabe/ADV"),
    });
    const restricted = { "security.workspace.trust.enabled": true, "security.workspace.trust.startupPrompt": "never" };
    const { page, load, close } = await launchEditor(join(root, "both.code-workspace"), folderWith(), restricted);
    onTestFinished(close);
    await load({ openFile: join(root, "mon corpus/notes.txt") });
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await page.locator(".view-line", { hasText: "Nothing" }).waitFor();
    expect(await activationMilliseconds(page)).toBeUndefined();

    await page.locator(".explorer-item", { hasText: NAME }).dblclick();
    await page.locator(HINT, { hasText: "SYM" }).waitFor();
    expect(await activationMilliseconds(page)).toBeGreaterThan(0);
    await page.locator(".view-line", { hasText: "sent_id" }).first().click();
    await page.keyboard.press("Control+Enter");
    const savedTags = async () => {
      await page.keyboard.press("Control+s");
      return column(readFileSync(join(root, "mon corpus", NAME), "utf8"), 3);
    };
    await expect.poll(savedTags, { timeout: 60_000 }).toEqual(["DET", "SYM", "VERB"]);
  },
);
