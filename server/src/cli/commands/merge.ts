import type { Command } from "commander";
import { InputError } from "../../corpus/problem.ts";
import { readText } from "../../workspace/disk.ts";
import { mergeTexts, versionsIn } from "../../workspace/team/merge.ts";
import { writeResult } from "../io.ts";
import { fileCommand, type FileOptions } from "../options.ts";
import { conventionsFor } from "../training.ts";

async function run(
  paths: string[],
  options: FileOptions & { readonly name?: string },
  command: Command,
): Promise<void> {
  if (paths.length > 3) command.error("error: give at most three files");
  const texts = await Promise.all(paths.map((path) => readText(path, options.encoding)));
  const versions =
    texts.length === 1 ? versionsIn(texts[0]) : { base: texts.at(-3), ours: texts.at(-2)!, theirs: texts.at(-1)! };
  if (!versions) throw new InputError("this file has no conflict markers", paths[0]);
  const ours = paths.at(-2) ?? paths[0];
  const name = options.name ?? ours;
  const { text, conflicts } = mergeTexts(name, versions, await conventionsFor(name));
  // Git expects the result in place of our version. Two files alone are both someone's work, and stay as they are.
  await writeResult(text, { output: options.output ?? (paths.length === 2 ? undefined : ours) });
  if (conflicts > 0)
    throw new InputError(
      `conflicts are marked in ${conflicts} of its sentences; settle them with "Glossator: Settle Conflicts"`,
      name,
    );
}

export const merge = fileCommand("merge", "merge two people's work, word by word and layer by layer", [
  "merge base.conllu ours.conllu theirs.conllu    # rewrites ours.conllu, as git expects",
  "merge first.conllu second.conllu -o both.conllu",
  "merge conflicted.conllu                        # resolves git's conflict markers in place",
])
  .argument("<files...>", "BASE OURS THEIRS; or OURS THEIRS; or one file with conflict markers")
  .option("--name <path>", "the file's real name, when git passes temporary ones")
  .action(run);
