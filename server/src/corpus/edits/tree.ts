/** Keeps dependency trees whole while words come and go. */
import { filledValue, type Word } from "../sentence.ts";
import { depsOf, edgesOf, withFilled, withGuesses, type Moved } from "./references.ts";

export const ROOT = -1;
/** UD's relation for a dependency of unknown kind. */
export const UNSPECIFIED = "dep";

/** The position of a word's head, `ROOT`, or undefined if it has none that can be read. */
export function headOf(words: readonly Word[], word: number): number | undefined {
  const head = Number(filledValue(words[word], "head")) - 1;
  return Number.isInteger(head) && head >= ROOT && head < words.length ? head : undefined;
}

/** The word's head, that word's head, and so on. It ends with `ROOT` in a whole tree, and it ends in a cycle too. */
export function ancestors(words: readonly Word[], word: number): number[] {
  const found: number[] = [];
  let head = headOf(words, word);
  while (head !== undefined && found.length < words.length) {
    found.push(head);
    head = head === ROOT ? undefined : headOf(words, head);
  }
  return found;
}

/** Of these words, the one nearest to the root; the longest, among equals. */
export function highest(words: readonly Word[], among: readonly number[]): number {
  const depth = (word: number): number => ancestors(words, word).length;
  return among.toSorted((a, b) => depth(a) - depth(b) || words[b].form.length - words[a].form.length)[0];
}

/** Gives a word a head as a guess. An enhanced edge that mirrored the old head follows. */
export function attached(word: Word, head: number, relation: string, isEnhanced: boolean): Word {
  const id = String(head + 1);
  const guess = withGuesses(word, relation === word.values.deprel ? { head: id } : { head: id, deprel: relation });
  if (!isEnhanced) return guess;
  const others = edgesOf(filledValue(word, "deps")).filter((edge) => edge.head !== filledValue(word, "head"));
  return withFilled(guess, "deps", depsOf([...others, { head: id, relation }]));
}

export function hasEnhancedGraph(words: readonly Word[]): boolean {
  return words.some((word) => filledValue(word, "deps") !== undefined);
}

/** A word whose head is about to go takes the nearest ancestor that stays. If none stays, one of them is the root. */
export function withoutLostHeads(words: readonly Word[], stays: (word: number) => boolean, moved: Moved): Word[] {
  const orphans = [...words.keys()].filter((word) => {
    const head = headOf(words, word);
    return stays(word) && head !== undefined && head !== ROOT && moved(head) < 0;
  });
  const heir = (word: number): number | undefined => ancestors(words, word).find((up) => up === ROOT || moved(up) >= 0);
  const rootless = orphans.filter((word) => heir(word) === ROOT);
  const reach = (top: number): number => words.filter((_, word) => ancestors(words, word).includes(top)).length;
  const root = rootless.toSorted((a, b) => reach(b) - reach(a))[0];
  const isEnhanced = hasEnhancedGraph(words);
  return words.map((word, at) => {
    if (!orphans.includes(at)) return word;
    if (at === root) return attached(word, ROOT, "root", isEnhanced);
    const head = rootless.includes(at) ? root : heir(at);
    return head === undefined ? word : attached(word, head, filledValue(word, "deprel") ?? UNSPECIFIED, isEnhanced);
  });
}

/** Removes edges from a word to itself, and gives a word that has lost all its edges its basic one. */
export function withSoundEdges(word: Word, position: number): Word {
  const edges = edgesOf(filledValue(word, "deps")).filter(({ head }) => head !== String(position + 1));
  const [head, relation] = [filledValue(word, "head"), filledValue(word, "deprel")];
  return withFilled(word, "deps", depsOf(edges.length === 0 && head && relation ? [{ head, relation }] : edges));
}
