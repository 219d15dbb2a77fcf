import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { chromium, type Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { findCodeServer, findProgram, hostIn, pageAddress, prepareCodeServer } from "../../scripts/editors.ts";
import { folderWith } from "./cli.ts";

const codeServer = findCodeServer();
const browserPath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export const hasCodeServer = codeServer !== undefined && browserPath !== undefined;

/** code-server with the packaged extension, on a new folder with these files, and a browser page for it. */
export async function startEditor(files: Record<string, string>, settings: object = {}) {
  const [folder, home] = [folderWith(files), folderWith()];
  const vsix = join(home, "glossator.vsix");
  await createVSIX({
    packagePath: vsix,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  const { program, args, env } = prepareCodeServer(codeServer!, home, vsix, settings);
  const server = spawn(program, [...args, "--auth", "none", "--reconnection-grace-time", "1"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(async () => {
    process.kill(-server.pid!, "SIGKILL");
    await once(server, "exit");
  });
  const host = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (output) => hostIn(String(output)) && resolve(hostIn(String(output))!));
    server.on("exit", () => reject(new Error("code-server did not start")));
  });
  const browser = await chromium.launch({ executablePath: browserPath, args: OFFLINE });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  page.setDefaultTimeout(90_000);
  const load = (paths: Record<string, string>) => page.goto(pageAddress(host, folder, paths));
  return { page, folder, home, load, open: (name: string) => load({ openFile: join(folder, name) }) };
}

export const HINT = '.view-line span[class*="dyn-rule-"]';

/** Runs a command from the palette. An early Enter could run another one, so its row is clicked. */
export async function runCommand(page: Page, title: string) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
}
