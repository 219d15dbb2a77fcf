import { SemanticTokensBuilder, type Range } from "vscode-languageserver";
import { hasRightToLeft } from "../corpus/spelling.ts";
import type { Advice } from "../workspace/advice.ts";
import { adviceIn, compare, isBefore, type Session } from "./session.ts";

export const TOKEN_LEGEND = { tokenTypes: ["automatic", "phrase"], tokenModifiers: [] };
const [AUTOMATIC, PHRASE] = TOKEN_LEGEND.tokenTypes.keys();

function tokensOf({ sentence, passage, groups }: Advice): { readonly range: Range; readonly type: number }[] {
  const layout = passage.layout();
  const inPhrases = new Set(groups.flatMap(({ words }) => words));
  return sentence.words.flatMap(({ form, automatic = {} }, word) => [
    // Colouring a word would reorder a right-to-left line.
    ...(inPhrases.has(word) && !hasRightToLeft(form) ? [{ range: layout.form(word), type: PHRASE }] : []),
    ...Object.keys(automatic)
      .flatMap((field) => layout.value(word, field) ?? [])
      .map((range) => ({ range, type: AUTOMATIC })),
  ]);
}

export function serveSemanticTokens({ connection, workspace }: Session): void {
  connection.languages.semanticTokens.onRange(({ textDocument, range }) => {
    const member = workspace.get(textDocument.uri);
    const tokens = member ? [...adviceIn(member, range)].flatMap(tokensOf) : [];
    const builder = new SemanticTokensBuilder();
    let covered = { line: 0, character: 0 };
    for (const {
      range: { start, end },
      type,
    } of tokens.sort((a, b) => compare(a.range.start, b.range.start))) {
      // A client need not cope with tokens that overlap or span lines. Words of one written token share a range.
      if (isBefore(start, covered) || start.line !== end.line || !isBefore(start, end)) continue;
      builder.push(start.line, start.character, end.character - start.character, type, 0);
      covered = end;
    }
    return builder.build();
  });
}
