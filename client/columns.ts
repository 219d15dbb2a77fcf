import { window, workspace, type TextDocument } from "vscode";
import type { Context } from "./context.ts";

/** A file that opens as the editor starts can miss its language's tab settings, and then the Tab key types spaces. */
export function addColumnStops(context: Context): void {
  const settled = new WeakSet<TextDocument>();
  function settle(): void {
    for (const editor of window.visibleTextEditors) {
      if (editor.document.languageId !== "conllu" || settled.has(editor.document)) continue;
      settled.add(editor.document);
      const tabSize = workspace.getConfiguration("editor", editor.document).get<number>("tabSize");
      editor.options = { tabSize, insertSpaces: false };
    }
  }
  context.keep(window.onDidChangeVisibleTextEditors(settle));
  settle();
}
