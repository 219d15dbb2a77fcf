/** Coarser spellings, under which rare words share their statistics. */
import { isPunctuation, withoutAccents } from "../../corpus/spelling.ts";
import { typeCounts, type Text } from "../../corpus/text.ts";
import { respelled } from "./bitext.ts";

const STEM_LETTERS = 5;
/** A character of these scripts tells about as much as three letters. */
const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Yi}]/u;
const LETTERS_PER_CHARACTER = 3;
const PLAIN = /^[ -~]*$/;
/** A word this common is a class of its own. */
const LEAST_COUNT = 30;
const MOST_COMMON_WORDS = 100;

/** The first letters of a word without accents or, if `letters` is negative, the last. */
export function cut(word: string, letters: number): string {
  if (PLAIN.test(word)) return letters > 0 ? word.slice(0, letters) : word.slice(letters);
  const length = DENSE_SCRIPT.test(word) ? Math.ceil(Math.abs(letters) / LETTERS_PER_CHARACTER) : Math.abs(letters);
  const characters = [...withoutAccents(word)];
  return (letters > 0 ? characters.slice(0, length) : characters.slice(-length)).join("");
}

export function stemOf(word: string): string {
  return cut(word, STEM_LETTERS);
}

/** Common words stay as they are, and the others are known by their length and rarity. */
export function shapes(text: Text): Text {
  const counts = typeCounts(text);
  const common = Math.max(LEAST_COUNT, counts.toSorted().at(-MOST_COMMON_WORDS) ?? 0);
  return respelled(text, (word, type) => {
    if (counts[type] > common) return word;
    if (isPunctuation(word)) return " mark";
    if (/\p{N}/u.test(word)) return " number";
    return ` ${Math.min(6, Math.floor(word.length / 3))} ${Math.floor(Math.log2(counts[type]) / 2)}`;
  });
}

/** Each token takes the type of the one `offset` places on, or a further type at the sentence's edge. */
export function neighbours({ tokens, starts, types }: Text, offset: 1 | -1): Text {
  const shifted = tokens.map((_, token) => tokens[token + offset]);
  for (let s = 0; s < starts.length - 1; s++)
    if (starts[s + 1] > starts[s]) shifted[offset > 0 ? starts[s + 1] - 1 : starts[s]] = types.length;
  return { tokens: shifted, starts, types: [...types, " edge"] };
}
