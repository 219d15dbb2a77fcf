import {
  CodeActionKind,
  PositionEncodingKind,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type ServerCapabilities,
} from "vscode-languageserver";
import { version } from "../../../package.json";
import { ACCEPT_SENTENCE_KIND, DECIDE_COMMAND } from "../protocol.ts";
import { standAside } from "../workspace/slices.ts";
import { Pool } from "../workspace/training/pool.ts";
import { Workspace } from "../workspace/workspace.ts";
import { serveActions } from "./actions.ts";
import { connect } from "./connection.ts";
import { serveDecisions } from "./decide.ts";
import { serveExchange } from "./exchange.ts";
import { serveFormatting } from "./formatting.ts";
import { serveHighlights } from "./highlights.ts";
import { serveHints } from "./hints.ts";
import { serveHovers } from "./hover.ts";
import { serveMorphemes } from "./morphemes.ts";
import { serveNavigation } from "./navigation.ts";
import { serveOptions } from "./options.ts";
import { serveOutline } from "./outline.ts";
import { servePlainText } from "./plain-text.ts";
import { serveSemanticTokens, TOKEN_LEGEND } from "./semantic-tokens.ts";
import type { Session } from "./session.ts";
import { announcer, serveStatus } from "./status.ts";
import { foldersOf, serveSync } from "./sync.ts";
import { serveMerging } from "./team/merging.ts";
import { serveQuestions } from "./team/questions.ts";
import { serveBulkChanges } from "./workbench/bulk.ts";
import { serveInspection } from "./workbench/inspect.ts";
import { serveSearch } from "./workbench/search.ts";
import { serveSentenceView } from "./workbench/sentence.ts";

const FEATURES = [
  serveActions,
  serveDecisions,
  serveExchange,
  serveFormatting,
  serveHighlights,
  serveHints,
  serveHovers,
  serveMorphemes,
  serveNavigation,
  serveOptions,
  serveOutline,
  servePlainText,
  serveSemanticTokens,
  serveStatus,
  serveBulkChanges,
  serveInspection,
  serveSearch,
  serveSentenceView,
  serveMerging,
  serveQuestions,
];

/** Options may be given only to a client that has said it knows them. */
const capabilitiesFor = ({ textDocument }: ClientCapabilities): ServerCapabilities => ({
  positionEncoding: PositionEncodingKind.UTF16,
  textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
  inlayHintProvider: { resolveProvider: true },
  hoverProvider: true,
  completionProvider: {},
  codeActionProvider: textDocument?.codeAction?.codeActionLiteralSupport
    ? { codeActionKinds: [CodeActionKind.QuickFix, ACCEPT_SENTENCE_KIND] }
    : true,
  executeCommandProvider: { commands: [DECIDE_COMMAND] },
  documentHighlightProvider: true,
  referencesProvider: true,
  definitionProvider: true,
  renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  documentFormattingProvider: true,
  documentRangeFormattingProvider: true,
  semanticTokensProvider: { legend: TOKEN_LEGEND, range: true },
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    fileOperations: { didRename: { filters: [{ scheme: "file", pattern: { glob: "**/*" } }] } },
  },
});

/** Beside these, the options may hold any setting. */
interface InitializationOptions {
  readonly cacheFolder?: string;
  readonly ownsStatusBar?: boolean;
}

export function serve(): void {
  const connection = connect();
  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    const { cacheFolder, ownsStatusBar = false, ...settings } = (initializationOptions ?? {}) as InitializationOptions;
    const workspace: Workspace = new Workspace(
      new Pool(cacheFolder),
      announcer(() => session, ownsStatusBar),
    );
    const session: Session = { connection, workspace, client: capabilities };
    workspace.folders = foldersOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    serveSync(session, settings);
    for (const serveFeature of FEATURES) serveFeature(session);
    return { capabilities: capabilitiesFor(capabilities), serverInfo: { name: "glossator", version } };
  });
  connection.listen();
  process.stdin.on("data", standAside);
}
