/** The commands that save work: where to go next, and changes to many words at once. */
import { ProgressLocation, window } from "vscode";
import {
  commitRequest,
  nextUsefulRequest,
  previewRequest,
  statusRequest,
  type BulkChange,
} from "../server/src/protocol.ts";
import { addCorpusCommand, placeOf, uriOf, type Context, type CorpusEditor } from "./context.ts";
import { inTurn, showNotice } from "./deciding.ts";
import { applyChanges } from "./edits.ts";

const CONFIDENCES = [99, 95, 90, 80, 0];

export function whileBusy<Value>(title: string, work: () => Promise<Value>): Thenable<Value> {
  return window.withProgress({ location: ProgressLocation.Window, title }, work);
}

export async function changeInBulk(context: Context, editor: CorpusEditor, change: BulkChange): Promise<void> {
  const { client } = context;
  const preview = (): Promise<{ summary: string; examples: readonly string[] }> =>
    client.sendRequest(previewRequest, { ...placeOf(context, editor), change });
  const { summary, examples } = await whileBusy("Working out the change", () => inTurn(preview));
  if (examples.length === 0) return showNotice(summary);
  if (!(await window.showInformationMessage(summary, { modal: true, detail: examples.join("\n") }, "Apply"))) return;
  const changes = await client.sendRequest(commitRequest, {});
  if (!changes || !(await applyChanges(context, changes)))
    void window.showWarningMessage("The text changed meanwhile, so nothing was done.");
}

async function fill(context: Context, editor: CorpusEditor): Promise<void> {
  const items = CONFIDENCES.map((percent) => ({
    label: percent > 0 ? `At least ${percent}% sure` : "Every suggestion",
    percent,
  }));
  const picked = await window.showQuickPick(items, { title: "Which suggestions should be filled in?" });
  if (picked) await changeInBulk(context, editor, { kind: "fill", leastProbability: picked.percent / 100 });
}

async function markAutomatic(context: Context, editor: CorpusEditor): Promise<void> {
  const status = await context.client.sendRequest(statusRequest, { uri: uriOf(context, editor.document) });
  const items = status!.layers
    .filter(({ isAnnotated }) => isAnnotated !== undefined)
    .map(({ title, name }) => ({ label: title, name }));
  const picked = await window.showQuickPick(items, {
    title: "Which layers of this file did another tool fill in?",
    canPickMany: true,
  });
  if (picked) await changeInBulk(context, editor, { kind: "markAutomatic", layers: picked.map(({ name }) => name) });
}

async function goToUseful(context: Context, editor: CorpusEditor, unit: "sentence" | "word"): Promise<void> {
  const { client } = context;
  const position = await whileBusy(`Choosing a ${unit}`, () =>
    inTurn(() => client.sendRequest(nextUsefulRequest, { ...placeOf(context, editor), unit })),
  );
  if (position) editor.moveTo(client.protocol2CodeConverter.asPosition(position));
  else showNotice("There are no suggestions to choose from in this file.");
}

export function addBulkChanges(context: Context): void {
  addCorpusCommand(context, "likeThis", (editor) => changeInBulk(context, editor, { kind: "likeThis" }));
  addCorpusCommand(context, "fill", (editor) => fill(context, editor));
  addCorpusCommand(context, "markAutomatic", (editor) => markAutomatic(context, editor));
  addCorpusCommand(context, "nextUsefulSentence", (editor) => goToUseful(context, editor, "sentence"));
  addCorpusCommand(context, "nextUsefulWord", (editor) => goToUseful(context, editor, "word"));
}
