import { Uri, window, workspace } from "vscode";
import { exportFormatsRequest, exportRequest } from "../server/src/protocol.ts";
import { addCorpusCommand, uriOf, type Context } from "./context.ts";
import { tell } from "./exchange.ts";

/** Given as the command's argument, it skips the dialogs. */
interface Choice {
  readonly to: string;
  /** A path. */
  readonly target: string;
  readonly withSuggestions: boolean;
}

const CONTENTS = [
  { label: "Decisions only", withSuggestions: false },
  { label: "Decisions and suggestions", description: "each suggestion is marked as automatic", withSuggestions: true },
];

/** The stem, a language code that must stay last, and the extension. */
const NAME = /([^/]+?)(\.[a-z]{2,3}(?=\.[^./]*$))?(\.[^./]*)?$/;

async function choose({ client }: Context, source: Uri): Promise<Choice | undefined> {
  const formats = await client.sendRequest(exportFormatsRequest);
  const format = await window.showQuickPick(
    formats.map((each) => ({ ...each, label: each.title, description: each.extension })),
    { title: "Export as", matchOnDescription: true },
  );
  const content =
    format && (format.marksSuggestions ? await window.showQuickPick(CONTENTS, { title: "Export" }) : CONTENTS[0]);
  if (!content) return undefined;
  // The dialog asks before it replaces a file.
  const target = await window.showSaveDialog({
    defaultUri:
      source.scheme === "file"
        ? source.with({ path: source.path.replace(NAME, `$1-export$2${format.extension}`) })
        : undefined,
    filters: { [format.title]: [format.extension.slice(1)] },
  });
  return target && { to: format.name, target: target.fsPath, withSuggestions: content.withSuggestions };
}

export function addExport(context: Context): void {
  addCorpusCommand<Choice | undefined>(context, "export", async ({ document }, given) => {
    // Menus pass the file's address as the argument.
    const choice = given?.to ? given : await choose(context, document.uri);
    if (!choice) return;
    const target = context.client.code2ProtocolConverter.asUri(Uri.file(choice.target));
    const notes = await context.client.sendRequest(exportRequest, { ...choice, uri: uriOf(context, document), target });
    tell(`Exported to ${workspace.asRelativePath(choice.target)}`, notes, Uri.file(choice.target));
  });
}
