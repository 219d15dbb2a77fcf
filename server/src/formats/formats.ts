import { brackets } from "./brackets/brackets.ts";
import { conllu } from "./conllu/conllu.ts";
import type { Format } from "./format.ts";
import { interlinear } from "./interlinear/interlinear.ts";
import { labelledWords } from "./labelled-words.ts";

/** The formats that are annotated in place. */
export const FORMATS: readonly Format[] = [conllu, interlinear, brackets, labelledWords];

/** How much of a file's start is enough to tell its format and dialect. */
export const HEAD_LENGTH = 64_000;

export function formatOfName(path: string): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.some((extension) => path.toLowerCase().endsWith(extension)));
}

export function formatOf(path: string, text: string): Format | undefined {
  const format = formatOfName(path) ?? FORMATS.find(({ recognises }) => recognises?.(text.slice(0, HEAD_LENGTH)));
  // Words with no labels yet have no tab to be recognised by.
  return format ?? (/\.tsv$/i.test(path) && !text.includes("\t") ? labelledWords : undefined);
}
