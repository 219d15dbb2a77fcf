/** Two ways in for a newcomer: the demo corpus, and naming the tags of a few words. */
import { commands, Uri, ViewColumn, window, workspace, type TextDocument } from "vscode";
import {
  optionsRequest,
  statusRequest,
  tablesRequest,
  whenIdleRequest,
  type Offer,
  type Table,
} from "../server/src/protocol.ts";
import {
  activeCorpusEditor,
  addCorpusCommand,
  asLabel,
  placeOf,
  uriOf,
  type Context,
  type CorpusEditor,
} from "./context.ts";
import { showNotice } from "./deciding.ts";
import { pickOrType, typedItem } from "./picking.ts";
import { saveSetting } from "./status.ts";

const DEMO = "udhr.mg.conllu";
const WORDS_TABLE = "Words to name first";

function exists(uri: Uri): Thenable<boolean> {
  return workspace.fs.stat(uri).then(Boolean, () => false);
}

async function openDemo({ extension }: Context): Promise<void> {
  const copy = Uri.file(`${extension.globalStorageUri.fsPath}/demo/${DEMO}`);
  if (!(await exists(copy))) await workspace.fs.copy(Uri.joinPath(extension.extensionUri, "dist", DEMO), copy);
  // A tab that is not a text is most likely the walkthrough, which must stay in sight.
  const isGuided = window.tabGroups.activeTabGroup.activeTab && !window.activeTextEditor;
  // Beside it and the side bar, the column of tags would be off a small screen.
  if (isGuided) await commands.executeCommand("workbench.action.closeSidebar");
  await window.showTextDocument(copy, { preview: false, viewColumn: isGuided ? ViewColumn.Beside : ViewColumn.Active });
}

async function wordsToName(context: Context, document: TextDocument): Promise<Table | undefined> {
  await context.client.sendRequest(whenIdleRequest);
  return (await context.client.sendRequest(tablesRequest, { uri: uriOf(context, document) })).find(
    ({ title }) => title === WORDS_TABLE,
  );
}

/** Escape ends the questions, and keeps the answers so far. */
async function askTags({ rows }: Table, offers: readonly Offer[]): Promise<Map<string, string[]>> {
  const wordsOfTag = new Map<string, string[]>();
  for (const [at, [word, , example]] of rows.entries()) {
    const typedTags = [...wordsOfTag.keys()]
      .filter((tag) => !offers.some(({ value }) => value === tag))
      .map((value): Offer => ({ value }));
    const tags = [...typedTags, ...offers].map(({ value, meaning }) => ({
      label: asLabel(value),
      description: meaning,
      value,
    }));
    const title = `${at + 1} of ${rows.length}: the tag of “${word}”, as in “${example}”`;
    const tag = await pickOrType(title, [{ label: "Skip", value: "" }, ...tags], (text) => [
      typedItem(text, "as a new tag", text),
    ]);
    if (tag === undefined) break;
    if (tag) wordsOfTag.set(tag, [...(wordsOfTag.get(tag) ?? []), String(word)]);
  }
  return wordsOfTag;
}

async function nameWords(context: Context, editor: CorpusEditor): Promise<void> {
  const table = await wordsToName(context, editor.document);
  if (!table) return showNotice("This corpus already has tags or translations to start from.");
  const options = await context.client.sendRequest(optionsRequest, { ...placeOf(context, editor), words: [0] });
  const offers = options?.layers.at(0)?.offers.toSorted((a, b) => a.value.localeCompare(b.value)) ?? [];
  const wordsOfTag = await askTags(table, offers);
  if (wordsOfTag.size === 0) return;
  const file = Uri.joinPath(editor.document.uri, "..", "prototypes.tsv");
  const earlier = (await exists(file))
    ? `${new TextDecoder().decode(await workspace.fs.readFile(file)).trimEnd()}\n`
    : "";
  const lines = Array.from(wordsOfTag, ([tag, words]) => `${tag}\t${words.join(" ")}\n`);
  await workspace.fs.writeFile(file, Buffer.from(earlier + lines.join("")));
  await saveSetting(
    "prototypes",
    workspace.workspaceFolders?.length === 1 ? workspace.asRelativePath(file) : file.fsPath,
  );
  showNotice("Your answers are in prototypes.tsv, which you can edit.");
}

async function offerToNameWords(context: Context): Promise<void> {
  const editor = activeCorpusEditor();
  const { workspaceState } = context.extension;
  const status = editor && (await context.client.sendRequest(statusRequest, { uri: uriOf(context, editor.document) }));
  if (!status?.isBare || workspaceState.get("offeredToNameWords")) return;
  await workspaceState.update("offeredToNameWords", true);
  const offer =
    "This corpus has no tags or translations yet. Name the tags of a few words, and all of it gets suggestions.";
  if (await window.showInformationMessage(offer, "Start (Two Minutes)"))
    await commands.executeCommand("glossator.nameWords");
}

export function addFirstSteps(context: Context): void {
  addCorpusCommand(context, "nameWords", (editor) => nameWords(context, editor));
  context.keep(
    commands.registerCommand("glossator.openDemo", () => openDemo(context)),
    context.onChange(({ advice }) => advice && void offerToNameWords(context)),
  );
}
