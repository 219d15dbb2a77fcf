import {
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type Connection,
  type Position,
  type Range,
} from "vscode-languageserver";
import { passageIndexAt } from "../formats/block.ts";
import type { Caret } from "../layers/layer.ts";
import type { Place } from "../protocol.ts";
import type { Advice } from "../workspace/advice.ts";
import type { Member, Workspace } from "../workspace/workspace.ts";

/** What every handler is given. */
export interface Session {
  readonly connection: Connection;
  readonly workspace: Workspace;
  readonly client: ClientCapabilities;
}

/** For a request that the client may refuse, and the server can do without. */
export function ignoreRefusal(): void {}

export function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function isBefore(a: Position, b: Position): boolean {
  return compare(a, b) < 0;
}

export function contains({ start, end }: Range, position: Position): boolean {
  return !isBefore(position, start) && !isBefore(end, position);
}

export function pointAt(position: Position): Range {
  return { start: position, end: position };
}

/** The advice for each sentence that may touch a range. */
export function* adviceIn({ file, corpus }: Member, { start, end }: Range): Generator<Advice> {
  const { passages } = file;
  let index = passageIndexAt(passages, start.line);
  // In plain text, several sentences may share a line.
  while (index > 0 && passages[index - 1].line + passages[index - 1].lineCount > start.line) index--;
  for (; index < passages.length && passages[index].line <= end.line; index++) {
    const advice = corpus.adviceAt(file, index);
    if (advice) yield advice;
  }
}

export interface Cursor {
  readonly member: Member;
  readonly advice: Advice;
  /** Absent on a comment or a blank line. */
  readonly word?: number;
  readonly field?: string;
  readonly caret?: Caret;
}

function placeIn({ passage }: Advice, position: Position): Pick<Cursor, "word" | "field" | "caret"> {
  const layout = passage.layout();
  const place = layout.at(position);
  if (!place) return {};
  const range = place.field === undefined ? layout.form(place.word) : layout.value(place.word, place.field);
  const isInside = range && contains(range, position);
  return {
    ...place,
    caret: isInside ? { field: place.field, offset: position.character - range.start.character } : undefined,
  };
}

export function cursorAt(workspace: Workspace, uri: string, position: Position): Cursor | undefined {
  const member = workspace.get(uri);
  if (!member) return undefined;
  const cursors = Array.from(adviceIn(member, pointAt(position)), (advice) => ({
    member,
    advice,
    ...placeIn(advice, position),
  }));
  const hasBegun = ({ advice }: Cursor): boolean => !isBefore(position, advice.passage.layout().form(0).start);
  return cursors.find(({ word }) => word !== undefined) ?? cursors.findLast(hasBegun) ?? cursors.at(0);
}

export interface Selection extends Cursor {
  /** The selected words of the cursor's sentence, in order. */
  readonly words: readonly number[];
}

/** Fails if the document is no longer as the client saw it. */
export function selectionAt(workspace: Workspace, { uri, version, selections, words }: Place): Selection | undefined {
  if (workspace.get(uri)?.version !== version)
    throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed.");
  const cursor = cursorAt(workspace, uri, selections[0].start);
  if (!cursor) return undefined;
  if (words)
    return { ...cursor, word: words[0], field: undefined, caret: undefined, words: words.toSorted((a, b) => a - b) };
  const layout = cursor.advice.passage.layout();
  const starts = selections.map(({ start }) => layout.at(start)?.word);
  const isSelected = (word: number): boolean => {
    const form = layout.form(word);
    return (
      starts.includes(word) ||
      selections.some(({ start, end }) => isBefore(start, form.end) && isBefore(form.start, end))
    );
  };
  return { ...cursor, words: [...cursor.advice.sentence.words.keys()].filter(isSelected) };
}
