import { DocumentHighlight, Range, type ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { LANGUAGE_IDS } from "../server/src/protocol.ts";

export function createClient(context: ExtensionContext): LanguageClient {
  const server = { module: context.asAbsolutePath("dist/cli.js"), args: ["lsp"], transport: TransportKind.stdio };
  return new LanguageClient("glossator", "Glossator", server, {
    // Other schemes hold old versions of files, such as the left side of a diff, which must not be trained on.
    documentSelector: LANGUAGE_IDS.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
    middleware: {
      // Given nothing, VS Code would light up every `_` in the file.
      async provideDocumentHighlights(document, position, token, next) {
        const highlights = await next(document, position, token);
        return highlights?.length ? highlights : [new DocumentHighlight(new Range(position, position))];
      },
    },
    initializationOptions: { cacheFolder: `${context.globalStorageUri.fsPath}/cache`, ownsStatusBar: true },
  });
}
