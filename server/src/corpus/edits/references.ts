/** Values that name other words, and how they follow when words are renumbered. */
import { filledValue, type Values, type Word } from "../sentence.ts";

/** A word's new position, or -1 if it is gone. */
export type Moved = (word: number) => number;

/** Renumbers a value of a field that this module does not know. */
export type Renumber = (field: string, value: string, moved: Moved) => string | undefined;

/** The new ID of a word or empty node (`3`, `3.1`), if it is still there. */
export type NewId = (id: string) => string | undefined;

export interface Edge {
  readonly head: string;
  readonly relation: string;
}

export function edgesOf(deps: string | undefined): Edge[] {
  return (deps?.split("|") ?? []).map((edge) => {
    const [head, ...relation] = edge.split(":");
    return { head, relation: relation.join(":") };
  });
}

/** In the order that UD asks for, and each once. */
export function depsOf(edges: readonly Edge[]): string | undefined {
  const rank = ({ head }: Edge): number => parseInt(head) * 1000 + Number(head.split(".")[1] ?? 0);
  const byHead = (a: Edge, b: Edge): number => rank(a) - rank(b) || Number(a.relation > b.relation) - 0.5;
  return [...new Set(edges.toSorted(byHead).map(({ head, relation }) => `${head}:${relation}`))].join("|") || undefined;
}

/** Changes decisions and automatic values alike. */
function mapValues(word: Word, change: (field: string, value: string) => string | undefined): Word {
  const changed = (values: Values): Values =>
    Object.fromEntries(
      Object.entries(values)
        .map(([field, value]) => [field, value === undefined ? value : change(field, value)])
        .filter(([, value]) => value !== undefined),
    ) as Values;
  return { ...word, values: changed(word.values), automatic: word.automatic && changed(word.automatic) };
}

/** Sets a value, or empties it, as a decision or as automatic, whichever it is in `like`. */
export function withFilled(word: Word, field: string, value: string | undefined, like = word): Word {
  if (filledValue(word, field) === value) return word;
  const emptied = mapValues(word, (other, old) => (other === field ? undefined : old));
  if (value === undefined) return emptied;
  return like.automatic?.[field] === undefined
    ? { ...emptied, values: { ...emptied.values, [field]: value } }
    : withGuesses(emptied, { [field]: value });
}

/** Values that an edit has to make up are automatic, so that nobody takes them for decisions. */
export function withGuesses(word: Word, guesses: Values): Word {
  const emptied = mapValues(word, (field, value) => (field in guesses ? undefined : value));
  return { ...emptied, automatic: { ...emptied.automatic, ...guesses } };
}

export function renumbered(word: Word, moved: Moved, newId: NewId, renumber: Renumber): Word {
  const mark = (item: string): string | undefined => {
    if (!/^head:\d+$/.test(item)) return item;
    const head = newId(item.slice("head:".length));
    return head && `head:${head}`;
  };
  const copyOf = (item: string): string => item.replace(/(?<=^CopyOf=)\d+$/, (id) => newId(id) ?? "-1");
  const changed = mapValues(word, (field, value) => {
    if (field === "head") return newId(value);
    if (field === "rejected" || field === "checked")
      return value.split(",").map(mark).filter(Boolean).join(",") || undefined;
    if (field !== "deps") return renumber(field, value, moved);
    return depsOf(
      edgesOf(value).flatMap(({ head, relation }) => (newId(head) ? { head: newId(head)!, relation } : [])),
    );
  });
  return { ...changed, misc: word.misc?.map(copyOf) };
}
