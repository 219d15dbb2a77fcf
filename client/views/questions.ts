/** Works through likely errors or conflicts in the sentence view, one key for each. */
import { window, workspace, type TextDocument } from "vscode";
import { questionRequest, reviewRequest, type QuestionKind } from "../../server/src/protocol.ts";
import { whileBusy } from "../bulk.ts";
import { addCorpusCommand, uriOf, type Context } from "../context.ts";
import { openInSentenceView } from "./sentence-editor.ts";

const NONE_LEFT = { errors: "No likely errors are left to review.", conflicts: "No conflicts are left to settle." };

async function workThrough(context: Context, document: TextDocument, kind: QuestionKind): Promise<void> {
  const { client } = context;
  for (const skipped: string[] = []; ;) {
    const { question, left } = await client.sendRequest(questionRequest, {
      uri: uriOf(context, document),
      kind,
      skipped,
    });
    if (!question)
      return void window.showInformationMessage(
        skipped.length > 0 ? `Done; ${skipped.length} skipped.` : NONE_LEFT[kind],
      );
    const asked = await workspace.openTextDocument(client.protocol2CodeConverter.asUri(question.uri));
    const view = await openInSentenceView(asked, client.protocol2CodeConverter.asPosition(question.position));
    const outcome = await view.ask(question, left);
    if (outcome === "stopped") return;
    if (outcome === "skipped") skipped.push(question.id);
  }
}

export function addQuestions(context: Context): void {
  addCorpusCommand(context, "review", async ({ document }) => {
    await whileBusy("Looking for likely errors", () =>
      context.client.sendRequest(reviewRequest, { uri: uriOf(context, document) }),
    );
    void workThrough(context, document, "errors");
  });
  addCorpusCommand(context, "settleConflicts", ({ document }) => void workThrough(context, document, "conflicts"));
}
