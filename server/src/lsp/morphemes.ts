/** Go to definition, find references and rename, on a morpheme. */
import { pathToFileURL } from "node:url";
import type {
  Location,
  Range,
  TextDocumentEdit,
  TextDocumentPositionParams,
  WorkspaceEdit,
} from "vscode-languageserver";
import { filledValue, type Word } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import { lineRange } from "../formats/format.ts";
import { splitLines } from "../formats/lines.ts";
import {
  checkedGloss,
  isSame,
  morphemeAt,
  morphemesOf,
  spansOf,
  withGlossRenamed,
  type Occurrence,
} from "../layers/morphology/morphemes/occurrences.ts";
import { headwordPlace } from "../formats/resources/headword.ts";
import { readText } from "../workspace/disk.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { carryOut, changeEverywhere, toWorkspaceEdit } from "./decide.ts";
import { firstMentionAt, groupReferences } from "./highlights.ts";
import { cursorAt, type Cursor, type Session } from "./session.ts";

const MORPHEME_FIELDS = ["mseg", "mgloss", "mpos", "mentry"];
const RENAMING = "rename";

interface Target {
  readonly morpheme: Occurrence;
  readonly range: Range;
}

/** A Toolbox file spreads a word's morphemes over columns, so there the whole value stands for each. */
function rangeOf(passage: Passage, word: Word, index: number, field: string, position: number): Range {
  const layout = passage.layout();
  const value = filledValue(word, field);
  const whole = layout.value(index, field);
  if (!whole || value === undefined) return layout.form(index);
  const { line, character } = whole.start;
  const span = spansOf(value)[position];
  return span && whole.end.character - character === value.length
    ? lineRange(line, character + span[0], character + span[1])
    : whole;
}

function targetAt({ advice: { passage, sentence }, word: index, caret }: Cursor): Target | undefined {
  if (index === undefined || !caret) return undefined;
  const word = sentence.words[index];
  const field = caret.field ?? "mseg";
  const morphemes = MORPHEME_FIELDS.includes(field) ? morphemesOf(word) : [];
  const position = morphemeAt(word, caret);
  const morpheme = morphemes[Math.min(position, morphemes.length - 1)];
  return (
    morpheme && {
      morpheme,
      range: caret.field ? rangeOf(passage, word, index, field, position) : passage.layout().form(index),
    }
  );
}

async function occurrences(
  workspace: Workspace,
  { member }: Cursor,
  morpheme: Occurrence,
  most = Infinity,
): Promise<Location[]> {
  const locations: Location[] = [];
  for (const { uri, file } of workspace.membersOf(member.corpus)) {
    await eachInSlices(file.passages, (passage) => {
      passage.sentence?.words.forEach((word, index) =>
        morphemesOf(word).forEach((found, position) => {
          if (isSame(found, morpheme)) locations.push({ uri, range: rangeOf(passage, word, index, "mseg", position) });
        }),
      );
      return locations.length < most;
    });
  }
  return locations.slice(0, most);
}

/** The morpheme's entry in the lexicon, or else its first use. */
async function definition(workspace: Workspace, cursor: Cursor, morpheme: Occurrence): Promise<Location[]> {
  const path = cursor.member.corpus.settings.lexicon;
  const range =
    path === undefined ? undefined : headwordPlace(splitLines(await readText(path)), morpheme.text, morpheme.gloss);
  return range ? [{ uri: pathToFileURL(path!).href, range }] : occurrences(workspace, cursor, morpheme, 1);
}

/**
 * Editors show a preview if any edit needs confirming. VS Code lists such edits unticked, so that Apply would do
 * nothing; the one that asks is therefore an empty one.
 */
function withPreview({ client }: Session, edit: WorkspaceEdit, label: string): WorkspaceEdit {
  const [first, ...others] = (edit.documentChanges ?? []) as TextDocumentEdit[];
  if (!client.workspace?.workspaceEdit?.changeAnnotationSupport || !first) return edit;
  const asking = { range: lineRange(0, 0, 0), newText: "", annotationId: RENAMING };
  return {
    changeAnnotations: { [RENAMING]: { label, needsConfirmation: true } },
    documentChanges: [{ ...first, edits: [asking, ...first.edits] }, ...others],
  };
}

async function rename(session: Session, cursor: Cursor, morpheme: Occurrence, typed: string): Promise<WorkspaceEdit> {
  const { workspace } = session;
  const gloss = checkedGloss(typed);
  const changes = await changeEverywhere(await workspace.freshMembersOf(cursor.member.corpus), (sentence) =>
    withGlossRenamed(sentence, morpheme, gloss),
  );
  const edit = toWorkspaceEdit(session, carryOut(workspace, changes));
  return withPreview(session, edit, `Gloss ${morpheme.text} as ${gloss}`);
}

export function serveMorphemes(session: Session): void {
  const { connection, workspace } = session;
  const find = ({ textDocument, position }: TextDocumentPositionParams): [Cursor?, Target?] => {
    const cursor = cursorAt(workspace, textDocument.uri, position);
    return [cursor, cursor && targetAt(cursor)];
  };
  connection.onDefinition((params) => {
    const [cursor, target] = find(params);
    // On the word itself, the first mention of its entity comes before a morpheme's entry.
    const range = cursor && !(target && cursor.field) ? firstMentionAt(cursor) : undefined;
    if (range) return [{ uri: params.textDocument.uri, range }];
    return cursor && target ? definition(workspace, cursor, target.morpheme) : [];
  });
  connection.onReferences(async (params) => {
    const [cursor, target] = find(params);
    if (!cursor) return [];
    // On the word itself, a phrase that it is in comes first.
    const phrases = target && cursor.field ? [] : await groupReferences(workspace, cursor);
    return phrases.length > 0 || !target ? phrases : occurrences(workspace, cursor, target.morpheme);
  });
  connection.onPrepareRename((params) => {
    const [, target] = find(params);
    return target?.morpheme.gloss === undefined ? null : { range: target.range, placeholder: target.morpheme.gloss };
  });
  connection.onRenameRequest((params) => {
    const [cursor, target] = find(params);
    return cursor && target?.morpheme.gloss !== undefined
      ? rename(session, cursor, target.morpheme, params.newName)
      : null;
  });
}
