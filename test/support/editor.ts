import { onTestFinished } from "vitest";
import { launchEditor } from "../../scripts/browser.ts";
import { folderWith } from "./cli.ts";

export { frameWith, hasCodeServer, HINT, runCommand } from "../../scripts/browser.ts";

/** code-server with the packaged extension, on a new folder with these files, for as long as the test lasts. */
export async function startEditor(files: Record<string, string>, settings: object = {}) {
  const folder = folderWith(files);
  const editor = await launchEditor(folder, folderWith(), settings);
  onTestFinished(editor.close);
  return { ...editor, folder };
}
