/** The side bar that shows progress, models, what they have learned, and the concordance. */
import { CancellationTokenSource, commands, Range, Uri, window, workspace, type WebviewView } from "vscode";
import * as protocol from "../../server/src/protocol.ts";
import { changeInBulk } from "../bulk.ts";
import { activeCorpusEditor, onViewActivity, placeOf, uriOf, type Context, type CorpusEditor } from "../context.ts";
import { unlessStale } from "../deciding.ts";
import type { InspectorHost, InspectorPage } from "./messages.ts";
import { openPage } from "./page.ts";
import { isInSentenceView, openInSentenceView } from "./sentence-editor.ts";

const INSPECTOR = "glossator.inspector";
const OPEN_NOTES = "note:/./";

function hostFor(context: Context, lastEditor: () => CorpusEditor | undefined): InspectorHost {
  const { client } = context;
  const about = async <Value>(ask: (uri: string, editor: CorpusEditor) => Promise<Value>): Promise<Value | null> => {
    const editor = lastEditor();
    return editor && !editor.document.isClosed ? ask(uriOf(context, editor.document), editor) : null;
  };
  let searching = new CancellationTokenSource();
  return {
    progress: () => about((uri) => client.sendRequest(protocol.progressRequest, { uri })),
    sentence: () =>
      about(async (uri, editor) => {
        const place = placeOf(context, editor);
        const view = await client.sendRequest(protocol.sentenceRequest, { uri, at: place.selections[0].start });
        return view && { view, reasons: (await unlessStale(client.sendRequest(protocol.explainRequest, place))) ?? [] };
      }),
    orderTraining: (order) =>
      void about((uri) => client.sendNotification(protocol.trainingNotification, { uri, order })),
    trial: (index, layer, method) =>
      about((uri) => client.sendRequest(protocol.trialRequest, { uri, index, layer, method })),
    tables: async () => (await about((uri) => client.sendRequest(protocol.tablesRequest, { uri }))) ?? [],
    async exportTable(table) {
      const defaultUri = Uri.joinPath(
        lastEditor()!.document.uri,
        "..",
        `${table.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.csv`,
      );
      const target = await window.showSaveDialog({ defaultUri, filters: { Spreadsheet: ["csv"] } });
      if (target)
        await workspace.fs.writeFile(target, Buffer.from(await client.sendRequest(protocol.tableTextRequest, table)));
    },
    search(query, withSuggestions, limit) {
      searching.cancel();
      const { token } = (searching = new CancellationTokenSource());
      return about((uri) => client.sendRequest(protocol.searchRequest, { uri, query, withSuggestions, limit }, token));
    },
    async open(hit) {
      const document = await workspace.openTextDocument(client.protocol2CodeConverter.asUri(hit.uri));
      const position = client.protocol2CodeConverter.asPosition(hit.position);
      if (isInSentenceView(lastEditor()!)) await openInSentenceView(document, position);
      else
        await window.showTextDocument(document, {
          selection: new Range(position, position.translate(0, hit.form.length)),
        });
    },
    setAll: async (hits, layer, value) =>
      void (await about((_, editor) => changeInBulk(context, editor, { kind: "setHits", hits, layer, value }))),
  };
}

export function addInspector(context: Context): void {
  let editor = activeCorpusEditor();
  let shown: { readonly view: WebviewView; readonly page: InspectorPage } | undefined;
  let query: string | undefined;
  const refresh = (): void => {
    editor = activeCorpusEditor() ?? editor;
    if (shown?.view.visible) shown.page.refresh();
  };

  function resolveWebviewView(view: WebviewView): void {
    const host = hostFor(context, () => editor);
    // The page asks for the progress as soon as it can be told anything.
    const progress = (): ReturnType<InspectorHost["progress"]> => {
      if (query) shown?.page.find(query);
      query = undefined;
      return host.progress();
    };
    shown = {
      view,
      page: openPage<InspectorPage, InspectorHost>(context, view.webview, "inspector", { ...host, progress }),
    };
    view.onDidChangeVisibility(refresh);
    view.onDidDispose(() => (shown = undefined));
  }

  async function listNotes(): Promise<void> {
    query = OPEN_NOTES;
    await commands.executeCommand(`${INSPECTOR}.focus`);
    refresh();
  }

  context.keep(
    window.registerWebviewViewProvider(
      INSPECTOR,
      { resolveWebviewView },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
    commands.registerCommand("glossator.listNotes", listNotes),
    context.onChange(refresh),
    onViewActivity(refresh),
    window.onDidChangeActiveTextEditor(refresh),
    window.onDidChangeTextEditorSelection(refresh),
  );
}
