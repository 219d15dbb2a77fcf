import {
  CodeActionKind,
  type CodeAction,
  type CodeActionContext,
  type CodeActionParams,
  type TextEdit,
} from "vscode-languageserver";
import { ACCEPT_SENTENCE_KIND, DECIDE_COMMAND, type Intent, type Place } from "../protocol.ts";
import { editsOf } from "../workspace/declaring.ts";
import { sentenceAfter, toWorkspaceEdit } from "./decide.ts";
import { selectionAt, type Selection, type Session } from "./session.ts";
import { answersTo } from "./team/questions.ts";

const CHOICES_OFFERED = 3;

type Plan = readonly [title: string, intent: Intent];

function wordPlans({ advice, word, words, caret }: Selection): Plan[] {
  if (word === undefined) return [];
  const layers = advice.corpus.shown.filter((layer) => advice.canHold(layer));
  const forLayers = layers.flatMap((layer): Plan[] => {
    const choices = advice.visible(layer).find((suggestion) => suggestion.word === word)?.choices ?? [];
    const offered = choices.slice(0, advice.accepting.includes(layer) ? CHOICES_OFFERED : 1);
    const setting = offered.map(({ value, label = value }): Plan => [
      `${layer.title}: ${label}`,
      { kind: "set", layer: layer.name, value },
    ]);
    const rejecting = offered
      .slice(0, Number(advice.file.dialect.holds("rejected")))
      .map(({ value, label = value }): Plan => [`Reject ${label}`, { kind: "reject", layer: layer.name }]);
    return [...setting, ...rejecting];
  });
  // The LSP gives a server no way to ask a question.
  const actions = advice.actions(words, caret).filter(({ ask }) => !ask);
  const doubts = advice.corpus.findings.openIn(advice.sentence).filter((finding) => finding.word === word);
  const reviewing = doubts
    .flatMap((finding) => answersTo(finding, advice.file.dialect))
    .map(({ title, intent }): Plan => [title, intent]);
  return [...reviewing, ...forLayers, ...actions.map(({ id, title }): Plan => [title, { kind: "action", id }])];
}

/** A client that knows nothing of kinds of actions can only run commands. */
function takesLiterals({ client }: Session, { only }: CodeActionContext): boolean {
  return (client.textDocument?.codeAction?.codeActionLiteralSupport ?? only) !== undefined;
}

function toAction(
  session: Session,
  place: Place,
  selection: Selection,
  [title, intent]: Plan,
  kind: string,
  context: CodeActionContext,
): CodeAction[] {
  const { file, passage, sentence } = selection.advice;
  const { client } = session;
  const command = { title, command: DECIDE_COMMAND, arguments: [{ ...place, intent }] };
  // A command's edits are made by asking the client.
  const byCommand = client.workspace?.applyEdit || !file.editsFor ? [{ title, kind, command }] : [];
  if (intent.kind === "action") return byCommand;
  const changed = sentenceAfter(selection, intent);
  if (changed === sentence) return [];
  if (!file.editsFor || !takesLiterals(session, context)) return byCommand;
  // Scripts rely on these edits staying within the sentence, so a declaration waits for a decision at the top.
  const edits = editsOf(file, [[passage, [changed]]]).filter(({ range }) => range.start.line >= passage.line);
  return [{ title, kind, edit: toWorkspaceEdit(session, [{ ...place, edits }]) }];
}

function actionsAt(session: Session, { textDocument: { uri }, range, context }: CodeActionParams): CodeAction[] {
  const version = session.workspace.get(uri)?.version;
  if (version === undefined) return [];
  const isWanted = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const fixes = context.diagnostics.flatMap((diagnostic) => {
    const fix = diagnostic.data as (TextEdit & { title: string; version: number }) | undefined;
    if (fix?.version !== version || !isWanted(CodeActionKind.QuickFix)) return [];
    const edit = toWorkspaceEdit(session, [{ uri, version, edits: [{ range: fix.range, newText: fix.newText }] }]);
    return { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], isPreferred: true, edit };
  });
  const place = { uri, version, selections: [range] };
  const selection = selectionAt(session.workspace, place);
  if (!selection) return fixes;
  const offer = (kind: string, plans: () => Plan[]): CodeAction[] =>
    isWanted(kind) ? plans().flatMap((plan) => toAction(session, place, selection, plan, kind, context)) : [];
  const accept: Plan = [
    `Accept the sentence (${selection.advice.accepting.map(({ name }) => name).join(", ")})`,
    { kind: "acceptSentence" },
  ];
  return [
    ...fixes,
    ...offer(CodeActionKind.QuickFix, () => [accept, ...wordPlans(selection)]),
    ...offer(ACCEPT_SENTENCE_KIND, () => [accept]),
  ];
}

export function serveActions(session: Session): void {
  session.connection.onCodeAction((params) => {
    const actions = actionsAt(session, params);
    return takesLiterals(session, params.context) ? actions : actions.flatMap(({ command }) => command ?? []);
  });
}
