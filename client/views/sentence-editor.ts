/** The sentence view: a custom editor on the same text document, so undo, save and git work as in the text. */
import {
  commands,
  Position,
  Range,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
  type TextDocument,
  type WebviewPanel,
} from "vscode";
import {
  explainRequest,
  optionsRequest,
  sentenceRequest,
  type Place,
  type Question,
  type SentenceView,
} from "../../server/src/protocol.ts";
import { addCorpusCommand, setViewActive, uriOf, type Context, type CorpusEditor } from "../context.ts";
import { decide, unlessStale } from "../deciding.ts";
import type { Cursor, Outcome, SentenceHost, SentencePage } from "./messages.ts";
import { openPage } from "./page.ts";

const SENTENCE_VIEW = "glossator.sentence";

const views = new Set<SentenceEditor>();
/** Where a view that is about to open should start. */
const starts = new WeakMap<TextDocument, Position>();

const openings = new WeakMap<TextDocument, (view: SentenceEditor) => void>();

class SentenceEditor implements CorpusEditor {
  selections: readonly Range[];
  words: readonly number[] | undefined;
  private readonly page: SentencePage;
  /** Settles when the page can be spoken to. */
  private readonly loaded = Promise.withResolvers<void>();
  private readonly closed: Promise<Outcome>;
  private readonly mediaFolders: readonly Uri[];

  constructor(
    private readonly context: Context,
    readonly document: TextDocument,
    readonly panel: WebviewPanel,
  ) {
    const start = starts.get(document) ?? new Position(0, 0);
    this.selections = [new Range(start, start)];
    this.closed = new Promise((resolve) => panel.onDidDispose(() => resolve("stopped")));
    this.mediaFolders = [Uri.joinPath(document.uri, ".."), ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri)];
    this.page = openPage<SentencePage, SentenceHost>(
      context,
      panel.webview,
      "sentence",
      this.host(),
      this.mediaFolders,
    );
  }

  moveTo(position: Position): void {
    [this.selections, this.words] = [[new Range(position, position)], undefined];
    void this.load(position).then((view) => view && this.page.show(view));
  }

  async ask(question: Question, left: number): Promise<Outcome> {
    await this.loaded.promise;
    const view = await this.load(this.context.client.protocol2CodeConverter.asPosition(question.position));
    return view ? Promise.race([this.page.ask(view, question, left), this.closed]) : "stopped";
  }

  listen(): Disposable[] {
    const { context, document, panel, page } = this;
    return [
      context.onChange(({ advice }) => advice && panel.visible && page.refresh()),
      panel.onDidChangeViewState(() => {
        setViewActive(this, panel.active);
        if (panel.visible) page.refresh();
      }),
      workspace.onDidChangeTextDocument(({ document: changed, reason, contentChanges }) => {
        if (changed !== document || contentChanges.length === 0) return;
        // Show what an undo or redo changed.
        if (reason !== undefined && panel.active) this.moveTo(contentChanges.at(-1)!.range.start);
        else page.refresh();
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
        if (textEditor.document === document && panel.visible && !panel.active) this.moveTo(selections[0].active);
      }),
    ];
  }

  private load(at: Position | number, step = 0): Promise<SentenceView | null> {
    const { client } = this.context;
    const place = typeof at === "number" ? at : client.code2ProtocolConverter.asPosition(at);
    return client.sendRequest(sentenceRequest, { uri: uriOf(this.context, this.document), at: place, step });
  }

  private placeOf({ version, position, words }: Cursor): Place {
    return {
      uri: uriOf(this.context, this.document),
      version,
      words,
      selections: [{ start: position, end: position }],
    };
  }

  private host(): SentenceHost {
    const { context, document } = this;
    const { client } = context;
    return {
      load: (index, step) => {
        this.loaded.resolve();
        return this.load(index ?? this.selections[0].start, step);
      },
      decide: async (index, cursor, intent) => {
        let next: Position | undefined;
        await decide(
          context,
          { document, selections: [], moveTo: (position) => (next = position) },
          intent,
          this.placeOf(cursor),
        );
        return this.load(next ?? index);
      },
      select: ({ position, words }) => {
        const range = client.protocol2CodeConverter.asRange({ start: position, end: position });
        [this.selections, this.words] = [[range], words];
        if (!this.panel.active) return;
        setViewActive(this, true);
        for (const editor of window.visibleTextEditors) {
          const isInSight = editor.visibleRanges.some((visible) => visible.contains(range));
          if (editor.document === document && !isInSight) editor.revealRange(range, TextEditorRevealType.AtTop);
        }
      },
      options: (cursor) => unlessStale(client.sendRequest(optionsRequest, this.placeOf(cursor))),
      explain: (cursor) => unlessStale(client.sendRequest(explainRequest, this.placeOf(cursor))),
      run: async (command, argument) => void (await commands.executeCommand(`glossator.${command}`, argument)),
      addressOfAudio: (file) => this.addressOfAudio(file),
    };
  }

  /** A recording is looked for at its path, and by its name beside the corpus. It is never fetched. */
  private async addressOfAudio(file: string): Promise<string | undefined> {
    const isAddress = /^[a-z]{2,}:/i.test(file);
    const path = isAddress ? Uri.parse(file).path : file.replaceAll("\\", "/");
    const [folder] = this.mediaFolders;
    const named = path.startsWith("/") ? folder.with({ path }) : Uri.joinPath(folder, path);
    for (const uri of [named, Uri.joinPath(folder, path.split("/").pop()!)]) {
      const isAllowed = this.mediaFolders.some((root) => uri.path.startsWith(`${root.path}/`));
      if (isAllowed && (await workspace.fs.stat(uri).then(Boolean, () => false)))
        return this.panel.webview.asWebviewUri(uri).toString();
    }
    return undefined;
  }
}

export async function openInSentenceView(
  document: TextDocument,
  position: Position,
  column?: ViewColumn,
): Promise<SentenceEditor> {
  starts.set(document, position);
  const open = [...views].find((view) => view.document === document);
  open?.moveTo(position);
  if (open?.panel.active) return open;
  const opened = new Promise<SentenceEditor>((resolve) => openings.set(document, resolve));
  await commands.executeCommand("vscode.openWith", document.uri, SENTENCE_VIEW, open?.panel.viewColumn ?? column);
  return open ?? opened;
}

export function isInSentenceView(editor: CorpusEditor): boolean {
  return editor instanceof SentenceEditor;
}

export function addSentenceView(context: Context): void {
  const provider = {
    resolveCustomTextEditor(document: TextDocument, panel: WebviewPanel): void {
      const view = new SentenceEditor(context, document, panel);
      const listeners = view.listen();
      views.add(view);
      openings.get(document)?.(view);
      setViewActive(view, panel.active);
      panel.onDidDispose(() => {
        views.delete(view);
        setViewActive(view, false);
        for (const listener of listeners) listener.dispose();
      });
    },
  };
  context.keep(
    window.registerCustomEditorProvider(SENTENCE_VIEW, provider, { webviewOptions: { retainContextWhenHidden: true } }),
  );
  for (const [name, column] of [
    ["openSentenceView", ViewColumn.Active],
    ["openSentenceViewBeside", ViewColumn.Beside],
  ] as const) {
    addCorpusCommand(
      context,
      name,
      async ({ document, selections }) => void (await openInSentenceView(document, selections[0].start, column)),
    );
  }
}
