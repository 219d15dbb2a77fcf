/** How much is held in memory at once, so that a huge file or folder cannot exhaust it. */
import { InputError } from "../corpus/problem.ts";
import { conllu } from "../formats/conllu/conllu.ts";
import { formatOfName } from "../formats/formats.ts";
import { statsOf } from "./disk.ts";
import { CONVENTIONS_FILE } from "./settings.ts";

const MOST_MEGABYTES = 200;
/** Other formats have about this many times as many words in a byte as CoNLL-U. */
const DENSITY = 5;
const LIMIT = `${MOST_MEGABYTES} MB of CoNLL-U, or ${MOST_MEGABYTES / DENSITY} MB in other formats`;

export const CAPACITY = MOST_MEGABYTES * 1e6;

export function bulkOf(path: string, size: number): number {
  return formatOfName(path) === conllu ? size : DENSITY * size;
}

/** For the commands that cannot work a part at a time. */
export function refuseToHoldWhole(path: string): void {
  if (bulkOf(path, statsOf(path)?.size ?? 0) > CAPACITY)
    throw new InputError(
      `this job needs the whole file at once, which may be at most ${LIMIT}; split it into parts`,
      path,
    );
}

export function tooLargeToOpen(path: string): InputError {
  return new InputError(`the editor holds at most ${LIMIT}; split this file, or use the command line`, path);
}

export function leftOutMessage(paths: readonly string[]): string {
  const others = paths.length > 1 ? ` and ${paths.length - 1} more` : "";
  return (
    `The editor holds at most ${LIMIT}, so it does not learn from, search or change ${paths[0]}${others}. ` +
    `Choose what to leave out with "exclude" in ${CONVENTIONS_FILE}.`
  );
}
