import type { Sentence } from "../../corpus/sentence.ts";

const GLOSS_PARTS = /[-=~<>.:;\\_]/;

/** The parts of a value that come from a closed set: tags, single features, and a gloss's abbreviations. */
export function labelsIn(field: string, value: string | undefined): string[] {
  if (value === undefined || value === "_") return [];
  if (field === "feats") return value.split("|");
  if (field === "mpos") return value.split(/[-=~<>]/).filter(Boolean);
  if (field === "mgloss" || field === "gloss")
    return value.split(GLOSS_PARTS).filter((part) => /^[\p{Lu}\d]{2,}$/u.test(part));
  return [value];
}

/** A value as people read it: a head's number says little without its word. */
export function shownValue({ words }: Sentence, field: string, value: string): string {
  return field === "head" ? `${value} (${words[Number(value) - 1]?.form ?? "root"})` : value;
}
