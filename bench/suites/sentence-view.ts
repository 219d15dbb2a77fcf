/** Activation, and the sentence view on a 250,000-word file, in a real editor. */
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { activationMilliseconds, frameWith, hasCodeServer, launchEditor, runCommand } from "../../scripts/browser.ts";
import { mean, type Figure } from "../kit.ts";
import { largeWorkspace } from "../large-corpus.ts";
import { millisecondsFor, newCacheFolder, p95 } from "../server.ts";

const SENTENCES = 20;
const PAUSE_MILLISECONDS = 300;

/** What each key changes in the page. */
const EFFECTS = {
  ArrowRight: `document.querySelector(".word.current").dataset.word`,
  "2": `document.querySelector(".cell.current").className`,
  Enter: `document.querySelector("h1").textContent`,
};
const VERSION = `document.querySelector(".sentence").dataset.version`;

/** An expression for the page: the time from the next key to the frame after `state` changes. */
const timing = (state: string): string => `new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  const before = ${state};
  new MutationObserver((_, observer) => {
    if (${state} === before) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}, { capture: true, once: true }))`;

function summary(times: readonly number[]): string {
  return `${mean(times).toFixed(0)}; ${p95(times).toFixed(0)}`;
}

/** Keys come at a steady pace, whether or not the editor has caught up. */
async function* repaints(page: Page, where: string): AsyncIterable<Figure> {
  const view = await frameWith(page, "input:focus");
  const times = new Map(Object.keys(EFFECTS).map((key) => [key, [] as number[]]));
  for (let sentence = 0; sentence < SENTENCES; sentence++) {
    for (const [key, state] of Object.entries(EFFECTS)) {
      await page.waitForTimeout(PAUSE_MILLISECONDS);
      await view.evaluate(`void (window.timed = ${timing(state)})`);
      await page.keyboard.press(key);
      times.get(key)!.push(await view.evaluate<number>("window.timed"));
    }
  }
  for (const [key, some] of times)
    yield { measure: `${key} to repaint, ${where}, mean; p95, ms`, ours: summary(some), goal: "50" };
}

/** A pick is drawn before it is made. This is the time until the editor has confirmed it. */
async function confirmations(page: Page): Promise<Figure> {
  const view = await frameWith(page, "input:focus");
  const times: number[] = [];
  for (let sentence = 0; sentence < SENTENCES; sentence++) {
    await page.keyboard.press("PageDown");
    await page.waitForTimeout(2 * PAUSE_MILLISECONDS);
    await view.evaluate(`void (window.timed = ${timing(VERSION)})`);
    await page.keyboard.press("2");
    times.push(await view.evaluate<number>("window.timed"));
  }
  return { measure: "2 to the confirmed edit, mean; p95, ms", ours: summary(times) };
}

export default async function* sentenceView(): AsyncIterable<Figure> {
  if (!hasCodeServer) return yield { measure: "The sentence view", ours: "needs code-server and Chromium" };
  const [path, home] = [largeWorkspace([250_000]), newCacheFolder()];
  const { page, load, close } = await launchEditor(dirname(path), home);
  try {
    yield { measure: "The .vsix, MB", ours: statSync(join(home, "glossator.vsix")).size / 2 ** 20, goal: "10" };
    await load({});
    // Otherwise the figure would count the editor's own start.
    await page.waitForTimeout(30 * PAUSE_MILLISECONDS);
    await page.locator(".explorer-item", { hasText: basename(path) }).dblclick();
    await page.locator('[id="glossator.glossator.status"] .codicon-check').waitFor({ timeout: 0 });
    yield { measure: "Activation, ms", ours: (await activationMilliseconds(page))!, goal: "100" };
    await runCommand(page, "Glossator: Open the Sentence View to the Side");
    const opening = await millisecondsFor(() => frameWith(page, ".cell"));
    yield { measure: "Opening the view, s", ours: opening / 1000, goal: "1" };
    yield* repaints(page, "beside the text");
    await runCommand(page, "View: Toggle Maximize Editor Group");
    yield* repaints(page, "alone");
    yield await confirmations(page);
  } finally {
    await close();
  }
}
