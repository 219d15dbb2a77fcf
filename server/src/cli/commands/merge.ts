import type { Command } from "commander";
import { InputError } from "../../corpus/problem.ts";
import { readText, stampOf, statsOf } from "../../workspace/disk.ts";
import { versionsIn } from "../../workspace/team/markers.ts";
import { combineTexts, mergeTexts, type Merged } from "../../workspace/team/merge.ts";
import { conflictsLeft } from "../../workspace/team/report.ts";
import { conventionsFor } from "../documents.ts";
import { textInGit } from "../git.ts";
import { writeResult } from "../io.ts";
import { fileCommand, type FileOptions } from "../options.ts";

type Options = FileOptions & { readonly name?: string };

/** During a merge, git keeps the common ancestor as stage 1. */
function ancestorOf(path: string, encoding: string | undefined): string | undefined {
  try {
    return textInGit(path, ":1", encoding);
  } catch {
    return undefined;
  }
}

async function mergeFiles(paths: readonly string[], name: string, { encoding }: Options): Promise<Merged> {
  const texts = await Promise.all(paths.map((path) => readText(path, encoding)));
  const settings = await conventionsFor(name);
  if (paths.length === 3) return mergeTexts(name, { base: texts[0], ours: texts[1], theirs: texts[2] }, settings);
  if (paths.length === 2)
    return combineTexts(
      [
        { name, text: texts[0] },
        { name: paths[1], text: texts[1] },
      ],
      settings,
    );
  const versions = versionsIn(texts[0]);
  if (!versions) throw new InputError("this file has no conflict markers", paths[0]);
  return mergeTexts(name, { ...versions, base: versions.base ?? ancestorOf(paths[0], encoding) }, settings);
}

async function run(paths: string[], options: Options, command: Command): Promise<void> {
  if (paths.length > 3) command.error("error: give at most three files");
  const ours = paths.at(-2) ?? paths[0];
  const name = options.name ?? ours;
  // Git expects the result in place of our version. Two files alone are both someone's work, and stay as they are.
  const output = options.output ?? (paths.length === 2 ? undefined : ours);
  const outputStamp = output && stampOf(statsOf(output));
  const merged = await mergeFiles(paths, name, options);
  await writeResult(merged.text, { output, outputStamp });
  const faults = [merged.parting, conflictsLeft(merged)].filter(Boolean);
  if (faults.length > 0)
    throw new InputError(faults.join("\n"), options.output ?? (paths.length === 2 ? undefined : name));
}

export const merge = fileCommand("merge", "merge two people's work, word by word and layer by layer", [
  "merge base.conllu ours.conllu theirs.conllu    # rewrites ours.conllu, as git expects",
  "merge first.conllu second.conllu -o both.conllu",
  "merge conflicted.conllu                        # resolves git's conflict markers in place",
])
  .argument("<files...>", "BASE OURS THEIRS; or OURS THEIRS; or one file with conflict markers")
  .option("--name <path>", "the file's real name, when git passes temporary ones")
  .action(run);
