/** Disagreements that a merge could not settle. They stay in the corpus until a person does. */
import { commentOf, withComment, withValue, type Sentence, type Word } from "./sentence.ts";

export const SIDES = ["ours", "theirs"];

export interface Conflict {
  readonly field: string;
  /** Ours, then theirs; empty for no value. */
  readonly values: readonly string[];
}

const escaped = (value: string): string => value.replace(/[%,/|\s]/g, encodeURIComponent);
const unescaped = (value: string): string =>
  value.replace(/(%[0-9A-F]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());

/** A word's conflicts are written `upos:NOUN/VERB,lemma:go/goes`. */
export function conflictsOf(word: Word): Conflict[] {
  return (word.values.conflict?.split(",") ?? []).flatMap((item) => {
    const [, field, values] = /^([^/]+?):(.*\/.*)$/.exec(item) ?? [];
    return field ? { field: unescaped(field), values: values.split("/").map(unescaped) } : [];
  });
}

export function conflictsText(conflicts: readonly Conflict[]): string | undefined {
  const write = ({ field, values }: Conflict): string =>
    `${escaped(field).replaceAll(":", "%3A")}:${values.map(escaped).join("/")}`;
  return [...new Set(conflicts.map(write))].join(",") || undefined;
}

export function isInConflict(word: Word, field: string): boolean {
  return word.values.conflict !== undefined && conflictsOf(word).some((conflict) => conflict.field === field);
}

export function withConflictSettled(sentence: Sentence, word: number, field: string): Sentence {
  if (!isInConflict(sentence.words[word], field)) return sentence;
  return withValue(
    sentence,
    word,
    "conflict",
    conflictsText(conflictsOf(sentence.words[word]).filter((other) => other.field !== field)),
  );
}

/** Where two versions of a sentence cannot be merged word by word, both are kept, with one `id`. */
export interface Rivalry {
  readonly id: string;
  readonly side: string;
  readonly cause: string;
}

export function rivalryOf(sentence: Sentence): Rivalry | undefined {
  const [, id, side, cause] = /^(\S+) (ours|theirs): (.*)$/.exec(commentOf(sentence, "conflict") ?? "") ?? [];
  return id ? { id, side, cause } : undefined;
}

export function withRivalry(sentence: Sentence, rivalry: Rivalry | undefined): Sentence {
  return withComment(sentence, "conflict", rivalry && `${rivalry.id} ${rivalry.side}: ${rivalry.cause}`);
}
