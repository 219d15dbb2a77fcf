/** Which words are predicates, and their rolesets. Every verb is; other words are if people mostly treat them so. */
import { hasDecision } from "../../../corpus/fields.ts";
import { propositionOf, rolesetWithoutSense } from "../../../corpus/roles.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { tally } from "../../../models/math/tally.ts";
import { isVerb } from "../slots.ts";
import type { Tree } from "../tree.ts";

/** The commonest roleset of each sort of word that is a predicate. */
export type Rolesets = ReadonlyMap<string, string>;

function sortOf(tree: Tree, word: number): string {
  return `${tree.lemma(word)} ${tree.tag(word)} ${tree.relations[word] === "cop"}`;
}

export function rolesetsIn(sentences: readonly Sentence[], trees: readonly Tree[]): Rolesets {
  const decided = new Map<string, (string | undefined)[]>();
  trees.forEach((tree, at) => {
    if (!hasDecision(sentences[at], "roles")) return;
    for (const [word, entry] of tree.words.entries()) {
      const roleset = propositionOf(entry)?.roleset;
      const counts = roleset !== undefined || !isVerb(tree, word);
      if (counts && !decided.get(sortOf(tree, word))?.push(roleset)) decided.set(sortOf(tree, word), [roleset]);
    }
  });
  return new Map(
    [...decided].flatMap(([sort, all]) => {
      const rolesets = all.filter((roleset) => roleset !== undefined);
      return 2 * rolesets.length > all.length ? [[sort, tally(rolesets)[0][0]]] : [];
    }),
  );
}

export function isLikelyPredicate(rolesets: Rolesets, tree: Tree, word: number): boolean {
  return isVerb(tree, word) || rolesets.has(sortOf(tree, word));
}

export function rolesetOf(rolesets: Rolesets, tree: Tree, word: number): string {
  return rolesets.get(sortOf(tree, word)) ?? rolesetWithoutSense(tree.lemma(word));
}
