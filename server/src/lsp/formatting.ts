import type { TextEdit } from "vscode-languageserver";
import type { Session } from "./session.ts";

export function serveFormatting({ connection, workspace }: Session): void {
  const tidy = (uri: string, firstLine: number, lastLine: number): TextEdit[] =>
    (workspace.get(uri)?.file.passages ?? [])
      .filter(({ line, lineCount }) => line <= lastLine && line + lineCount > firstLine)
      .flatMap((passage) => passage.tidy?.() ?? []);
  connection.onDocumentFormatting(({ textDocument }) => tidy(textDocument.uri, 0, Infinity));
  connection.onDocumentRangeFormatting(({ textDocument, range }) =>
    tidy(textDocument.uri, range.start.line, range.end.line),
  );
}
