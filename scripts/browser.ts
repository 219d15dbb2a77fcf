/** The packaged extension in code-server, driven through Chromium, for tests and benchmarks. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { chromium, type Frame, type Page } from "playwright-core";
import { findCodeServer, findProgram, hostIn, pageAddress, prepareCodeServer } from "./editors.ts";

const codeServer = findCodeServer();
const browserPath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const PATIENCE_MILLISECONDS = 90_000;
const POLL_MILLISECONDS = 25;

export const hasCodeServer = codeServer !== undefined && browserPath !== undefined;
export const HINT = '.view-line span[class*="dyn-rule-"]';

export interface Editor {
  readonly page: Page;
  load(paths: Record<string, string>): Promise<unknown>;
  open(name: string): Promise<unknown>;
  close(): Promise<void>;
}

/** `home` is an empty folder for the editor's own files. */
export async function launchEditor(folder: string, home: string, settings: object = {}): Promise<Editor> {
  const vsix = join(home, "glossator.vsix");
  await createVSIX({
    packagePath: vsix,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { program, args, env } = prepareCodeServer(codeServer!, home, vsix, settings);
  const browser = await chromium.launch({ executablePath: browserPath, args: OFFLINE });
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const server = spawn(program, [...args, "--auth", "none", "--reconnection-grace-time", "1"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const host = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (output) => hostIn(String(output)) && resolve(hostIn(String(output))!));
    server.on("exit", () => reject(new Error("code-server did not start")));
  });
  const load: Editor["load"] = (paths) => page.goto(pageAddress(host, folder, paths));
  async function close(): Promise<void> {
    process.kill(-server.pid!, "SIGKILL");
    await Promise.all([once(server, "exit"), browser.close()]);
  }
  return { page, load, close, open: (name) => load({ openFile: join(folder, name) }) };
}

/** Runs a command from the palette. An early Enter could run another one, so its row is clicked. */
export async function runCommand(page: Page, title: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
}

/** The editor's own figure, for loading the extension's code and running `activate`. Undefined if it is not active. */
export async function activationMilliseconds(page: Page): Promise<number | undefined> {
  await runCommand(page, "Developer: Show Running Extensions");
  const rows = page.locator(".runtime-extensions-editor .monaco-list-row");
  await rows.first().waitFor();
  const [time] = await rows.filter({ hasText: "Glossator" }).locator(".activation-time").allTextContents();
  await page.locator(".tab.active .codicon-close").click();
  return time === undefined ? undefined : Number(/\d+/.exec(time));
}

/** Waits for the web view that holds this element. */
export async function frameWith(page: Page, selector: string): Promise<Frame> {
  for (let waited = 0; waited < PATIENCE_MILLISECONDS; waited += POLL_MILLISECONDS) {
    // A frame may go away while it is asked.
    for (const frame of page.frames())
      if (
        await frame
          .locator(selector)
          .count()
          .catch(() => 0)
      )
        return frame;
    await page.waitForTimeout(POLL_MILLISECONDS);
  }
  throw new Error(`no view shows ${selector}`);
}
