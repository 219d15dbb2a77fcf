import { createBirpc, type BirpcReturn } from "birpc";
import { Uri, type Webview } from "vscode";
import type { Context } from "../context.ts";

/** Loads one of the bundled pages, and connects it to the functions of its host. Nothing else can load or run there. */
export function openPage<Page extends object, Host extends object>(
  { extension }: Context,
  webview: Webview,
  name: string,
  host: Host,
  mediaFolders: readonly Uri[] = [],
): BirpcReturn<Page, Host> {
  const folder = Uri.joinPath(extension.extensionUri, "dist/web");
  const address = (file: string): string => webview.asWebviewUri(Uri.joinPath(folder, file)).toString();
  // Only a nonce will do for scripts, since the media folders are the user's and share the page's origin.
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; media-src ${webview.cspSource}`;
  webview.options = { enableScripts: true, localResourceRoots: [folder, ...mediaFolders] };
  webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <title>Glossator</title>
        <link rel="stylesheet" href="${address(`${name}.css`)}" />
      </head>
      <body><script nonce="${nonce}" src="${address(`${name}.js`)}"></script></body>
    </html>`;
  return createBirpc<Page, Host>(host, {
    post: (message) => void webview.postMessage(message),
    on: (receive) => void webview.onDidReceiveMessage(receive),
    // The host's calls expect no answer, and the page's may wait for the user.
    eventNames: ["refresh", "show", "find"] as (keyof Page)[],
    timeout: -1,
  });
}
