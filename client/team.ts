/** Comparing and merging people's work. */
import { posix } from "node:path";
import { commands, Position, Uri, window, workspace, type TextDocument } from "vscode";
import { combineRequest, compareRequest, resolveMarkersRequest, type NamedText } from "../server/src/protocol.ts";
import { whileBusy } from "./bulk.ts";
import { addCorpusCommand, asLabel, uriOf, type Context } from "./context.ts";
import { applyChanges } from "./edits.ts";
import { revisionsOf, textInGit } from "./git.ts";
import { openInSentenceView } from "./views/sentence-editor.ts";

const MOST_FILES_OFFERED = 2000;
const REPORT_SCHEME = "glossator-report";
/** Read-only documents, so that closing one asks nothing. Each is named by its place here, from 1. */
const reports: string[] = [];

function named(document: TextDocument): NamedText {
  return { name: workspace.asRelativePath(document.uri), text: document.getText() };
}

/** Offers the workspace's files of the same kind, namesakes first, and then the file dialog. */
async function pickOthers({ uri }: TextDocument, title: string, canPickMany: boolean): Promise<NamedText[]> {
  const isNamesake = (other: Uri): number => Number(posix.basename(other.path) === posix.basename(uri.path));
  const files = (await workspace.findFiles(`**/*${posix.extname(uri.path)}`, undefined, MOST_FILES_OFFERED))
    .filter(({ path }) => path !== uri.path)
    .sort((a, b) => isNamesake(b) - isNamesake(a) || a.path.localeCompare(b.path))
    .map((file) => ({ label: asLabel(workspace.asRelativePath(file)), file }));
  const elsewhere = { label: "$(folder-opened) Browse…", file: undefined };
  const picked = [(await window.showQuickPick([...files, elsewhere], { title, canPickMany })) ?? []].flat();
  const dialog = { title, canSelectMany: canPickMany, defaultUri: Uri.joinPath(uri, "..") };
  const browsed = picked.includes(elsewhere) ? await window.showOpenDialog(dialog) : [];
  const uris = [...picked.flatMap(({ file }) => file ?? []), ...(browsed ?? [])];
  return Promise.all(uris.map(async (other) => named(await workspace.openTextDocument(other))));
}

async function pickRevision(document: TextDocument): Promise<NamedText[]> {
  const items = (await revisionsOf(document.uri)).map(({ hash, subject, details }) => ({
    label: asLabel(subject),
    description: asLabel(details),
    hash,
  }));
  if (items.length === 0) throw new Error("This file has never been committed.");
  const picked = await window.showQuickPick(items, { title: "Compare with which revision?", matchOnDescription: true });
  if (!picked) return [];
  return [{ name: `${picked.hash}:${named(document).name}`, text: await textInGit(document.uri, picked.hash) }];
}

async function compare(context: Context, document: TextDocument, others: NamedText[]): Promise<void> {
  if (others.length === 0) return;
  const params = { uri: uriOf(context, document), files: [named(document), ...others] };
  const report = await whileBusy("Comparing", () => context.client.sendRequest(compareRequest, params));
  const uri = Uri.from({ scheme: REPORT_SCHEME, path: `Agreement ${reports.push(report)}` });
  await window.showTextDocument(uri, { preview: false });
}

/** The sentence view cannot show what is between git's markers. */
async function settle(betweenMarkers: number): Promise<void> {
  if (betweenMarkers === 0) return commands.executeCommand("glossator.settleConflicts");
  void window.showWarningMessage(
    `Sentences left between git's markers: ${betweenMarkers}. Keep one version of each, and delete the markers.`,
  );
}

async function adjudicate(context: Context, document: TextDocument): Promise<void> {
  const others = await pickOthers(document, "The other annotation of this text (theirs)", false);
  if (others.length === 0) return;
  const params = { uri: uriOf(context, document), files: [named(document), ...others] };
  const { text, parting, betweenMarkers } = await whileBusy("Merging", () =>
    context.client.sendRequest(combineRequest, params),
  );
  const warning = "These files do not hold the same text.";
  if (parting && !(await window.showWarningMessage(warning, { modal: true, detail: parting }, "Merge Them"))) return;
  const defaultUri = document.uri.with({ path: document.uri.path.replace(/(\/[^/.]*)([^/]*)$/, "$1-merged$2") });
  const target = await window.showSaveDialog({ title: "Save the merged file", defaultUri });
  if (!target) return;
  await workspace.fs.writeFile(target, Buffer.from(text));
  const merged = await workspace.openTextDocument(target);
  await (betweenMarkers > 0 ? window.showTextDocument(merged) : openInSentenceView(merged, new Position(0, 0)));
  await settle(betweenMarkers);
}

async function resolveMarkers(context: Context, document: TextDocument): Promise<void> {
  // During a merge, git keeps the common ancestor as stage 1.
  const base = await textInGit(document.uri, ":1").catch(() => undefined);
  const params = { uri: uriOf(context, document), base };
  const { change, betweenMarkers } = await context.client.sendRequest(resolveMarkersRequest, params);
  if (await applyChanges(context, [change])) await settle(betweenMarkers);
}

export function addTeamwork(context: Context): void {
  const provideTextDocumentContent = ({ path }: Uri): string => reports[Number(path.split(" ")[1]) - 1];
  context.keep(workspace.registerTextDocumentContentProvider(REPORT_SCHEME, { provideTextDocumentContent }));
  addCorpusCommand(context, "compare", async ({ document }) =>
    compare(context, document, await pickOthers(document, "Other annotations of this text", true)),
  );
  addCorpusCommand(context, "compareWithRevision", async ({ document }) =>
    compare(context, document, await pickRevision(document)),
  );
  addCorpusCommand(context, "adjudicate", ({ document }) => adjudicate(context, document));
  addCorpusCommand(context, "resolveMarkers", ({ document }) => resolveMarkers(context, document));
}
