/**
 * What a word of a translation suggests about the word that it translates. Most words keep their part of speech, but
 * some kinds of word are tagged differently from one language to the next. The shares are rough, and the same for all
 * languages; labels correct them.
 */
import { normalize } from "../math/vectors.ts";
import { UD_TAGS, type UdTag } from "./universal.ts";

export type Shares = Partial<Record<UdTag, number>>;

const COUNTERPARTS = {
  NOUN: { NOUN: 86, VERB: 7, ADJ: 4, PROPN: 2, ADV: 1 },
  VERB: { VERB: 84, NOUN: 7, ADJ: 4, AUX: 3, ADV: 2 },
  ADJ: { ADJ: 78, NOUN: 9, VERB: 5, ADV: 6, DET: 2 },
  ADV: { ADV: 82, ADJ: 7, NOUN: 3, PART: 3, SCONJ: 2, CCONJ: 3 },
  PROPN: { PROPN: 85, NOUN: 10, ADJ: 2, X: 3 },
  PRON: { PRON: 90, DET: 7, NOUN: 3 },
  DET: { DET: 82, PRON: 14, NUM: 2, ADJ: 2 },
  ADP: { ADP: 82, SCONJ: 6, NOUN: 4, ADV: 4, PART: 4 },
  AUX: { AUX: 85, VERB: 12, PART: 3 },
  CCONJ: { CCONJ: 90, ADV: 5, ADP: 5 },
  SCONJ: { SCONJ: 70, ADP: 20, CCONJ: 5, ADV: 5 },
  PART: { PART: 50, ADP: 50 },
  NUM: { NUM: 92, NOUN: 4, ADJ: 4 },
  INTJ: { INTJ: 75, PART: 15, ADV: 10 },
  PUNCT: { PUNCT: 100 },
  SYM: { SYM: 60, NOUN: 40 },
  X: { X: 40, PROPN: 30, NOUN: 30 },
  /** "Sea" in "Baltic Sea". */
  nounInName: { NOUN: 60, PROPN: 37, ADJ: 3 },
  /** "Spanish". */
  properAdjective: { ADJ: 45, PROPN: 35, NOUN: 20 },
  /** Months and days, which few languages treat as names. */
  calendar: { NOUN: 90, PROPN: 10 },
  /** "Police" in "police officer". */
  modifyingNoun: { NOUN: 78, ADJ: 18, VERB: 2, PROPN: 2 },
  /** "Known" in "a known fact". */
  participle: { VERB: 55, ADJ: 30, NOUN: 15 },
  infinitiveMark: { ADP: 45, SCONJ: 25, PART: 30 },
  negation: { ADV: 55, PART: 30, AUX: 15 },
  possessive: { PRON: 55, DET: 45 },
  quantifier: { DET: 40, ADJ: 30, PRON: 10, ADV: 20 },
  /** "When". */
  linkingAdverb: { SCONJ: 55, ADV: 35, ADP: 5, NOUN: 5 },
} satisfies Record<UdTag, Shares> & Record<string, Shares>;

export type Kind = keyof typeof COUNTERPARTS;

export const KINDS = Object.keys(COUNTERPARTS) as readonly Kind[];

/** What a tagger of translations says of one token. */
export interface Analysis {
  readonly tag: UdTag;
  readonly lemma: string;
  /** Where the tag alone would mislead. */
  readonly kind?: Kind;
}

/** Gives one analysis for each token of a sentence. */
export type Analyser = (forms: readonly string[]) => Analysis[];

/** Probabilities in the order of `UD_TAGS`. Every tag gets `floor` on top of its share. */
export function toDistribution(shares: Shares, floor = 0): Float32Array {
  const distribution = Float32Array.from(UD_TAGS, (tag) => (shares[tag] ?? 0) + floor);
  normalize(distribution);
  return distribution;
}

/** For each of `KINDS`. */
export const COUNTERPART_TAGS: readonly Float32Array[] = KINDS.map((kind) => toDistribution(COUNTERPARTS[kind]));
