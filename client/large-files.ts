/** Past two sizes, the editor silently keeps suggestions from a file. These messages say what to do. */
import { TabInputCustom, TabInputText, window, workspace, type Tab, type TextDocument } from "vscode";
import { isCorpus, type Context } from "./context.ts";

/** The editor counts characters, and a file has no more of those than bytes. */
const MOST_SHARED_BYTES = 50 * 2 ** 20;
const MOST_HINTED = { lines: 300_000, characters: 20 * 2 ** 20 };
const CORPUS_NAME = /\.(conllup?|cupt|igt|tbt|ptb|mrg|labelled|[a-z]{2,3}\.txt)$/i;

async function warnIfUnshared({ input, label }: Tab): Promise<void> {
  const uri = input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
  if (uri?.scheme !== "file" || !CORPUS_NAME.test(uri.path)) return;
  const { size } = await workspace.fs.stat(uri);
  if (size <= MOST_SHARED_BYTES || (await workspace.openTextDocument(uri).then(Boolean, () => false))) return;
  void window.showWarningMessage(
    `The editor gives extensions no file over 50 MB, so ${label} gets no suggestions. ` +
      "Split it into smaller files in one folder, which train together, or run “glossator annotate” on it.",
  );
}

/** Our languages switch off the editor's mode for long files, but a file that opens at start-up can miss their settings. */
function warnIfReduced(document: TextDocument): void {
  const length = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
  if (document.lineCount <= MOST_HINTED.lines && length <= MOST_HINTED.characters) return;
  void window.showInformationMessage(
    `If ${workspace.asRelativePath(document.uri)} shows no colours or hints, close it and open it again. ` +
      "The editor draws neither in so long a file when it opens it at start-up.",
  );
}

export function addLargeFiles(context: Context): void {
  // A tab may outlive its file.
  const check = (tabs: readonly Tab[]): void => tabs.forEach((tab) => warnIfUnshared(tab).catch(() => {}));
  context.keep(window.tabGroups.onDidChangeTabs(({ opened }) => check(opened)));
  check(window.tabGroups.all.flatMap(({ activeTab }) => activeTab ?? []));
  workspace.textDocuments.filter(isCorpus).forEach(warnIfReduced);
}
