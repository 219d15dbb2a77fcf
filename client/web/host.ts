/// <reference types="vscode-webview" />
import { createBirpc, type BirpcReturn } from "birpc";

/** Connects this page to the extension. */
export function connect<Host extends object, Page extends object>(page: Page): BirpcReturn<Host, Page> {
  const editor = acquireVsCodeApi();
  return createBirpc<Host, Page>(page, {
    post: (message) => editor.postMessage(message),
    on: (receive) => addEventListener("message", ({ data }) => receive(data)),
    timeout: -1,
  });
}
