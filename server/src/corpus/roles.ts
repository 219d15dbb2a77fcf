/** A predicate's value, such as `give.01,1:ARG0,3:ARG2`: its roleset, then each argument's ID and role. */
import { filledValue, type Word } from "./sentence.ts";

export interface Argument {
  /** From 0. */
  readonly word: number;
  readonly role: string;
}

export interface Proposition {
  readonly roleset: string | undefined;
  readonly args: readonly Argument[];
}

export const NO_PREDICATE = "_";
/** The role of an argument that is marked, but still to be labelled. */
export const OPEN_ROLE = "?";

export function readProposition(value: string): Proposition {
  const items = value.split(",").map((item) => item.trim());
  const args = items.flatMap((item) => {
    const [, id, role] = /^(\d+):(.+)$/.exec(item) ?? [];
    return role ? { word: Number(id) - 1, role } : [];
  });
  return { roleset: items.filter((item) => !/^\d+:|^$/.test(item)).join(",") || undefined, args };
}

export function writeProposition({ roleset, args }: Proposition): string {
  const items = args.toSorted((a, b) => a.word - b.word).map(({ word, role }) => `${word + 1}:${role}`);
  return [roleset ?? [], ...items].flat().join(",");
}

export function propositionOf(word: Word): Proposition | undefined {
  const value = filledValue(word, "roles");
  return value === undefined || value === NO_PREDICATE ? undefined : readProposition(value);
}

/** PropBank writes `XX` for a sense that nobody has chosen. */
export function rolesetWithoutSense(lemma: string): string {
  return `${lemma.replace(/[\s,:]+/g, "_")}.XX`;
}
