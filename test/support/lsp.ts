import { onTestFinished } from "vitest";
import { folderWith } from "./cli.ts";
import { serveFolder, type Launch } from "./client.ts";

/** A server on a folder that exists already. It lasts as long as the test. */
export async function openWindow(folder: string, launch: Partial<Launch> = {}) {
  const server = await serveFolder(folder, { cacheHome: folderWith(), ...launch });
  onTestFinished(server.kill);
  return server;
}

/** A server on a new folder with these files. `settings` are its initialization options. */
export function startServer(
  files: Record<string, string>,
  settings?: object,
  nodeOptions?: string[],
  capabilities?: object,
) {
  return openWindow(folderWith(files), { settings, nodeOptions, capabilities });
}
