/** Finds the editors on this machine, for the demo and for the tests. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";

export function findProgram(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

/** The command that starts code-server. `CODE_SERVER` names one that is not on the PATH. */
export function findCodeServer(): string[] | undefined {
  const program = process.env.CODE_SERVER ?? findProgram("code-server");
  if (!program) return undefined;
  // The launcher from conda-forge takes `node` from the PATH, and on an older one no extension starts.
  const prefix = dirname(dirname(realpathSync(program)));
  const entry = join(prefix, "share/code-server/out/node/entry.js");
  return existsSync(entry) ? [join(prefix, "bin/node"), entry] : [program];
}

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
}

/** Gives code-server a home of its own with the packaged extension in it, and returns how to start it on loopback. */
export function prepareCodeServer(
  [program, ...entry]: readonly string[],
  home: string,
  vsix: string,
  settings: object = {},
): Launch {
  mkdirSync(join(home, "user/User"), { recursive: true });
  writeFileSync(join(home, "config.yaml"), "{}");
  const quiet = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "telemetry.telemetryLevel": "off",
    "security.workspace.trust.enabled": false,
    "files.autoSave": "off",
  };
  writeFileSync(join(home, "user/User/settings.json"), JSON.stringify({ ...quiet, ...settings }));
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: join(home, "data") };
  const args = [
    ...entry,
    "--config",
    join(home, "config.yaml"),
    "--user-data-dir",
    join(home, "user"),
    "--extensions-dir",
    join(home, "extensions"),
  ];
  execFileSync(program, [...args, "--force", "--install-extension", vsix], { env, stdio: "pipe" });
  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy", "--ignore-last-opened"];
  return { program, env, args: [...args, ...offline, "--bind-addr", "127.0.0.1:0"] };
}

/** The address in what code-server prints as it starts. */
export function hostIn(output: string): string | undefined {
  return /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1];
}

/** `paths` are what the page opens or loads, by the names that VS Code for the web gives them. */
export function pageAddress(host: string, folder: string, paths: Readonly<Record<string, string>>): string {
  const payload = JSON.stringify(Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${host}${path}`]));
  const kind = folder.endsWith(".code-workspace") ? "workspace" : "folder";
  return `http://${host}/?${new URLSearchParams({ [kind]: folder, payload })}`;
}
