/** What the names of a tier and of its linguistic type say about it. */
import { MORPHEME_FIELDS, WORD_FIELDS } from "../../interlinear/style.ts";
import { languageNamed } from "../languages.ts";
import type { Tier } from "./graph.ts";

const NAMES = {
  text: /\b(tx|txt|t|text\w*|transcri\w*|utterances?|sp(ee)?ch|sentences?|or?th\w*|äußerung|phrases?|default)\b/,
  words: /\b(w|wd|words?|wort|wörter|mots?|palabras?|tok\w*)\b/,
  mseg: /\b(m|mb|mor[pf]\w*)\b/,
  gloss: /\b(g|ge|gl|gls|glos\w*)\b/,
  tag: /\b(p|ps|pos|msa|rx|cat\w*|part of speech|wortart)\b/,
  entry: /\b(cf|lx)\b/,
  translation: /\b(f|fte?|tr|trans|transl\w*|free|tradu\w*|gls)\b|bersetzung/,
  reference: /\b(ref|segnum|id)\b/,
  other: /\b(notes?|nt|comments?|gest\w*|interlinear)\b/,
};

/** The tier's name without its speaker, as in `tx@Ana` and `A_phrase-gls-en`. */
export function baseName({ id }: Tier): string {
  return id.replace(/@.*$/, "").replace(/^(?:\p{Lu}\d?[-_]|.*_(?=(?:phrase|word|morph)-))(?=..)/u, "");
}

function says(name: string, kind: keyof typeof NAMES): boolean {
  return NAMES[kind].test(name.toLowerCase().replaceAll("_", " "));
}

/** A tier's own name is better evidence than its type, which many tiers may share. */
export function isItselfNamed(tier: Tier, kind: keyof typeof NAMES): boolean {
  return says(baseName(tier), kind);
}

export function isNamed(tier: Tier, kind: keyof typeof NAMES): boolean {
  return isItselfNamed(tier, kind) || says(tier.type, kind);
}

export function languageOf(tier: Tier): string | undefined {
  const coded = /^(?:phrase-gls|ft|trans\w*)[-_]([a-z]{2,3})$/i.exec(baseName(tier))?.[1];
  const declared = tier.element.attributes.LANG_REF;
  return (
    coded ??
    languageNamed(baseName(tier).replace(/\W*(free )?translation\W*/i, "")) ??
    (declared === "und" ? undefined : declared)
  );
}

export function isTranslation(tier: Tier): boolean {
  return isNamed(tier, "translation") || languageNamed(baseName(tier)) !== undefined;
}

/** A choice names a tier, or each speaker's tier of that name, or a linguistic type. Commas part several. */
export function tiersNamed(tiers: readonly Tier[], choice: string): Tier[] {
  const names = [choice, ...choice.split(/\s*,\s*/)].map((name) => name.toLowerCase());
  const byName = tiers.filter((tier) => [tier.id, baseName(tier)].some((name) => names.includes(name.toLowerCase())));
  return byName.length > 0 ? byName : tiers.filter(({ type }) => names.includes(type.toLowerCase()));
}

/** The field of a morpheme, or of a word, that a tier's name suggests. */
export function fieldNamed(tier: Tier, isByMorpheme: boolean): string | undefined {
  const name = baseName(tier);
  if (WORD_FIELDS.includes(name) && MORPHEME_FIELDS.includes(name) === isByMorpheme) return name;
  if (isNamed(tier, "gloss")) return isByMorpheme ? "mgloss" : "gloss";
  if (isNamed(tier, "tag")) return isByMorpheme ? "mpos" : "upos";
  return isByMorpheme && isNamed(tier, "entry") ? "mentry" : undefined;
}
