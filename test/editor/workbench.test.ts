import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import type { Frame } from "playwright-core";
import { expect, test } from "vitest";
import { column, conllu } from "../support/corpus.ts";
import { frameWith, hasCodeServer, HINT, runCommand, startEditor } from "../support/editor.ts";

const MARKUP = "<img src=x>";
const TAUGHT = ["mosi", "pela", "wena", "tiko"].flatMap((noun) =>
  ["tulu", "runo", "sabe"].map((verb) => `ka/DET ${noun}/NOUN ${verb}/VERB`),
);
const TEXT = conllu(
  `ka pela tulu \n ka MARKUP runo \n zib mosi sabe \n ${TAUGHT.join("\n")} \n ka/DET pela/VERB runo/VERB`,
).replaceAll("MARKUP", MARKUP);
const PATIENT = { timeout: 60_000 };

async function expectAccessible(frame: Frame) {
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate<axe.AxeResults>("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

test.skipIf(!hasCodeServer)(
  "sentences are annotated by keyboard alone, and inspected",
  { timeout: 400_000 },
  async () => {
    const { page, folder, open } = await startEditor({ "a.conllu": TEXT });
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const saved = async () => {
      await press("Control+s");
      return readFileSync(join(folder, "a.conllu"), "utf8");
    };
    await open("a.conllu");
    await page.locator(HINT).first().waitFor();
    await runCommand(page, "Glossator: Open the Sentence View to the Side");
    const view = await frameWith(page, ".cell.suggested");
    await view.locator("input:focus").waitFor();
    await expectAccessible(view);

    await press("Enter");
    await view.getByText(MARKUP, { exact: true }).first().waitFor();
    expect(await view.locator("img").count()).toBe(0);

    // No pause between the keys: each must act on what the one before it left.
    await press(";", "b", "x", "Enter", "Enter", "p", "r", "o", "n", "Enter", "ArrowRight", "1", "ArrowRight", " ");
    const tags = ["DET", "NOUN", "VERB", "DET", "X", "VERB", "PRON", "NOUN", "VERB"];
    await expect.poll(async () => column(await saved(), 3).slice(0, 9), PATIENT).toEqual(tags);
    await press("Control+z");
    await expect.poll(async () => column(await saved(), 3).slice(0, 9), PATIENT).toEqual(tags.with(8, "_"));

    await runCommand(page, "Glossator: Review Likely Errors");
    await view.locator(".question", { hasText: "“pela” has upos VERB" }).waitFor();
    await view.locator("input:focus").waitFor();
    await press("1");
    await expect.poll(async () => column(await saved(), 3).at(-2), PATIENT).toBe("NOUN");

    await runCommand(page, "Focus on Inspector View");
    const inspector = await frameWith(page, ".meter");
    await expectAccessible(inspector);
    await inspector.getByRole("button", { name: "Search" }).click();
    await inspector.getByLabel("Query").fill("tag:X");
    await press("Enter");
    await inspector.locator(".hits b", { hasText: MARKUP }).waitFor();
    expect(await inspector.locator("img").count()).toBe(0);
    await expectAccessible(inspector);
  },
);
