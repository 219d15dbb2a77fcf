import { doneLayers, filledValue, withDone, withEntry, type Sentence, type Word } from "./sentence.ts";

/** The fields that CoNLL-U keeps in MISC, with their keys. The other fields are its columns, named in lower case. */
export const MISC_KEYS: Readonly<Record<string, string>> = {
  mseg: "MSeg",
  mgloss: "MGloss",
  mpos: "MPos",
  mentry: "MEntry",
  gloss: "Gloss",
  mwe: "Expr",
  entity: "Entity",
  roles: "Roles",
  order: "EventOrder",
  links: "Links",
  rejected: "Rejected",
  checked: "Checked",
  tokens: "Token",
  note: "Note",
  conflict: "Conflict",
};

/** What an empty field means once it is a decision: no features, no split, no expression. */
const EMPTY_MEANS: Readonly<Record<string, ((word: Word) => string) | undefined>> = {
  feats: () => "_",
  mseg: (word) => word.form,
  mwe: () => "*",
  entity: () => "_",
  roles: () => "_",
};

/** Values that leave something to be filled in: a mention's entity, or an argument's role. */
const UNFINISHED: Readonly<Record<string, RegExp | undefined>> = { entity: /(^|[()])\?/, roles: /:\?(,|$)/ };

export const FIELDS_THAT_MAY_BE_EMPTY: readonly string[] = Object.keys(EMPTY_MEANS);

/** The value that may be left unwritten in a sentence marked done for this field, if the field has one. */
export function emptyValue(word: Word, field: string): string | undefined {
  return EMPTY_MEANS[field]?.(word);
}

/** What a person decided for this word, counting an empty field in a sentence marked done. */
export function decision(sentence: Sentence, index: number, field: string): string | undefined {
  const word = sentence.words[index];
  const value = word.values[field];
  if (value !== undefined && UNFINISHED[field]?.test(value)) return undefined;
  if (value !== undefined || word.automatic?.[field] !== undefined || !(field in EMPTY_MEANS)) return value;
  return doneLayers(sentence).includes(field) ? emptyValue(word, field) : undefined;
}

export function decisions(sentence: Sentence, field: string): (string | undefined)[] {
  return sentence.words.map((_, index) => decision(sentence, index, field));
}

export function hasDecision(sentence: Sentence, field: string): boolean {
  return sentence.words.some((word) => word.values[field] !== undefined) || doneLayers(sentence).includes(field);
}

/** Leaves out new values that say "nothing here". Where they complete a layer, a `# done` comment says so. */
export function withEmptiesImplied(
  sentence: Sentence,
  before: Sentence | undefined,
  fields: readonly string[],
): Sentence {
  for (const field of fields) {
    const isNewEmpty = (word: Word, at: number): boolean =>
      word !== before?.words[at] &&
      filledValue(word, field) === emptyValue(word, field) &&
      before?.words[at]?.values[field] !== emptyValue(word, field);
    if (!sentence.words.some(isNewEmpty)) continue;
    const complete = sentence.words.every((_, at) => decision(sentence, at, field) !== undefined);
    const words = sentence.words.map((word, at) => {
      if (!isNewEmpty(word, at)) return word;
      const values = complete ? withEntry(word.values, field, undefined) : word.values;
      return { ...word, values, automatic: withEntry(word.automatic, field, undefined) };
    });
    sentence = complete ? withDone({ ...sentence, words }, field) : { ...sentence, words };
  }
  return sentence;
}
