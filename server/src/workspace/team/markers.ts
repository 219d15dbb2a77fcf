/** Git's own way to mark a conflict. */

export interface Versions {
  readonly base?: string;
  readonly ours: string;
  readonly theirs: string;
}

const MARKED = /^<{7}(?: .*)?\r?\n([^]*?)(?:^\|{7}(?: .*)?\r?\n([^]*?))?^={7}\r?\n([^]*?)^>{7}(?: .*)?(?:\r?\n|$)/gm;

/** The versions within a text that has git's conflict markers. The base is there only in the `diff3` style. */
export function versionsIn(text: string): Versions | undefined {
  const hunks = [...text.matchAll(MARKED)];
  if (hunks.length === 0) return undefined;
  const base = hunks.every((hunk) => hunk[2] !== undefined) ? text.replace(MARKED, "$2") : undefined;
  return { base, ours: text.replace(MARKED, "$1"), theirs: text.replace(MARKED, "$3") };
}

/** Each version is whole lines. */
export function betweenMarkers({ base, ours, theirs }: Versions): string {
  return `<<<<<<< ours\n${ours}${base === undefined ? "" : `||||||| base\n${base}`}=======\n${theirs}>>>>>>> theirs\n`;
}
