/** Keeps the workspace in step with the editor's documents, settings, folders and disk. */
import { DidChangeConfigurationNotification, DidChangeWatchedFilesNotification } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import { focusNotification, whenIdleRequest } from "../protocol.ts";
import { settingsSchema, toSettings } from "../workspace/settings.ts";
import { serveDiagnostics } from "./diagnostics.ts";
import { ignoreRefusal, type Session } from "./session.ts";

export function foldersOf(folders: readonly { readonly uri: string }[]): string[] {
  return folders.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => URI.parse(uri).fsPath);
}

/** `initial` holds the settings given at start-up, which the editor's own settings then amend. */
export function serveSync(session: Session, initial: object): void {
  const { connection, workspace, client } = session;
  const { disk } = workspace;
  const diagnose = (workspace.diagnose = serveDiagnostics(session));
  /** With an editor that does not tell us of changes on disk, we look whenever a file is saved or closed. */
  let isWatching = false;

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
    disk.refresh();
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
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    workspace.saved(uri);
    if (!isWatching) disk.refresh();
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    workspace.close(uri);
    if (!isWatching) disk.refresh();
    diagnose(uri);
  });
  connection.onNotification(focusNotification, ({ uri }) => {
    const member = workspace.get(uri);
    member?.corpus.setFocus(member.file);
  });
  connection.onRequest(whenIdleRequest, () => workspace.whenIdle().then(() => null));
  connection.onDidChangeWatchedFiles(({ changes }) => disk.changed(changes.map(({ uri }) => uri)));

  const pullSettings = (): Promise<void> =>
    connection.workspace.getConfiguration("glossator").then(configure, ignoreRefusal);
  connection.onDidChangeConfiguration(({ settings }) => {
    if (client.workspace?.configuration) void pullSettings();
    else configure((settings as { glossator?: unknown } | null)?.glossator);
  });

  connection.onInitialized(() => {
    if (client.workspace?.configuration) void pullSettings();
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: "glossator" })
        .catch(ignoreRefusal);
    }
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // Any name may be a word list that the settings point to, or a folder of corpus files.
      const watchers = [{ globPattern: "**/*" }];
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers })
        .then(() => (isWatching = true), ignoreRefusal);
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      workspace.folders = [
        ...workspace.folders.filter((folder) => !foldersOf(removed).includes(folder)),
        ...foldersOf(added),
      ];
      disk.refresh();
    });
  });
}
