/** The keys that accept, reject and move on. */
import { window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { decideRequest, nextDoubtRequest, type Decision, type Intent, type Place } from "../server/src/protocol.ts";
import { addCorpusCommand, asLabel, placeOf, type Context, type CorpusEditor } from "./context.ts";
import { applyChanges } from "./edits.ts";

const NOTICE_MILLISECONDS = 5000;

let queue: Promise<unknown> = Promise.resolve();

/** A key held down must act on each result in turn, not many times on one state of the text. */
export function inTurn<Value>(step: () => Promise<Value>): Promise<Value> {
  const result = queue.then(step);
  queue = result.catch(() => {});
  return result;
}

export function showNotice(text: string): void {
  window.setStatusBarMessage(`$(info) ${asLabel(text)}`, NOTICE_MILLISECONDS);
}

/** Undefined if the text changed before the server could answer. */
export function unlessStale<Value>(request: Promise<Value>): Promise<Value | undefined> {
  return request.catch((error: unknown) => {
    if (error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified) return undefined;
    throw error;
  });
}

/** The offset that the next place will have once the edits are made. */
function offsetAfter(
  { client }: Context,
  { document }: CorpusEditor,
  uri: string,
  { next, changes }: Decision,
): number | undefined {
  if (!next) return undefined;
  const offsetOf = (position: typeof next): number =>
    document.offsetAt(client.protocol2CodeConverter.asPosition(position));
  const earlier = changes
    .flatMap((change) => (change.uri === uri ? change.edits : []))
    .filter(({ range }) => offsetOf(range.end) <= offsetOf(next));
  return earlier.reduce(
    (offset, { range, newText }) => offset + newText.length - offsetOf(range.end) + offsetOf(range.start),
    offsetOf(next),
  );
}

/** `place` is where the user was when they were asked a question; by default, where they are when their turn comes. */
export function decide(context: Context, editor: CorpusEditor, intent: Intent, place?: Place): Promise<void> {
  return inTurn(async () => {
    const params = { ...(place ?? placeOf(context, editor)), intent };
    const decision = await unlessStale(context.client.sendRequest(decideRequest, params));
    const next = decision && offsetAfter(context, editor, params.uri, decision);
    if (!decision || !(await applyChanges(context, decision.changes)))
      showNotice("The text changed meanwhile, so nothing was done.");
    else if (decision.notice) showNotice(decision.notice);
    else if (next !== undefined) editor.moveTo(editor.document.positionAt(next));
  });
}

async function goToNextDoubt(context: Context, editor: CorpusEditor): Promise<void> {
  const position = await unlessStale(context.client.sendRequest(nextDoubtRequest, placeOf(context, editor)));
  if (position) editor.moveTo(context.client.protocol2CodeConverter.asPosition(position));
  else if (position === null) showNotice("No suggestion in this file is doubtful.");
}

export function addDeciding(context: Context): void {
  for (const kind of ["acceptSentence", "acceptWord", "reject"] as const) {
    addCorpusCommand(context, kind, (editor) => decide(context, editor, { kind }));
  }
  addCorpusCommand(context, "nextDoubt", (editor) => inTurn(() => goToNextDoubt(context, editor)));
}
