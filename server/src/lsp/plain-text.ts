/** What plain texts need beyond other files: an undo of their own, and a companion that follows renames. */
import { URI } from "vscode-uri";
import { travelRequest } from "../protocol.ts";
import { PlainFile } from "../workspace/plain/plain-file.ts";
import type { Session } from "./session.ts";

export function servePlainText({ connection, workspace }: Session): void {
  function plainFileAt(uri: string): PlainFile | undefined {
    const file = workspace.get(uri)?.file;
    return file instanceof PlainFile ? file : undefined;
  }

  connection.onRequest(travelRequest, ({ uri, direction }) => {
    const file = plainFileAt(uri);
    const replacement = file?.travel(direction);
    if (!file || !replacement) return null;
    workspace.stored(file, replacement);
    return replacement.added.at(0)?.layout().form(0).start ?? { line: 0, character: 0 };
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    for (const { oldUri, newUri } of files) void workspace.renamed(URI.parse(oldUri).fsPath, URI.parse(newUri).fsPath);
  });
  connection.onShutdown(() => workspace.keeper.flush());
}
