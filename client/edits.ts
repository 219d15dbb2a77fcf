import { workspace, WorkspaceEdit } from "vscode";
import type { FileEdits } from "../server/src/protocol.ts";
import type { Context } from "./context.ts";

/** Applies the server's edits as one undo step, or none of them if any file has changed since they were made. */
export async function applyChanges({ client }: Context, changes: readonly FileEdits[]): Promise<boolean> {
  const converter = client.protocol2CodeConverter;
  const documents = await Promise.all(changes.map(({ uri }) => workspace.openTextDocument(converter.asUri(uri))));
  const isFresh = changes.every(({ version }, at) =>
    version === null ? !documents[at].isDirty : documents[at].version === version,
  );
  if (!isFresh) return false;
  const edit = new WorkspaceEdit();
  changes.forEach(({ edits }, at) =>
    edit.set(
      documents[at].uri,
      edits.map((textEdit) => converter.asTextEdit(textEdit)),
    ),
  );
  return changes.length === 0 || workspace.applyEdit(edit);
}
