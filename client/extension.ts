import { EventEmitter, type ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { changedNotification } from "../server/src/protocol.ts";
import { addBulkChanges } from "./bulk.ts";
import { addColumnStops } from "./columns.ts";
import type { Context } from "./context.ts";
import { addDeciding } from "./deciding.ts";
import { addFirstSteps } from "./first-steps.ts";
import { addMergeDriver } from "./git.ts";
import { addExchange } from "./exchange.ts";
import { addExport } from "./export.ts";
import { addHighlights } from "./highlights.ts";
import { addLargeFiles } from "./large-files.ts";
import { addPicking } from "./picking.ts";
import { addPlainText } from "./plain-text.ts";
import { createClient } from "./server.ts";
import { addStatus } from "./status.ts";
import { addTeamwork } from "./team.ts";
import { addInspector } from "./views/inspector.ts";
import { addQuestions } from "./views/questions.ts";
import { addSentenceView } from "./views/sentence-editor.ts";

const FEATURES = [
  addDeciding,
  addHighlights,
  addPicking,
  addBulkChanges,
  addSentenceView,
  addInspector,
  addQuestions,
  addTeamwork,
  addMergeDriver,
  addPlainText,
  addFirstSteps,
  addExchange,
  addExport,
  addColumnStops,
  addLargeFiles,
  // A new feature is one line here.
  addStatus,
];

let client: LanguageClient | undefined;

export function activate(extension: ExtensionContext): void {
  client = createClient(extension);
  const changes = new EventEmitter<{ advice: boolean }>();
  const keep: Context["keep"] = (...disposables) => extension.subscriptions.push(...disposables);
  keep(
    changes,
    client.onNotification(changedNotification, (change) => changes.fire(change)),
  );
  // Requests wait for the start, so activation need not.
  // The client itself reports a failure to start.
  client.start().catch(() => {});
  for (const add of FEATURES) add({ extension, client, onChange: changes.event, keep });
}

export function deactivate(): Promise<void> | undefined {
  // A client that is still starting refuses to stop. Its server ends with this process.
  return client?.isRunning() ? client.stop() : undefined;
}
