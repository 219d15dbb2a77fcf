/** The sentence view on a 250,000-word file, in a real editor. */
import { basename, dirname } from "node:path";
import { frameWith, hasCodeServer, launchEditor, runCommand } from "../../scripts/browser.ts";
import { mean, type Figure } from "../kit.ts";
import { largeWorkspace } from "../large-corpus.ts";
import { millisecondsFor, newCacheFolder, p95 } from "../server.ts";

const SENTENCES = 20;
const PAUSE_MILLISECONDS = 300;
/** Each key, and the element that changes when it has had its effect. */
const KEYS = { ArrowRight: ".word.current .form", "2": ".words", Enter: "h1" };

/** Runs in the page: the time from the next key to the frame after the element changes. */
const timing = (
  selector: string,
): string => `void (window.timed = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  const state = () => [document.querySelector(${JSON.stringify(selector)}).textContent, document.querySelector(".word.current").dataset.word].join();
  const before = state();
  const look = () => (state() === before ? requestAnimationFrame(look) : resolve(performance.now() - timeStamp));
  requestAnimationFrame(look);
}, { capture: true, once: true })))`;

export default async function* sentenceView(): AsyncIterable<Figure> {
  if (!hasCodeServer) return yield { measure: "The sentence view", ours: "needs code-server and Chromium" };
  const path = largeWorkspace([250_000]);
  const { page, open, close } = await launchEditor(dirname(path), newCacheFolder());
  try {
    await open(basename(path));
    await page.locator('[id="glossator.glossator.status"] .codicon-check').waitFor({ timeout: 0 });
    await runCommand(page, "Glossator: Open the Sentence View to the Side");
    yield {
      measure: "Opening the view, s",
      ours: (await millisecondsFor(() => frameWith(page, ".cell"))) / 1000,
      goal: "1",
    };
    const view = await frameWith(page, "input:focus");
    const times = new Map(Object.keys(KEYS).map((key) => [key, [] as number[]]));
    for (let sentence = 0; sentence < SENTENCES; sentence++) {
      for (const [key, selector] of Object.entries(KEYS)) {
        await page.waitForTimeout(PAUSE_MILLISECONDS);
        await view.evaluate(timing(selector));
        await page.keyboard.press(key);
        times.get(key)!.push(await view.evaluate<number>("window.timed"));
      }
    }
    for (const [key, some] of times)
      yield {
        measure: `${key} to repaint, mean; p95, ms`,
        ours: `${mean(some).toFixed(0)}; ${p95(some).toFixed(0)}`,
        goal: "50",
      };
  } finally {
    await close();
  }
}
