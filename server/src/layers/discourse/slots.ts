/** A verb's dependents in their underlying positions: passives are undone, and understood subjects restored. */
import type { Dependent } from "../../models/discourse/linkings.ts";
import type { Tree } from "./tree.ts";

export interface Slot {
  readonly word: number;
  readonly sort: Dependent["sort"];
  /** The sort, with the adposition or case of an oblique: `subject`, `oblique:to`. */
  readonly position: string;
  /** How the word is related to the verb in the tree. */
  readonly path: string;
}

const SORT_OF: Readonly<Record<string, Slot["sort"] | undefined>> = {
  nsubj: "subject",
  csubj: "subject",
  obj: "object",
  ccomp: "object",
  iobj: "indirect",
  xcomp: "complement",
  obl: "oblique",
  nmod: "oblique",
  advcl: "adverbial",
  advmod: "adverbial",
};
const ORDER: readonly Slot["sort"][] = ["subject", "object", "indirect", "complement", "oblique", "adverbial"];
const LONGEST_CONTROL = 5;

export function isVerb(tree: Tree, word: number): boolean {
  return tree.tag(word) === "VERB";
}

function isPassive(tree: Tree, verb: number): boolean {
  if (tree.feature(verb, "Voice") === "Pass") return true;
  if (tree.children[verb].some((child) => /:(pass|agent)$/.test(tree.value(child, "deprel")))) return true;
  const isBareParticiple =
    tree.feature(verb, "VerbForm") === "Part" &&
    tree.feature(verb, "Tense") === "Past" &&
    tree.feature(verb, "Voice") === "" &&
    tree.dependent(verb, "aux", "obj") === undefined;
  const above = tree.heads[verb];
  const sharesAuxiliary = tree.relations[verb] === "conj" && above >= 0;
  return isBareParticiple && (!sharesAuxiliary || isPassive(tree, above));
}

function markerOf(tree: Tree, word: number): string {
  const marker = tree.dependent(word, "case", "mark");
  return marker === undefined ? tree.feature(word, "Case") : tree.lemma(marker);
}

function slotOf(tree: Tree, word: number, sort: Slot["sort"], path: string): Slot {
  const marker = sort === "oblique" || sort === "adverbial" ? markerOf(tree, word) : "";
  return { word, sort, position: marker ? `${sort}:${marker}` : sort, path };
}

function isRelative(tree: Tree, word: number): boolean {
  return tree.feature(word, "PronType").includes("Rel");
}

/** The subject that a verb without one takes from the clause or noun above it. */
function understoodSubject(tree: Tree, verb: number): number | undefined {
  for (let [clause, step] = [verb, 0]; step < LONGEST_CONTROL && tree.heads[clause] >= 0; step++) {
    const [relation, above] = [tree.relations[clause], tree.heads[clause]];
    if (relation === "acl" || relation === "amod") return above;
    if (!["xcomp", "conj", "advcl"].includes(relation)) return undefined;
    const controller =
      (relation === "xcomp" ? tree.dependent(above, "obj", "iobj") : undefined) ?? tree.dependent(above, "nsubj");
    if (controller !== undefined && !isRelative(tree, controller)) return controller;
    clause = above;
  }
  return undefined;
}

function sortOf(tree: Tree, word: number, passive: boolean): Slot["sort"] | undefined {
  const sort = SORT_OF[tree.relations[word]];
  if (tree.value(word, "deprel") === "obl:agent") return "subject";
  if (sort !== "subject" || !passive) return sort;
  return tree.dependent(tree.heads[word], "obj", "ccomp") === undefined ? "object" : "indirect";
}

/** A copula's arguments hang from the word that it serves. */
function copulaSlots(tree: Tree, predicate: number): Slot[] {
  const subject = tree.dependent(predicate, "nsubj", "csubj") ?? understoodSubject(tree, predicate);
  // Positions of their own keep what is learned about them from other verbs.
  const slot = (word: number, sort: Slot["sort"]): Slot => ({ word, sort, position: `${sort}:cop`, path: "cop" });
  return [...(subject === undefined ? [] : [slot(subject, "subject")]), slot(predicate, "complement")];
}

/** In the order of their positions. */
export function slotsOf(tree: Tree, verb: number): Slot[] {
  if (tree.relations[verb] === "cop" && tree.heads[verb] >= 0) return copulaSlots(tree, tree.heads[verb]);
  const passive = isPassive(tree, verb);
  const above = tree.heads[verb];
  const modifiesNoun = above >= 0 && tree.relations[verb] === "acl";
  const slots = tree.children[verb].flatMap((word) => {
    const sort = sortOf(tree, word, passive);
    if (!sort) return [];
    const slot = slotOf(tree, word, sort, tree.value(word, "deprel"));
    return modifiesNoun && isRelative(tree, word) ? { ...slot, word: above, path: "antecedent" } : slot;
  });
  const has = (sort: Slot["sort"]): boolean => slots.some((slot) => slot.sort === sort);
  if (tree.dependent(verb, "nsubj", "csubj") === undefined) {
    const subject = understoodSubject(tree, verb);
    const sort = passive ? "object" : "subject";
    if (subject !== undefined) slots.push(slotOf(tree, subject, sort, `above ${tree.relations[verb]}`));
  } else if (modifiesNoun && tree.value(verb, "deprel") === "acl:relcl" && !has("object")) {
    slots.push(slotOf(tree, above, "object", "gap"));
  }
  // Of two objects, the noun beside a clause is the indirect one.
  const hasClause = tree.dependent(verb, "ccomp") !== undefined;
  return slots
    .filter((slot, at) => slots.findIndex(({ word }) => word === slot.word) === at)
    .map((slot) => (hasClause && slot.path === "obj" ? slotOf(tree, slot.word, "indirect", slot.path) : slot))
    .sort(
      (a, b) =>
        ORDER.indexOf(a.sort) - ORDER.indexOf(b.sort) ||
        Number(a.position > b.position) - Number(a.position < b.position),
    );
}

/** Adds words that are known to be arguments, each in the likeliest position that is still free. */
export function withSlotsFor(tree: Tree, verb: number, slots: readonly Slot[], words: readonly number[]): Slot[] {
  const all = [...slots];
  const passive = isPassive(tree, verb);
  for (const word of words) {
    if (all.some((slot) => slot.word === word)) continue;
    const isBelow = tree.heads[word] === verb;
    const isClause = isVerb(tree, word) || tree.dependent(word, "cop") !== undefined;
    const free = (["subject", "object"] as const)
      .slice(passive || (isClause && word !== tree.heads[verb]) ? 1 : 0)
      .find((sort) => all.every((slot) => slot.sort !== sort));
    const isMarked = word > verb && tree.dependent(word, "case") !== undefined;
    const sort = isMarked || (isBelow && !isClause) ? "oblique" : (free ?? "oblique");
    all.push(slotOf(tree, word, sort, `${isBelow ? "" : "far "}${tree.relations[word]}`));
  }
  return all.sort((a, b) => ORDER.indexOf(a.sort) - ORDER.indexOf(b.sort));
}
