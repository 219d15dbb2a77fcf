import { SymbolKind, type DocumentSymbol, type FoldingRange } from "vscode-languageserver";
import { commentOf, spelledText } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import { lineRange } from "../formats/format.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Session } from "./session.ts";

const NAME_LENGTH = 60;
/** An editor asks again after every change, and stalls on a long list. A long file lists one sentence in so many. */
const MOST_SYMBOLS = 1200;

/** The line to keep in sight: the editor pins it while the sentence scrolls, and leaves it showing when folded. */
function titleLine({ sentence, line }: Pick<Passage, "sentence" | "line">): number {
  return line + Math.max(sentence?.comments.findIndex(({ key }) => key === "text") ?? 0, 0);
}

function symbolOf({ sentence, line, lineCount }: Passage, number: number): DocumentSymbol {
  const text = commentOf(sentence!, "text") || spelledText(sentence!);
  const start = { line, character: 0 };
  return {
    name: text.length > NAME_LENGTH ? `${[...text].slice(0, NAME_LENGTH).join("")}…` : text.trim() || "…",
    detail: commentOf(sentence!, "sent_id") ?? String(number),
    kind: SymbolKind.String,
    range: { start, end: { line: line + lineCount, character: 0 } },
    selectionRange: lineRange(Math.min(titleLine({ sentence, line }), line + lineCount - 1), 0, 0),
  };
}

export function serveOutline({ connection, workspace, client }: Session): void {
  connection.onDocumentSymbol(async ({ textDocument: { uri } }, token) => {
    const symbols: DocumentSymbol[] = [];
    const passages = workspace.get(uri)?.file.passages ?? [];
    const stride = Math.ceil(passages.length / MOST_SYMBOLS);
    let count = 0;
    await eachInSlices(passages, (passage) => {
      if (passage.sentence && count++ % stride === 0) symbols.push(symbolOf(passage, count));
      return !token.isCancellationRequested;
    });
    if (client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return symbols;
    return symbols.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
  });

  connection.onFoldingRanges(async ({ textDocument }, token) => {
    const ranges: FoldingRange[] = [];
    const passages = workspace.get(textDocument.uri)?.file.passages ?? [];
    // Ranges for the start of a file would be of little use, and the editor sets them all again after each change.
    if (passages.length > (client.textDocument?.foldingRange?.rangeLimit ?? Infinity)) return ranges;
    await eachInSlices(passages, ({ sentence, line, lineCount }) => {
      const startLine = titleLine({ sentence, line });
      const endLine = line + lineCount - 2;
      if (sentence && startLine < endLine) ranges.push({ startLine, endLine });
      return !token.isCancellationRequested;
    });
    return ranges;
  });
}
