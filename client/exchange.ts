/** Importing, refreshing from ELAN and FLEx, writing back to them, and copying sentences in other formats. */
import { commands, env, QuickPickItemKind, ViewColumn, window, workspace, type QuickPickItem, type Uri } from "vscode";
import {
  copyRequest,
  importRequest,
  synchronizeRequest,
  tierOfferRequest,
  type SynchronizeParams,
} from "../server/src/protocol.ts";
import { addCorpusCommand, asLabel, placeOf, uriOf, type Context, type CorpusEditor } from "./context.ts";

const IMPORTED_FILES = {
  "Corpus files": ["eaf", "flextext", "xml", "txt", "tmx", "csv", "tsv", "conll", "conllx", "lift", "tbt", "sfm", "db"],
  "All files": ["*"],
};
const ROLE_TITLES: Readonly<Record<string, string>> = {
  text: "Transcription",
  translation: "Translation",
  sent_id: "Reference",
  words: "Words",
  mseg: "Morphemes",
  mgloss: "Morpheme glosses",
  mpos: "Morpheme categories",
  upos: "Word tags",
  gloss: "Word glosses",
};
const COPY_FORMATS = [
  { label: "LaTeX", description: "gb4e", format: "latex" },
  { label: "LaTeX", description: "expex", format: "expex" },
  { label: "Aligned table", description: "for a word processor", format: "html" },
  { label: "Interlinear text", format: "igt" },
  { label: "CoNLL-U", format: "conllu" },
  { label: "JSON Lines", format: "jsonl" },
];
const MOST_NOTES_SHOWN = 12;
const LONGEST_NOTIFICATION = 300;
const SHOW_NOTES = "Show Notes";
const STATUS_MILLISECONDS = 8000;

function summary(notes: readonly string[], separator: string): string {
  const more = notes.length > MOST_NOTES_SHOWN ? [`And ${notes.length - MOST_NOTES_SHOWN} more`] : [];
  return [...notes.slice(0, MOST_NOTES_SHOWN), ...more].join(separator);
}

/** A notification shows more than one line only if it has a button. `made` is a file to offer. */
export function tell(outcome: string, notes: readonly string[], made?: Uri): void {
  const text = `${[outcome, ...notes].join(". ")}.`;
  const message =
    text.length > LONGEST_NOTIFICATION ? text.slice(0, LONGEST_NOTIFICATION).replace(/ \S*$/, " …") : text;
  const buttons = [...(made ? ["Open"] : []), ...(notes.length > 0 ? [SHOW_NOTES] : [])];
  // Notes quote the corpus, and a notification would turn `[text](address)` into a link.
  void window.showInformationMessage(message.replaceAll("](", "] ("), ...buttons).then(async (button) => {
    if (button === SHOW_NOTES)
      await window.showTextDocument(await workspace.openTextDocument({ content: notes.join("\n") }));
    else if (button) await commands.executeCommand("vscode.open", made);
  });
}

/** The user's changes to the tiers that Glossator would read. Undefined if they give up. */
async function chooseTiers({ client }: Context, uri: string): Promise<Record<string, string> | undefined> {
  const tiers: Record<string, string> = {};
  for (;;) {
    const offer = await client.sendRequest(tierOfferRequest, { uri, tiers });
    if (!offer) return tiers;
    const items: (QuickPickItem & { role?: string })[] = [
      { label: "$(check) Import with these tiers" },
      { label: "Change a tier", kind: QuickPickItemKind.Separator },
      ...offer.roles.map(({ role, tiers: ids }) => ({
        label: ROLE_TITLES[role],
        description: asLabel(ids.join(", ")) || "none",
        role,
      })),
    ];
    const picked = await window.showQuickPick(items, { title: "Tiers to import", ignoreFocusOut: true });
    if (!picked?.role) return picked && tiers;
    const tier = await window.showQuickPick(
      offer.tiers.map(({ id, name, sample }) => ({ label: asLabel(id), detail: asLabel(sample), name })),
      { title: `${picked.label}: each speaker's tier of this name is read`, ignoreFocusOut: true },
    );
    if (tier) tiers[picked.role] = tier.name;
  }
}

/** `given` comes from the explorer's menu. */
async function importFile(context: Context, given?: Uri): Promise<void> {
  const source =
    given ?? (await window.showOpenDialog({ title: "Import", openLabel: "Import", filters: IMPORTED_FILES }))?.[0];
  if (!source) return;
  const asUri = (uri: Uri): string => context.client.code2ProtocolConverter.asUri(uri);
  const tiers = await chooseTiers(context, asUri(source));
  const kinds = [
    { label: "Interlinear text", description: "for morphemes and glosses", extension: "igt" },
    { label: "CoNLL-U", description: "for tags, features and trees", extension: "conllu" },
  ];
  const kind = tiers && (await window.showQuickPick(kinds, { title: "Annotate it as", ignoreFocusOut: true }));
  if (!kind) return;
  // The dialog asks before it replaces a file.
  const target = await window.showSaveDialog({
    defaultUri: source.with({ path: source.path.replace(/(\.[^./]*)?$/, `.${kind.extension}`) }),
    filters: { [kind.label]: [kind.extension] },
  });
  if (!target) return;
  const notes = await context.client.sendRequest(importRequest, {
    source: asUri(source),
    target: asUri(target),
    tiers,
  });
  await window.showTextDocument(target, { preview: false });
  tell(`Imported ${workspace.asRelativePath(source)}`, notes);
}

/** The link describes the file on disk, so that is what changes; the editor reloads it, and Undo still works. */
async function synchronize(
  context: Context,
  editor: CorpusEditor,
  wishes: Omit<SynchronizeParams, "uri">,
): Promise<void> {
  if (editor.document.isDirty && !(await editor.document.save())) return;
  const { notes, conflicts } = await context.client.sendRequest(synchronizeRequest, {
    uri: uriOf(context, editor.document),
    ...wishes,
  });
  if (conflicts === 0) return tell(notes[0], notes.slice(1));
  const choices: { title: string; prefer: SynchronizeParams["prefer"] }[] = [
    { title: "Keep Mine", prefer: "ours" },
    { title: "Take Theirs", prefer: "theirs" },
  ];
  const message = "Some values were changed both here and in the linked file. For now each file keeps its own.";
  const choice = await window.showWarningMessage(message, { modal: true, detail: summary(notes, "\n") }, ...choices);
  if (choice) await synchronize(context, editor, { ...wishes, prefer: choice.prefer });
}

async function copySentences(context: Context, editor: CorpusEditor): Promise<void> {
  const picked = await window.showQuickPick(COPY_FORMATS, { title: "Copy the selected sentences as" });
  const copy =
    picked && (await context.client.sendRequest(copyRequest, { ...placeOf(context, editor), format: picked.format }));
  if (!copy) return;
  if (picked.format === "html") {
    // An extension can put only plain text on the clipboard, but a page that is shown can be copied with its layout.
    const panel = window.createWebviewPanel("glossator.example", "Select all, and copy", ViewColumn.Beside);
    const head = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><style>body{background:white;color:black;font:12pt serif}</style>`;
    panel.webview.html = copy.text.replace("<title>", `${head}<title>`);
  } else await env.clipboard.writeText(copy.text);
  const outcome = picked.format === "html" ? [] : ["Copied"];
  window.setStatusBarMessage(asLabel(summary([...outcome, ...copy.notes], ". ")), STATUS_MILLISECONDS);
}

export function addExchange(context: Context): void {
  context.keep(commands.registerCommand("glossator.import", (source?: Uri) => importFile(context, source)));
  addCorpusCommand(context, "refresh", (editor) => synchronize(context, editor, { writesBack: false }));
  addCorpusCommand(context, "writeBack", (editor) => synchronize(context, editor, { writesBack: true }));
  addCorpusCommand(context, "copySentenceAs", (editor) => copySentences(context, editor));
}
