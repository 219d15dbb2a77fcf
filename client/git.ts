/** Makes git merge corpus files through Glossator, with the editor's own Node, so that nothing else need be installed. */
import { execFile } from "node:child_process";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { window, workspace, type Uri } from "vscode";
import { activeCorpusEditor, addCorpusCommand, type Context } from "./context.ts";

const DRIVER = "merge.glossator.driver";
const MOST_REVISIONS = 1000;

async function git(file: Uri, ...args: string[]): Promise<string> {
  // A repository's own configuration can make git run programs.
  if (!workspace.isTrusted) throw new Error("Trust this workspace to let Glossator use git.");
  try {
    return (await promisify(execFile)("git", args, { cwd: dirname(file.fsPath), maxBuffer: Infinity })).stdout;
  } catch (error) {
    const { stderr } = error as { stderr?: string };
    throw new Error(stderr ? `Git says: ${stderr.replace(/^fatal: /, "")}` : "Git could not be run.", { cause: error });
  }
}

export function textInGit(file: Uri, revision: string): Promise<string> {
  return git(file, "show", "--end-of-options", `${revision}:./${basename(file.fsPath)}`);
}

/** The commits of any branch that changed a file, the newest first. */
export async function revisionsOf(file: Uri): Promise<{ hash: string; subject: string; details: string }[]> {
  const format = "--format=%h%x09%an, %as, %h%d%x09%s";
  const log = await git(file, "log", "--all", `--max-count=${MOST_REVISIONS}`, format, "--", basename(file.fsPath));
  return Array.from(log.matchAll(/^(\w+)\t(.*?)\t(.*)$/gm), ([, hash, details, subject]) => ({
    hash,
    subject,
    details,
  }));
}

function driverCommand({ extension }: Context): string {
  const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
  return `ELECTRON_RUN_AS_NODE=1 ${quoted(process.execPath)} ${quoted(extension.asAbsolutePath("dist/cli.js"))} merge %O %A %B --name %P`;
}

/** A line for each ending of a corpus file. */
function attributesFor({ extension }: Context): string[] {
  const { contributes } = extension.extension.packageJSON as {
    contributes: { languages: { extensions?: string[] }[] };
  };
  return contributes.languages.flatMap(({ extensions = [] }) => extensions.map((end) => `*${end} merge=glossator\n`));
}

async function setUpDriver(context: Context, file: Uri): Promise<void> {
  await git(file, "config", "--local", DRIVER, driverCommand(context));
  const path = resolve(dirname(file.fsPath), (await git(file, "rev-parse", "--git-path", "info/attributes")).trim());
  await mkdir(dirname(path), { recursive: true });
  const known = await readFile(path, "utf8").catch(() => "");
  const missing = attributesFor(context).filter((line) => !known.includes(line));
  if (missing.length > 0) await appendFile(path, `\n${missing.join("")}`);
  void window.showInformationMessage("In this clone, git now merges corpus files word by word.");
}

/** Asks once in a clone that is shared, and follows the extension when an update moves it. */
async function offerDriver(context: Context, file: Uri): Promise<void> {
  const { workspaceState } = context.extension;
  const driver = (await git(file, "config", "--local", "--default", "", DRIVER)).trim();
  if (driver.startsWith("ELECTRON_RUN_AS_NODE") && driver !== driverCommand(context))
    await git(file, "config", "--local", DRIVER, driverCommand(context));
  if (driver || workspaceState.get("offeredMergeDriver") || !(await git(file, "remote"))) return;
  await workspaceState.update("offeredMergeDriver", true);
  const question =
    "Should git merge this clone's corpus files word by word, so that people can work on the same sentences?";
  if (await window.showInformationMessage(question, "Set It Up")) await setUpDriver(context, file);
}

export function addMergeDriver(context: Context): void {
  addCorpusCommand(context, "setUpMergeDriver", ({ document }) => setUpDriver(context, document.uri));
  const file = activeCorpusEditor()?.document.uri;
  // Most corpora are in no repository, and then there is nothing to offer.
  if (file?.scheme === "file") offerDriver(context, file).catch(() => {});
}
