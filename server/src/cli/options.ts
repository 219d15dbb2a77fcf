/** The options that many commands share. */
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_SEED } from "../models/run.ts";
import { guardOutput } from "./output-guard.ts";

export interface FileOptions {
  readonly output?: string;
  /** The state of the output file when the command started. */
  readonly outputStamp?: string;
  readonly encoding?: string;
}

export interface ModelOptions extends FileOptions {
  readonly seed: number;
  readonly method?: string;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** For an option that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function encodingName(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError("Give an encoding such as utf-16le or windows-1252.");
  }
}

/** A command that reads files and prints a result. Each example is a command line without the program's name. */
export function fileCommand(name: string, summary: string, examples: readonly string[]): Command {
  return new Command(name)
    .description(summary)
    .option("-o, --output <file>", "write the result to this file")
    .option("--encoding <name>", "the encoding of the input, if it is not UTF-8", encodingName)
    .hook("preAction", guardOutput)
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  glossator ${example}`).join("\n")}`);
}

/** A command that also trains a model. */
export function modelCommand(
  name: string,
  summary: string,
  examples: readonly string[],
  methods: readonly string[] = [],
): Command {
  const command = fileCommand(name, summary, examples).option(
    "--seed <n>",
    "the seed of random choices",
    wholeNumber,
    DEFAULT_SEED,
  );
  if (methods.length === 0) return command;
  return command.addOption(
    new Option("--method <name>", "run one method alone, in place of the best").choices(methods),
  );
}
