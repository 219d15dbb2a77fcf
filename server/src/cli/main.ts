#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../../package.json";
import { InputError } from "../corpus/problem.ts";
import { systemFault } from "../workspace/disk.ts";
import { COMMANDS } from "./commands.ts";

const FAULT_IN_INPUT = 1;
const WRONG_CALL = 2;

const program = new Command("glossator").description(description).version(version).exitOverride();
for (const command of COMMANDS)
  program.addCommand(command.exitOverride().showHelpAfterError("Add --help to see the options."));

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  console.error(systemFault(error, "standard output", "write").message);
  process.exit(FAULT_IN_INPUT);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
  else if (error instanceof InputError) {
    console.error(error.message);
    process.exitCode = FAULT_IN_INPUT;
  } else throw error;
}
