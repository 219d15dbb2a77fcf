import type { Command } from "commander";
import { align } from "./commands/align.ts";
import { annotate } from "./commands/annotate.ts";
import { chains } from "./commands/chains.ts";
import { check } from "./commands/check.ts";
import { convert } from "./commands/convert.ts";
import { refresh, writeBack } from "./commands/linked.ts";
import { cognates } from "./commands/cognates.ts";
import { lexicon } from "./commands/lexicon.ts";
import { lsp } from "./commands/lsp.ts";
import { mapTags } from "./commands/map-tags.ts";
import { review } from "./commands/review.ts";
import { compare } from "./commands/compare.ts";
import { merge } from "./commands/merge.ts";
import { next } from "./commands/next.ts";
import { parse } from "./commands/parse.ts";
import { phrases } from "./commands/phrases.ts";
import { roots } from "./commands/roots.ts";
import { tokenize } from "./commands/tokenize.ts";
import { segment } from "./commands/segment.ts";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  annotate,
  next,
  check,
  convert,
  refresh,
  writeBack,
  tokenize,
  segment,
  roots,
  mapTags,
  review,
  compare,
  merge,
  align,
  lexicon,
  cognates,
  phrases,
  parse,
  chains,
  // A new command is one line here.
  lsp,
];
