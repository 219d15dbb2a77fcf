import { f1 } from "../kit.ts";

function spansOf(words: readonly string[]): string[] {
  let end = 0;
  return words.map(({ length }) => `${end}-${(end += length)}`);
}

/** In percent: a word is right if both its edges are. */
export function tokenF1(gold: readonly (readonly string[])[], found: readonly (readonly string[])[]): number {
  const right = gold.flatMap((words, line) => {
    if (words.join("") !== found[line].join("")) throw new Error(`line ${line + 1} has other letters than the gold`);
    const wanted = new Set(spansOf(words));
    return spansOf(found[line]).filter((span) => wanted.has(span));
  });
  return f1(right.length, found.flat().length, gold.flat().length);
}

/** In percent, over tokens that stand for several words: a split is right if all its words are. */
export function splitF1(gold: readonly (readonly string[])[], found: readonly (readonly string[])[]): number {
  const splits = (tokens: typeof gold): number => tokens.filter(({ length }) => length > 1).length;
  const right = gold.filter(
    (words, at) => words.length > 1 && words.join(" ").toLowerCase() === found[at].join(" ").toLowerCase(),
  );
  return f1(right.length, splits(found), splits(gold));
}
