/** What the spelling of a word type tells about its class. */
import { fold, graphemes } from "../../../corpus/spelling.ts";
import { typeCounts, Vocabulary, type Text } from "../../../corpus/text.ts";
import { sparseMatrix, type Entry, type SparseMatrix } from "../../math/sparse.ts";

const LONGEST_SUFFIX = 3;
/** In code units: enough for any affix, however long the word. */
const EDGE = 24;

/**
 * `words` with each type spelled as it mostly is inside a sentence, where a capital means something.
 * `forms` has the same tokens as they are written.
 */
export function withUsualSpellings(words: Text, forms: Text): Text {
  const inside = typeCounts(forms);
  for (let s = 0; s < forms.starts.length - 1; s++)
    if (forms.starts[s] < forms.starts[s + 1]) inside[forms.tokens[forms.starts[s]]]--;
  const types = [...words.types];
  const most = new Int32Array(types.length);
  words.tokens.forEach((type, token) => {
    const form = forms.tokens[token];
    if (inside[form] <= most[type]) return;
    most[type] = inside[form];
    types[type] = forms.types[form];
  });
  return { ...words, types };
}

export function shapeOf(spelling: string): string {
  if (/\p{N}/u.test(spelling)) return /\p{L}/u.test(spelling) ? "mixed" : "number";
  if (!/\p{L}/u.test(spelling)) return "mark";
  return /^[\p{Lu}\p{Lt}]/u.test(spelling) ? "capital" : "plain";
}

export function suffixOf(spelling: string, length: number): string {
  return graphemes(fold(spelling.slice(-EDGE)))
    .slice(-length)
    .join("");
}

export function prefixOf(spelling: string, length: number): string {
  return graphemes(fold(spelling.slice(0, EDGE)))
    .slice(0, length)
    .join("");
}

/** The features of Smith and Eisner (2005): the word, its suffixes, and its capital, hyphen or digit. */
export function spellingFeatures(spelling: string): string[] {
  const features = [`word ${spelling}`, `shape ${shapeOf(spelling)}`];
  for (let length = 1; length <= LONGEST_SUFFIX && length < spelling.length; length++)
    features.push(`suffix${length} ${suffixOf(spelling, length)}`);
  if (/.-./.test(spelling)) features.push("hyphen");
  return features;
}

/** A row for each list of named features. */
export function featureMatrix(rows: readonly (readonly string[])[]): SparseMatrix {
  const names = new Vocabulary();
  return sparseMatrix(rows.map((row) => row.map((name): Entry => [names.add(name), 1])));
}
