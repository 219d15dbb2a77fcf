import type { Command } from "commander";
import { annotate } from "./commands/annotate.ts";
import { lsp } from "./commands/lsp.ts";
import { mapTags } from "./commands/map-tags.ts";
import { next } from "./commands/next.ts";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  annotate,
  next,
  mapTags,
  // A new command is one line here.
  lsp,
];
