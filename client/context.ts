import {
  commands,
  window,
  type Disposable,
  type Event,
  type ExtensionContext,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { LANGUAGE_IDS, type Place } from "../server/src/protocol.ts";

/** What each feature of the extension is given. */
export interface Context {
  readonly extension: ExtensionContext;
  readonly client: LanguageClient;
  /** Fires when the server has news; `advice` says that the suggestions changed. */
  readonly onChange: Event<{ advice: boolean }>;
  keep(...disposables: Disposable[]): void;
}

export function isCorpus({ languageId, uri }: TextDocument): boolean {
  return LANGUAGE_IDS.includes(languageId) && (uri.scheme === "file" || uri.scheme === "untitled");
}

export function activeCorpusEditor(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && isCorpus(editor.document) ? editor : undefined;
}

export function uriOf({ client }: Context, document: TextDocument): string {
  return client.code2ProtocolConverter.asUri(document.uri);
}

export function placeOf(context: Context, { document, selections }: TextEditor): Place {
  const converter = context.client.code2ProtocolConverter;
  return {
    uri: uriOf(context, document),
    version: document.version,
    selections: selections.map((range) => converter.asRange(range)),
  };
}

/** A command on the active corpus file. */
export function addCorpusCommand<Argument>(
  context: Context,
  name: string,
  run: (editor: TextEditor, argument: Argument) => unknown,
): void {
  const guarded = (argument: Argument): unknown => {
    const editor = activeCorpusEditor();
    return editor ? run(editor, argument) : void window.showInformationMessage("Open a corpus file first.");
  };
  context.keep(commands.registerCommand(`glossator.${name}`, guarded));
}

/** In a label, `$(name)` would become an icon. */
export function asLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
