import { execFileSync } from "node:child_process";
import { basename, dirname } from "node:path";
import { InputError } from "../corpus/problem.ts";

/** A file as git has it in a revision, or during a merge in a stage such as `:1`. */
export function textInGit(path: string, revision: string, encoding: string | undefined): string {
  try {
    const args = ["-C", dirname(path), "show", "--end-of-options", `${revision}:./${basename(path)}`];
    return new TextDecoder(encoding, { fatal: true }).decode(
      execFileSync("git", args, { maxBuffer: Infinity, stdio: "pipe" }),
    );
  } catch (error) {
    throw new InputError(
      `cannot read it at ${revision}: ${String((error as { stderr?: Buffer }).stderr ?? error).trim()}`,
      path,
    );
  }
}
