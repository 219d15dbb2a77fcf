/** Comparing and merging people's work. */
import { commands, Position, Uri, window, workspace, type TextDocument } from "vscode";
import { combineRequest, compareRequest, resolveMarkersRequest, type NamedText } from "../server/src/protocol.ts";
import { whileBusy } from "./bulk.ts";
import { addCorpusCommand, uriOf, type Context } from "./context.ts";
import { applyChanges } from "./edits.ts";
import { textInGit } from "./git.ts";
import { openInSentenceView } from "./views/sentence-editor.ts";

const REPORT_SCHEME = "glossator-report";
/** Read-only documents, so that closing one asks nothing. Each is named by its place here, from 1. */
const reports: string[] = [];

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

async function compare(context: Context, document: TextDocument, others: NamedText[] | undefined): Promise<void> {
  if (!others) return;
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
  if (!others) return;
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
