import {
  commands,
  EventEmitter,
  Range,
  Selection,
  TextEditorRevealType,
  window,
  type Disposable,
  type Event,
  type ExtensionContext,
  type Position,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { LANGUAGE_IDS, type Place } from "../server/src/protocol.ts";

const LINES_AHEAD = 12;

/** What each feature of the extension is given. */
export interface Context {
  readonly extension: ExtensionContext;
  readonly client: LanguageClient;
  /** Fires when the server has news; `advice` says that the suggestions changed. */
  readonly onChange: Event<{ advice: boolean }>;
  keep(...disposables: Disposable[]): void;
}

/** Where a user works on a corpus file: in its text, or in the sentence view. */
export interface CorpusEditor {
  readonly document: TextDocument;
  readonly selections: readonly Range[];
  /** The selected words, where the editor knows them. */
  readonly words?: readonly number[];
  moveTo(position: Position): void;
}

export function isCorpus({ languageId, uri }: TextDocument): boolean {
  return LANGUAGE_IDS.includes(languageId) && (uri.scheme === "file" || uri.scheme === "untitled");
}

function asCorpusEditor(editor: TextEditor): CorpusEditor {
  return {
    document: editor.document,
    get selections() {
      return editor.selections;
    },
    moveTo(position) {
      editor.selection = new Selection(position, position);
      editor.revealRange(
        new Range(position, position.translate(LINES_AHEAD)),
        TextEditorRevealType.InCenterIfOutsideViewport,
      );
    },
  };
}

let activeView: CorpusEditor | undefined;
const viewActivity = new EventEmitter<void>();

/** Fires when a sentence view gains or loses the focus, or moves to another word. */
export const onViewActivity = viewActivity.event;

export function setViewActive(view: CorpusEditor, isActive: boolean): void {
  if (isActive || activeView === view) activeView = isActive ? view : undefined;
  viewActivity.fire();
}

export function activeCorpusEditor(): CorpusEditor | undefined {
  const editor = window.activeTextEditor;
  return activeView ?? (editor && isCorpus(editor.document) ? asCorpusEditor(editor) : undefined);
}

export function uriOf({ client }: Context, document: TextDocument): string {
  return client.code2ProtocolConverter.asUri(document.uri);
}

export function placeOf(context: Context, { document, selections, words }: CorpusEditor): Place {
  const converter = context.client.code2ProtocolConverter;
  return {
    uri: uriOf(context, document),
    version: document.version,
    selections: selections.map((range) => converter.asRange(range)),
    words,
  };
}

/** A command on the active corpus file. */
export function addCorpusCommand<Argument>(
  context: Context,
  name: string,
  run: (editor: CorpusEditor, argument: Argument) => unknown,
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
