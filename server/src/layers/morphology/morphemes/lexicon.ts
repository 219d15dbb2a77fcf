/** The user's lexicon, looked up by morpheme. */
import type { LexiconEntry } from "../../../corpus/resources.ts";
import { memoised } from "../../../models/glossing/memo.ts";
import { affix, INFIX, morph, type Morph } from "../../../models/glossing/morph.ts";
import { lowered } from "../writing.ts";

export interface Sense {
  readonly entry: LexiconEntry;
  /** Counted from 0. */
  readonly number: number;
  readonly gloss: string;
  readonly category?: string;
}

/** The morph that a lexicon's form names. Infixes are written `<in>` or `-in-`. */
export function listedMorph(form: string): Morph {
  const name = lowered(form.normalize("NFC").trim());
  const infix = /^(?:<(.+)>|-(.+)-)$/.exec(name);
  if (infix) return infixMorph(infix[1] ?? infix[2]);
  const role = /^[-=~]./.test(name) ? "suffix" : /.[-=~]$/.test(name) ? "prefix" : "stem";
  if (role === "stem") return morph(role, name, "", name);
  return affix(role, name, affix(role, name, "").text);
}

/** An infix by itself, for glossing: in a parse it is part of its host. */
export function infixMorph(text: string): Morph {
  return morph("suffix", text, INFIX, text);
}

export class Lexicon {
  private byName: Map<string, Sense[]> | undefined;

  constructor(readonly entries: readonly LexiconEntry[]) {}

  /** A morpheme that is bound in a word may be a free stem in the lexicon, as in a compound. */
  sensesOf({ name, text }: Morph): readonly Sense[] {
    if (this.entries.length === 0) return [];
    const index = (this.byName ??= this.index());
    return index.get(name) ?? index.get(text) ?? [];
  }

  /** The senses with this gloss, or else all that the morpheme has. */
  sensesFitting(morph: Morph, gloss: string): readonly Sense[] {
    const senses = this.sensesOf(morph);
    const fitting = senses.filter((sense) => asLabel(sense.gloss) === asLabel(gloss.replace(/_/g, ".")));
    return fitting.length > 0 ? fitting : senses;
  }

  private index(): Map<string, Sense[]> {
    const index = new Map<string, Sense[]>();
    for (const entry of this.entries) {
      const senses = entry.senses.map((sense, number) => ({ ...sense, entry, number }));
      for (const name of new Set(entry.forms.map((form) => listedMorph(form).name)))
        index.set(name, [...(index.get(name) ?? []), ...senses]);
    }
    return index;
  }
}

/** A gloss as one word of a tier, where a space or a boundary mark would put it out of step. */
export const asLabel = memoised((gloss) =>
  gloss
    .trim()
    .replace(/^[-=~<]+|[-=~>]+$/g, "")
    .replace(/[\s\-=~|]+/g, "."),
);

export const NO_ENTRY = "***";

/** How `mentry` names a sense: the headword, any homograph number, and the sense's number if there are several. */
export function senseName({ entry, number }: Sense): string {
  return `${asLabel(entry.forms[0])}${entry.homograph ? `:${entry.homograph}` : ""}${entry.senses.length > 1 ? `#${number + 1}` : ""}`;
}
