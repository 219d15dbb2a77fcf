/** Turns what the user wants into edits. */
import {
  ErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type Position,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { InputError } from "../corpus/problem.ts";
import type { Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import type { Layer } from "../layers/layer.ts";
import { LAYERS } from "../layers/layers.ts";
import {
  DECIDE_COMMAND,
  decideRequest,
  type DecideParams,
  type Decision,
  type FileEdits,
  type Intent,
} from "../protocol.ts";
import { accepted, confirmed, corrected, rejected, withTyped } from "../workspace/deciding.ts";
import { editsOf } from "../workspace/declaring.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Member, Workspace } from "../workspace/workspace.ts";
import { nextWordAfter } from "./navigation.ts";
import { selectionAt, type Selection, type Session } from "./session.ts";

export type Changes = ReadonlyMap<Member, ReadonlyMap<Passage, readonly Sentence[]>>;

/** The layer that an intent names, else the one under the cursor, else those being annotated. */
export function layersMeant({ advice, field }: Selection, name: string | undefined): Layer[] {
  const named =
    name === undefined
      ? advice.corpus.shown.find((layer) => layer.name === field)
      : LAYERS.find((layer) => layer.name === name);
  if (named && !advice.canHold(named)) throw new InputError(`This file has no place for ${named.title.toLowerCase()}.`);
  return named ? [named] : advice.accepting;
}

/** The one sentence that an intent other than an action makes. */
export function sentenceAfter(selection: Selection, intent: Exclude<Intent, { kind: "action" }>): Sentence {
  const { advice, word } = selection;
  if (intent.kind === "acceptSentence") return accepted(advice, advice.accepting, undefined, intent.seen);
  if (word === undefined) throw new InputError("Put the cursor on a word first.");
  const layers = layersMeant(selection, intent.layer);
  if (intent.kind === "set") return withTyped(advice.sentence, layers[0], word, intent.value);
  if (intent.kind === "correct") return corrected(advice, layers[0], word);
  const list = { reject: "rejected", confirm: "checked", acceptWord: undefined }[intent.kind];
  if (list && !advice.file.dialect.holds(list)) throw new InputError("This file has no place to record that.");
  if (intent.kind === "confirm") return confirmed(advice, layers[0], word);
  if (intent.kind === "acceptWord") return accepted(advice, layers, word, intent.seen);
  return (
    layers.map((layer) => rejected(advice, layer, word)).find((sentence) => sentence !== advice.sentence) ??
    advice.sentence
  );
}

/** Applies a change to every sentence of a corpus. Fails if a file is edited meanwhile. */
export async function changeEverywhere(
  members: readonly Member[],
  change: (sentence: Sentence, member: Member, index: number) => Sentence | readonly Sentence[],
): Promise<Changes> {
  const before = members.map(({ file }) => file.passages);
  const changes = new Map<Member, Map<Passage, readonly Sentence[]>>();
  for (const [at, member] of members.entries()) {
    const changed = new Map<Passage, readonly Sentence[]>();
    await eachInSlices(before[at].entries(), ([index, passage]) => {
      const sentences = passage.sentence ? [change(passage.sentence, member, index)].flat() : [undefined];
      if (sentences.length !== 1 || sentences[0] !== passage.sentence) changed.set(passage, sentences as Sentence[]);
    });
    if (changed.size > 0) changes.set(member, changed);
  }
  if (members.some(({ file }, at) => file.passages !== before[at]))
    throw new InputError("The text changed meanwhile. Try again.");
  return changes;
}

function changesFor(workspace: Workspace, selection: Selection, intent: Intent): Changes | Promise<Changes> {
  const { member, advice, words, caret } = selection;
  const here = (sentences: Sentence | readonly Sentence[], alsoReplaced: readonly Passage[] = []): Changes => {
    const changed = new Map(alsoReplaced.map((passage) => [passage, [] as Sentence[]]));
    return new Map([[member, new Map([[advice.passage, [sentences].flat()], ...changed])]]);
  };
  if (intent.kind !== "action") return here(sentenceAfter(selection, intent));
  const action = words.length > 0 ? advice.actions(words, caret).find(({ id }) => id === intent.id) : undefined;
  if (!action) throw new InputError("That cannot be done with the selected words.");
  const run = (sentence: Sentence): Sentence | readonly Sentence[] => action.run(sentence, intent.answer ?? "");
  if (action.scope === "corpus")
    return workspace.freshMembersOf(member.corpus).then((members) => changeEverywhere(members, run));
  return here(run(advice.sentence), action.scope === "sentenceAndNext" ? [member.file.passages[advice.index + 1]] : []);
}

/** The edits that make these changes. Files that are never modified store theirs now. */
export function carryOut(workspace: Workspace, changes: Changes): FileEdits[] {
  // Any file may refuse, so none stores anything until all have been asked.
  const fileEdits = [...changes].flatMap(([{ uri, version = null, file }, changed]) => {
    file.refuseToStore?.(changed);
    const edits = file.store ? [] : editsOf(file, changed);
    return edits.length > 0 ? { uri, version, edits } : [];
  });
  for (const [{ file }, changed] of changes) if (file.store) workspace.stored(file, file.store(changed));
  return fileEdits;
}

function nextPlace({ advice, word }: Selection, { kind }: Intent): Position | undefined {
  if (kind === "acceptSentence") return nextWordAfter(advice, Infinity);
  return kind === "acceptWord" ? nextWordAfter(advice, word!) : undefined;
}

async function decide(workspace: Workspace, params: DecideParams): Promise<Decision> {
  const selection = selectionAt(workspace, params);
  if (!selection) return { changes: [], notice: "There is no readable sentence here." };
  const { advice } = selection;
  if (
    params.intent.kind.startsWith("accept") &&
    (advice.accepting.length === 0 || !advice.accepting.every((layer) => advice.adviserOf(layer)))
  ) {
    return {
      changes: [],
      notice:
        advice.corpus.trainer?.hasStarted && advice.accepting.length === 0
          ? "No visible layer is being annotated."
          : "The suggestions are not ready yet.",
    };
  }
  try {
    const pending = changesFor(workspace, selection, params.intent);
    const changes = pending instanceof Promise ? await pending : pending;
    return { next: nextPlace(selection, params.intent), changes: carryOut(workspace, changes) };
  } catch (error) {
    if (error instanceof InputError) return { changes: [], notice: error.message };
    throw error;
  }
}

export function toWorkspaceEdit({ client }: Session, changes: readonly FileEdits[]): WorkspaceEdit {
  if (!client.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries(changes.map(({ uri, edits }) => [uri, edits])) };
  return { documentChanges: changes.map(({ uri, version, edits }) => ({ textDocument: { uri, version }, edits })) };
}

export function serveDecisions(session: Session): void {
  const { connection, workspace } = session;
  connection.onRequest(decideRequest, (params) => decide(workspace, params));
  connection.onExecuteCommand(async ({ command, arguments: [params] = [] }) => {
    if (command !== DECIDE_COMMAND || !params)
      throw new ResponseError(ErrorCodes.InvalidParams, `The one command is ${DECIDE_COMMAND}, with one argument.`);
    const { changes, notice } = await decide(workspace, params as DecideParams);
    const isMade =
      changes.length === 0 || (await connection.workspace.applyEdit(toWorkspaceEdit(session, changes))).applied;
    const message = isMade ? notice : "The editor did not make the change.";
    if (message) await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
  });
}
