import { join, resolve } from "node:path";
import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { demoCorpus } from "../../scripts/demo.ts";
import { folderWith } from "../support/cli.ts";
import { hasCodeServer, startEditor } from "../support/editor.ts";

/** Desktop VS Code needs a display. Naming a code-server says to use that instead. */
async function desktopEditor() {
  const hasDisplay = process.platform !== "linux" || process.env.DISPLAY;
  if (process.env.CODE_SERVER || !hasDisplay) return undefined;
  return downloadAndUnzipVSCode().catch(() => undefined);
}

test("the main job works in a real editor", { timeout: 400_000 }, async ({ skip }) => {
  const files = { "udhr.mg.conllu": demoCorpus() };
  // The editor runs the suite with the API of the extension whose folder holds it.
  const paths = { extensionDevelopmentPath: resolve(), extensionTestsPath: resolve(".vscode-test/suite.cjs") };
  await build({
    entryPoints: ["test/editor/suite.ts"],
    outfile: paths.extensionTestsPath,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });

  const vscodeExecutablePath = await desktopEditor();
  if (vscodeExecutablePath) {
    const launchArgs = [folderWith(files), `--user-data-dir=${join(folderWith(), "user")}`];
    return expect(await runTests({ ...paths, vscodeExecutablePath, launchArgs })).toBe(0);
  }
  if (!hasCodeServer) {
    console.warn("Skipped the editor tests: found neither VS Code nor code-server with Chromium.");
    skip();
  }
  const { page, load } = await startEditor(files);
  const log: string[] = [];
  let finish: (status: number) => void;
  const status = new Promise((resolveStatus) => (finish = resolveStatus));
  await page.exposeFunction("codeAutomationExit", finish!);
  await page.exposeFunction("codeAutomationLog", (_level: string, parts: unknown[]) => log.push(parts.join(" ")));
  await load(paths);
  expect(await status, log.join("\n")).toBe(0);
});
