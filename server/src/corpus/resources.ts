/** What a user can give beside the corpus, once it is read. */
export interface Resources {
  /** A few words for each label. */
  readonly prototypes?: readonly (readonly [label: string, words: readonly string[]])[];
  /** The labels that each word may have. */
  readonly tagDictionary?: readonly (readonly [word: string, labels: readonly string[]])[];
  /** Words of the corpus's language, each with one translation. */
  readonly dictionary?: readonly (readonly [source: string, target: string])[];
  readonly lexicon?: readonly LexiconEntry[];
}

export interface LexiconEntry {
  readonly id: string;
  /** The citation form and then its variants, with boundary marks on affixes and clitics (`-ka`, `=ni`). */
  readonly forms: readonly string[];
  readonly homograph?: number;
  readonly senses: readonly { readonly id?: string; readonly gloss: string; readonly category?: string }[];
}
