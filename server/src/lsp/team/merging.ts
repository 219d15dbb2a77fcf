import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { InputError } from "../../corpus/problem.ts";
import { combineRequest, compareRequest, resolveMarkersRequest, type NamedText } from "../../protocol.ts";
import { openCorpusFile } from "../../workspace/open-file.ts";
import { compare, type Annotation } from "../../workspace/team/compare.ts";
import { mergeTexts, versionsIn } from "../../workspace/team/merge.ts";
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

export function serveMerging({ connection, workspace }: Session): void {
  const read = ({ name, text }: NamedText): Annotation => {
    const passages = openCorpusFile(name, text, workspace.editorSettings)?.passages;
    if (!passages) throw new InputError("this is not a corpus file", name);
    return { name, passages };
  };
  connection.onRequest(compareRequest, ({ files }) =>
    plainly(async () => {
      const comparison = await compare(files.map(read));
      return [comparisonText(comparison), ...comparison.notes].join("\n");
    }),
  );
  connection.onRequest(combineRequest, ({ files: [ours, theirs] }) =>
    plainly(() => mergeTexts(ours.name, { ours: ours.text, theirs: theirs.text }, workspace.editorSettings).text),
  );
  connection.onRequest(resolveMarkersRequest, ({ uri, base }) =>
    plainly(() => {
      const { file, settings, version = null } = workspace.get(uri)!;
      const versions = versionsIn(file.text);
      if (!versions) throw new InputError("This file has no conflict markers.");
      const last = file.passages.at(-1)!;
      const range = { start: { line: 0, character: 0 }, end: { line: last.line + last.lineCount, character: 0 } };
      return {
        uri,
        version,
        edits: [{ range, newText: mergeTexts(uri, { ...versions, base: versions.base ?? base }, settings).text }],
      };
    }),
  );
}
