/** The parts of speech of Universal Dependencies. */

/** Each tag, with what a linguist would call a word that has it. */
export const UD_MEANINGS = {
  NOUN: "a noun",
  VERB: "a verb",
  ADJ: "an adjective",
  ADV: "an adverb",
  PROPN: "a proper noun",
  PRON: "a pronoun",
  DET: "a determiner",
  ADP: "an adposition",
  AUX: "an auxiliary",
  CCONJ: "a coordinating conjunction",
  SCONJ: "a subordinating conjunction",
  PART: "a particle",
  NUM: "a numeral",
  INTJ: "an interjection",
  PUNCT: "punctuation",
  SYM: "a symbol",
  X: "a word of no class",
} as const;

export type UdTag = keyof typeof UD_MEANINGS;

export const UD_TAGS = Object.keys(UD_MEANINGS) as readonly UdTag[];

export function isUdTag(tag: string): tag is UdTag {
  return Object.hasOwn(UD_MEANINGS, tag);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}
