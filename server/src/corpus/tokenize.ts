/** Splits running text in any script into words and punctuation marks. */
export interface Token {
  readonly form: string;
  /** Where it starts in the text, in UTF-16 units. */
  readonly start: number;
}

export type Tokenizer = (text: string) => Token[];

/** Spaces, and the invisible marks that stand between words: a body for a character class. */
export const SPACES = String.raw`\s\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069`;
// Unicode files many tone marks under symbols. Joiners and soft hyphens stand inside words.
const LETTERS = String.raw`\p{L}\p{M}\p{N}\u02b0-\u02ff\ua700-\ua721\ua789\ua78a\u00ad\u2060\u180e\p{Join_Control}`;
const APOSTROPHES = "'’‘`´׳״";
/** Marks of length, clicks and morpheme breaks that people type between two letters of a word. */
const INNER_MARKS = String.raw`[\-‐‑=_]|[:·!|](?=\p{Ll})`;

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
// A fixed locale, so that the result is the same on every machine.
const dictionary = new Intl.Segmenter("en", { granularity: "word" });
// Intl.Segmenter takes time in the square of the text's length.
const DICTIONARY_STRETCH = /.{1,500}\p{M}*/gsu;

/** Whether the text has letters of a script that is written without spaces, for which ICU has a dictionary. */
export function hasUnspacedScript(text: string): boolean {
  return UNSPACED.test(text);
}

/** Cuts a text where ICU does. */
export function dictionaryWords(token: Token): Token[] {
  return [...token.form.matchAll(DICTIONARY_STRETCH)].flatMap((stretch) =>
    Array.from(dictionary.segment(stretch[0]), ({ segment, index }) => ({
      form: segment,
      start: token.start + stretch.index + index,
    })),
  );
}

const EDGE_MARK = /['’‘!]/;
const IS_WORD = new RegExp(`[${LETTERS}]`, "u");

function touch(left: Token | undefined, right: Token | undefined): boolean {
  return left !== undefined && left.start + left.form.length === right?.start;
}

/** An apostrophe or click at the edge of a word is one of its letters, unless it opens or closes a quotation. */
function withEdgeLetters(tokens: readonly Token[]): Token[] {
  const lastCloser = tokens.findLastIndex(
    ({ form }, at) => (form === "'" || form === "’") && touch(tokens[at - 1], tokens[at]),
  );
  const joined: Token[] = [];
  let isQuoting = false;
  for (let at = 0; at < tokens.length; at++) {
    const [previous, token, next] = [joined.at(-1), tokens[at], tokens[at + 1]];
    const mark = token.form;
    if (mark.length > 1 || !EDGE_MARK.test(mark)) joined.push(token);
    else if (previous && touch(previous, token) && IS_WORD.test(previous.form)) {
      if (isQuoting || mark === "!" || mark === "‘") joined.push(token);
      else joined[joined.length - 1] = { form: previous.form + mark, start: previous.start };
      isQuoting &&= mark === "!";
    } else {
      const startsWord = touch(token, next) && IS_WORD.test(next.form);
      const isLetter = startsWord && (mark === "!" || mark === "’" || (at >= lastCloser && /^\p{Ll}/u.test(next.form)));
      joined.push(isLetter ? { form: mark + tokens[++at].form, start: token.start } : token);
      if (!isLetter && mark !== "!") isQuoting = startsWord;
    }
  }
  return joined;
}

function tokenizerWith(letters: string, innerMarks: string): Tokenizer {
  const escaped = Array.from(letters.replace(/\s/g, ""), (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`);
  const run = `[${LETTERS}${escaped.join("")}]+`;
  const word = String.raw`${run}(?:(?:${innerMarks}|(?<=\p{N})[.,:](?=\p{N}))${run})*`;
  const symbol = String.raw`\p{RI}{2}|[^${SPACES}](?:[\p{M}\p{EMod}]|\u200d\p{ExtPict})*`;
  const pattern = new RegExp(String.raw`${word}|\.{2,}|-{2,}|${symbol}`, "gu");
  return (text) => {
    let tokens: Token[] = [];
    for (let match; (match = pattern.exec(text));) tokens.push({ form: match[0], start: match.index });
    if (EDGE_MARK.test(text)) tokens = withEdgeLetters(tokens);
    return hasUnspacedScript(text)
      ? tokens.flatMap((token) => (hasUnspacedScript(token.form) ? dictionaryWords(token) : token))
      : tokens;
  };
}

/** For translations. Hyphens part words, so that each part can be linked. */
export const tokenize: Tokenizer = tokenizerWith("", `[${APOSTROPHES}]`);

/** For the language being annotated. `letters` are further characters that its orthography uses as letters. */
export function orthographyTokenizer(letters = ""): Tokenizer {
  return tokenizerWith(letters, `[${APOSTROPHES}]|${INNER_MARKS}`);
}

const ANY_SPACES = new RegExp(`[${SPACES}]+`, "gu");

export function withoutSpaces(text: string): string {
  return text.replace(ANY_SPACES, "");
}
