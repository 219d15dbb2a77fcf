/** Comparing and merging people's work. */
import { commands, Position, Uri, window, workspace, type TextDocument } from "vscode";
import { combineRequest, compareRequest, resolveMarkersRequest, type NamedText } from "../server/src/protocol.ts";
import { whileBusy } from "./bulk.ts";
import { addCorpusCommand, uriOf, type Context } from "./context.ts";
import { applyChanges } from "./edits.ts";
import { textInGit } from "./git.ts";
import { openInSentenceView } from "./views/sentence-editor.ts";

function named(document: TextDocument): NamedText {
  return { name: workspace.asRelativePath(document.uri), text: document.getText() };
}

async function pickOthers(
  { uri }: TextDocument,
  title: string,
  canSelectMany: boolean,
): Promise<NamedText[] | undefined> {
  const picked = await window.showOpenDialog({ title, canSelectMany, defaultUri: Uri.joinPath(uri, "..") });
  return picked && Promise.all(picked.map(async (other) => named(await workspace.openTextDocument(other))));
}

async function pickRevision(document: TextDocument): Promise<NamedText[] | undefined> {
  const revision = await window.showInputBox({ title: "Compare with which git revision?", value: "HEAD" });
  return revision
    ? [{ name: `${revision}:${named(document).name}`, text: await textInGit(document.uri, revision) }]
    : undefined;
}

async function compare({ client }: Context, document: TextDocument, others: NamedText[] | undefined): Promise<void> {
  if (!others) return;
  const content = await whileBusy("Comparing", () =>
    client.sendRequest(compareRequest, { files: [named(document), ...others] }),
  );
  await window.showTextDocument(await workspace.openTextDocument({ content, language: "plaintext" }));
}

async function adjudicate({ client }: Context, document: TextDocument): Promise<void> {
  const others = await pickOthers(document, "The other annotation of this text", false);
  if (!others) return;
  const text = await whileBusy("Merging", () =>
    client.sendRequest(combineRequest, { files: [named(document), ...others] }),
  );
  const defaultUri = document.uri.with({ path: document.uri.path.replace(/(\/[^/.]*)([^/]*)$/, "$1-merged$2") });
  const target = await window.showSaveDialog({ title: "Save the merged file", defaultUri });
  if (!target) return;
  await workspace.fs.writeFile(target, Buffer.from(text));
  await openInSentenceView(await workspace.openTextDocument(target), new Position(0, 0));
  await commands.executeCommand("glossator.settleConflicts");
}

async function resolveMarkers(context: Context, document: TextDocument): Promise<void> {
  // During a merge, git keeps the common ancestor as stage 1.
  const base = await textInGit(document.uri, ":1").catch(() => undefined);
  const change = await context.client.sendRequest(resolveMarkersRequest, { uri: uriOf(context, document), base });
  if (await applyChanges(context, [change])) await commands.executeCommand("glossator.settleConflicts");
}

export function addTeamwork(context: Context): void {
  addCorpusCommand(context, "compare", async ({ document }) =>
    compare(context, document, await pickOthers(document, "Other annotations of this text", true)),
  );
  addCorpusCommand(context, "compareWithRevision", async ({ document }) =>
    compare(context, document, await pickRevision(document)),
  );
  addCorpusCommand(context, "adjudicate", ({ document }) => adjudicate(context, document));
  addCorpusCommand(context, "resolveMarkers", ({ document }) => resolveMarkers(context, document));
}
