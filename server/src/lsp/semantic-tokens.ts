import { SemanticTokensBuilder, type Range } from "vscode-languageserver";
import { hasRightToLeft } from "../corpus/spelling.ts";
import type { Advice } from "../workspace/advice.ts";
import { adviceIn, isBefore, type Session } from "./session.ts";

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
    for (const { range, type } of tokens.sort((a, b) => (isBefore(a.range.start, b.range.start) ? -1 : 1))) {
      builder.push(range.start.line, range.start.character, range.end.character - range.start.character, type, 0);
    }
    return builder.build();
  });
}
