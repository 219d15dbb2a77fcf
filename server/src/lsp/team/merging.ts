import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { InputError } from "../../corpus/problem.ts";
import { Document } from "../../formats/document.ts";
import { formatOf } from "../../formats/formats.ts";
import { combineRequest, compareRequest, resolveMarkersRequest, type NamedText } from "../../protocol.ts";
import { companionOf } from "../../workspace/plain/names.ts";
import type { Settings } from "../../workspace/settings.ts";
import { compare } from "../../workspace/team/compare.ts";
import { versionsIn } from "../../workspace/team/markers.ts";
import type { Annotation } from "../../workspace/team/matching.ts";
import { combineTexts, mergeTexts } from "../../workspace/team/merge.ts";
import { comparisonText } from "../../workspace/team/report.ts";
import type { Session } from "../session.ts";

/** A fault in the input reaches the user as it is, not as an internal error. */
async function plainly<Value>(work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}

function read({ name, text }: NamedText, settings: Settings): Annotation {
  const format = formatOf(name, text);
  if (!format)
    throw new InputError(`this file holds no annotations; those of a plain text are in ${companionOf(name)}`, name);
  const document = new Document(format, text, settings);
  document.sentencesOrFail(name);
  return { name, passages: document.passages };
}

export function serveMerging({ connection, workspace }: Session): void {
  const settingsOf = (uri: string): Settings => workspace.get(uri)?.settings ?? workspace.editorSettings;
  connection.onRequest(compareRequest, ({ uri, files }) =>
    plainly(async () => {
      const comparison = await compare(files.map((file) => read(file, settingsOf(uri))));
      const figures = comparison.sentences > 0 ? [comparisonText(comparison)] : [];
      return [...(comparison.notes.length > 0 ? [`${comparison.notes.join("\n")}\n`] : []), ...figures].join("\n");
    }),
  );
  connection.onRequest(combineRequest, ({ uri, files }) => plainly(() => combineTexts(files, settingsOf(uri))));
  connection.onRequest(resolveMarkersRequest, ({ uri, base }) =>
    plainly(() => {
      const { file, settings, version = null } = workspace.get(uri)!;
      const versions = versionsIn(file.text);
      if (!versions) throw new InputError("This file has no conflict markers.");
      const { text, betweenMarkers } = mergeTexts(uri, { ...versions, base: versions.base ?? base }, settings);
      const last = file.passages.at(-1)!;
      const range = { start: { line: 0, character: 0 }, end: { line: last.line + last.lineCount, character: 0 } };
      return { change: { uri, version, edits: [{ range, newText: text }] }, betweenMarkers };
    }),
  );
}
