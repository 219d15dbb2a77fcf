/** What plain texts need beyond other files: an undo of their own, and a companion that follows renames. */
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import { travelRequest } from "../protocol.ts";
import { PlainFile } from "../workspace/plain/plain-file.ts";
import { moveCompanion } from "../workspace/plain/renaming.ts";
import type { Session } from "./session.ts";

export function servePlainText({ connection, workspace }: Session): void {
  function plainFileAt(uri: string): PlainFile | undefined {
    const file = workspace.get(uri)?.file;
    return file instanceof PlainFile ? file : undefined;
  }

  async function followRename(oldUri: string, newUri: string): Promise<void> {
    const [from, to] = [oldUri, newUri].map((uri) => URI.parse(uri).fsPath);
    try {
      await (plainFileAt(oldUri)?.moveTo(to) ?? moveCompanion(from, to));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      workspace.report(error.message);
    }
  }

  connection.onRequest(travelRequest, ({ uri, direction }) => {
    const file = plainFileAt(uri);
    const replacement = file?.travel(direction);
    if (!file || !replacement) return null;
    workspace.stored(file, replacement);
    return replacement.added.at(0)?.layout().form(0).start ?? { line: 0, character: 0 };
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    void Promise.all(files.map(({ oldUri, newUri }) => followRename(oldUri, newUri))).then(() => workspace.refresh());
  });
  connection.onShutdown(() => workspace.keeper.flush());
}
