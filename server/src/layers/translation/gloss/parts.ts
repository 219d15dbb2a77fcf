/** A gloss has a meaning, which the translation may show, inside a frame of grammatical labels, which it will not. */

export const SLOT = "\0";
/** The meaning of punctuation that the annotator leaves without a gloss. */
export const UNGLOSSED = "";
const MEANING = /(?<![\p{L}\p{N}])\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*(?:[_.' -]\p{Ll}[\p{Ll}\p{M}]*)*/u;

/** `say\PFV` is `say` in the frame `␀\PFV`. A gloss that is all labels is its own meaning. */
export function partsOf(gloss: string): { meaning: string; frame: string } {
  const meaning = MEANING.exec(gloss)?.[0] ?? gloss;
  return { meaning, frame: gloss.replace(meaning, SLOT) };
}

export function glossOf(meaning: string, frame: string): string {
  return frame.replace(SLOT, () => meaning);
}
