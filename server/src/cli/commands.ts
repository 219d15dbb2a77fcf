import type { Command } from "commander";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  // A new command is one line here.
];
