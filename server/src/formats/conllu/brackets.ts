import { MISC_KEYS } from "../../corpus/fields.ts";
import { pairBrackets } from "../../corpus/mentions.ts";
import type { Problem } from "../../corpus/problem.ts";
import { filledValue } from "../../corpus/sentence.ts";
import type { Source } from "../format.ts";
import { sourceLines } from "./rows.ts";

export const UNBALANCED = "unbalanced-entity";

function causeOf(stray: string): string {
  if (/^\(./.test(stray)) return `The mention "${stray}" is not closed in this sentence.`;
  if (/.\)$/.test(stray)) return `"${stray}" closes no mention that is open in this sentence.`;
  return `"${stray}" is not a bracket such as (e1-person-1) or e1).`;
}

/** The `Entity` brackets that do not pair up. Empty nodes may bear them too. */
export function unbalancedBrackets(source: Source): Problem[] {
  if (!source.lines.some((line) => line.includes(MISC_KEYS.entity))) return [];
  const rows = [...sourceLines(source).rows.values()];
  return pairBrackets(rows.map(({ word }) => filledValue(word, "entity"))).strays.map(({ word, text }) => ({
    line: rows[word].line,
    severity: "error",
    code: UNBALANCED,
    message: causeOf(text),
  }));
}
