/** Keeps the workspace in step with the editor's documents, settings, folders and disk. */
import { DidChangeConfigurationNotification, DidChangeWatchedFilesNotification } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import { focusNotification, whenIdleRequest } from "../protocol.ts";
import { settingsSchema, toSettings } from "../workspace/settings.ts";
import { serveDiagnostics } from "./diagnostics.ts";
import type { Session } from "./session.ts";

export function foldersOf(folders: readonly { readonly uri: string }[]): string[] {
  return folders.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => URI.parse(uri).fsPath);
}

/** `initial` holds the settings given at start-up, which the editor's own settings then amend. */
export function serveSync(session: Session, initial: object): void {
  const { connection, workspace, client } = session;
  const diagnose = (workspace.diagnose = serveDiagnostics(session));

  function configure(given: unknown): void {
    // An editor may keep settings of its own, such as `trace`, under our name.
    const ours = (settings: unknown): object =>
      Object.fromEntries(Object.entries(settings ?? {}).filter(([key]) => key in settingsSchema.shape));
    const read = (settings: unknown): object =>
      toSettings(ours(settings), "Glossator's settings", workspace.folders[0] ?? ".");
    try {
      workspace.editorSettings = { ...read(initial), ...read(given) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      connection.window.showWarningMessage(error.message);
    }
    workspace.refresh();
  }
  configure({});

  connection.onDidOpenTextDocument(({ textDocument: { uri, text, version, languageId } }) => {
    workspace.open(uri, text, version, languageId);
    diagnose(uri);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    workspace.change(
      uri,
      version,
      contentChanges.map((change) => ({ ...change, newText: change.text })),
    );
    diagnose(uri);
  });
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => workspace.saved(uri));
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    workspace.close(uri);
    diagnose(uri);
  });
  connection.onNotification(focusNotification, ({ uri }) => {
    const member = workspace.get(uri);
    member?.corpus.setFocus(member.file);
  });
  connection.onRequest(whenIdleRequest, () => workspace.whenIdle().then(() => null));
  connection.onDidChangeWatchedFiles(({ changes }) => workspace.diskChanged(changes.map(({ uri }) => uri)));

  const pullSettings = async (): Promise<void> => configure(await connection.workspace.getConfiguration("glossator"));
  connection.onDidChangeConfiguration(({ settings }) => {
    if (client.workspace?.configuration) void pullSettings();
    else configure((settings as { glossator?: unknown } | null)?.glossator);
  });

  connection.onInitialized(() => {
    if (client.workspace?.configuration) void pullSettings();
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: "glossator" });
    }
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // Any name may be a word list that the settings point to, or a folder of corpus files.
      const watchers = [{ globPattern: "**/*" }];
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      workspace.folders = [
        ...workspace.folders.filter((folder) => !foldersOf(removed).includes(folder)),
        ...foldersOf(added),
      ];
      workspace.refresh();
    });
  });
}
