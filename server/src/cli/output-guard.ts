/** Keeps a slip in `--output` from destroying someone's work. */
import type { Command } from "commander";
import { InputError } from "../corpus/problem.ts";
import { isSameFile, stampOf, statsOf } from "../workspace/disk.ts";
import { companionOf, isTextName } from "../workspace/plain/names.ts";
import { Neighbours } from "../workspace/plain/neighbours.ts";

/** Their result holds all that was in the corpus files that they are given, so it may take the place of one. */
const REWRITING_COMMANDS = ["annotate", "map-tags", "merge"];

/** Refuses an output that is one of the inputs, and notes its state, so that a change during the run is not lost. */
export async function guardOutput(command: Command): Promise<void> {
  const { output } = command.opts<{ output?: string }>();
  if (output === undefined) return;
  const named = command.options
    .filter((option) => option.flags.includes("<file") && option.name() !== "output")
    .flatMap((option) => (command.getOptionValue(option.attributeName()) as string | string[] | undefined) ?? []);
  const isRewritten = (path: string): boolean => REWRITING_COMMANDS.includes(command.name()) && !isTextName(path);
  const inputs = [...command.args.filter((path) => !isRewritten(path)), ...named];
  const neighbours = new Neighbours();
  for (const text of inputs.filter(isTextName))
    inputs.push(companionOf(text), ...(await neighbours.translationsOf(text)));
  if (inputs.some((input) => isSameFile(input, output)))
    throw new InputError("the result would replace this input; give --output another name", output);
  command.setOptionValue("outputStamp", stampOf(statsOf(output)));
}
