export interface Token {
  readonly form: string;
  /** Where it starts in the text, in UTF-16 units. */
  readonly start: number;
}

const TOKEN = /[\p{L}\p{M}\p{N}]+(?:(?:['’]|(?<=\p{N})[.,](?=\p{N}))[\p{L}\p{M}\p{N}]+)*|\S/gu;

/** Splits running text into words and punctuation marks. */
export function tokenize(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), (match) => ({ form: match[0], start: match.index }));
}
