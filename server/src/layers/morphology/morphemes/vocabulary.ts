/** Completions for the last label of a value that is being typed. */
import { hashText } from "../../../corpus/hash.ts";
import { LABELS } from "./gloss-counts.ts";
import { LEIPZIG, meaningOf } from "./leipzig.ts";
import { asLabel } from "./lexicon.ts";
import type { Memory } from "./memory.ts";

const MOST_COMPLETIONS = 1000;
const MOST_MORPHEMES_NAMED = 3;

/** The project's own labels, the lexicon's, and for glosses the Leipzig abbreviations, each after what is already typed. */
export function completions(
  { tally, lexicon }: Memory,
  field: string,
  typed: string,
): { value: string; meaning?: string }[] {
  if (field !== "mgloss" && field !== "mpos") return [];
  const morpheme = typed.slice(0, typed.search(/[^-=~<>]*$/));
  const part = typed.slice(0, typed.search(/[^-=~<>.:\\]*$/));
  const start = typed
    .slice(morpheme.length)
    .replace(/^[_?*]+/, "")
    .slice(0, 1)
    .toLowerCase();
  const listed = lexicon.entries.flatMap(({ senses }) =>
    senses.map((sense) => asLabel((field === "mgloss" ? sense.gloss : sense.category) ?? "")),
  );
  const labels = [...new Set([...tally.answers(hashText(field, LABELS.all)), ...listed])].filter(
    (label) => label !== "" && label.toLowerCase().startsWith(start),
  );
  const own = labels.slice(0, MOST_COMPLETIONS).map((label) => {
    const morphemes = tally.answers(hashText(label, hashText(field, LABELS.morphsOf))).slice(0, MOST_MORPHEMES_NAMED);
    return {
      value: morpheme + label,
      meaning: [meaningOf(label), morphemes.join(", ")].filter(Boolean).join(": ") || undefined,
    };
  });
  return field === "mpos"
    ? own
    : [...own, ...Array.from(LEIPZIG, ([abbreviation, meaning]) => ({ value: part + abbreviation, meaning }))];
}
