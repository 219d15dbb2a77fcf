/** Opting a text in, and undoing decisions that are not edits of the text. */
import { existsSync } from "node:fs";
import { commands, languages, Range, window, workspace, type TextDocument } from "vscode";
import { PLAIN_LANGUAGE_ID, travelRequest } from "../server/src/protocol.ts";
import { addCorpusCommand, uriOf, type Context, type CorpusEditor } from "./context.ts";
import { inTurn, showNotice } from "./deciding.ts";

const LINES_SNIFFED = 50;

/** Toolbox texts are often named `.txt`, and the editor goes by the name. A Toolbox lexicon is no text. */
function isInterlinear(document: TextDocument): boolean {
  const start = document.getText(new Range(0, 0, LINES_SNIFFED, 0));
  return /^\\(_sh|tx?)\s/m.test(start) && !/^\\lx\s/m.test(start);
}

async function annotateText(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document && isInterlinear(document)) await languages.setTextDocumentLanguage(document, "interlinear");
  else if (document?.uri.scheme === "file") await languages.setTextDocumentLanguage(document, PLAIN_LANGUAGE_ID);
  else void window.showInformationMessage("Open a saved text first: its decisions are kept in a file beside it.");
}

/** Takes up a text that is interlinear, or has a companion and so was opted in before. */
function resume(document: TextDocument): void {
  if (document.languageId !== "plaintext" || document.uri.scheme !== "file") return;
  if (isInterlinear(document)) void languages.setTextDocumentLanguage(document, "interlinear");
  else if (existsSync(`${document.uri.fsPath}.conllu`))
    void languages.setTextDocumentLanguage(document, PLAIN_LANGUAGE_ID);
}

async function travel(context: Context, editor: CorpusEditor, direction: "undo" | "redo"): Promise<void> {
  const position = await context.client.sendRequest(travelRequest, { uri: uriOf(context, editor.document), direction });
  if (position) editor.moveTo(context.client.protocol2CodeConverter.asPosition(position));
  else showNotice(`There is no decision to ${direction}.`);
}

export function addPlainText(context: Context): void {
  context.keep(
    commands.registerCommand("glossator.annotateText", annotateText),
    workspace.onDidOpenTextDocument(resume),
  );
  workspace.textDocuments.forEach(resume);
  for (const direction of ["undo", "redo"] as const) {
    addCorpusCommand(context, `${direction}Decision`, (editor) => inTurn(() => travel(context, editor, direction)));
  }
}
