/** The concordance's query language: words in a row, each a set of conditions, with `_` for any word and `__` for a gap. */
import { InputError } from "../../corpus/problem.ts";
import { fold } from "../../corpus/spelling.ts";

const GAP = "__";
const LONGEST_GAP = 10;
const PIECE_MARKS = /[-=~<>]/;

/** Names that stand for several fields, or for any piece of a value. */
const SHORTHANDS: Readonly<
  Record<string, { readonly fields: readonly string[]; readonly inPieces?: boolean } | undefined>
> = {
  tag: { fields: ["upos", "xpos"] },
  morph: { fields: ["mseg"], inPieces: true },
  gloss: { fields: ["mgloss", "gloss"], inPieces: true },
};

/** The word's form for the field `form`, and otherwise its value, if it has one. */
export type Lookup = (word: number, field: string) => string | undefined;

interface Condition {
  readonly fields: readonly string[];
  holds(value: string): boolean;
}

export type Query = readonly (readonly Condition[] | typeof GAP)[];

function matcherOf(pattern: string, field: string): (value: string) => boolean {
  const source = /^\/(.+)\/$/.exec(pattern)?.[1];
  if (source !== undefined) {
    try {
      const expression = new RegExp(source.normalize("NFC"), "iu");
      return (value) => expression.test(value.normalize("NFC"));
    } catch (error) {
      throw new InputError((error as Error).message);
    }
  }
  const wanted = fold(pattern.replace(/^"(.+)"$/, "$1"));
  return (value) => fold(value) === wanted || (field === "feats" && fold(value).split("|").includes(wanted));
}

function conditionOf(text: string, knownFields: readonly string[]): Condition {
  const [, name = "form", pattern] = /^(?:([a-z]+):(?=.))?(.*)$/su.exec(text)!;
  if (!knownFields.includes(name) && !Object.hasOwn(SHORTHANDS, name) && name !== "form") {
    throw new InputError(`There is no field "${name}". To find this very spelling, put it in double quotes.`);
  }
  const { fields, inPieces } = SHORTHANDS[name] ?? { fields: [name] };
  const matches = matcherOf(pattern, name);
  const answers = new Map<string, boolean>();
  const test = (value: string): boolean =>
    matches(value) || (inPieces === true && value.split(PIECE_MARKS).some(matches));
  return { fields, holds: (value) => answers.get(value) ?? answers.set(value, test(value)).get(value)! };
}

export function parseQuery(text: string, knownFields: readonly string[]): Query {
  const terms = text.match(/(?:"[^"]+"|\S)+/g) ?? [];
  if (terms.length === 0 || terms[0] === GAP || terms.at(-1) === GAP)
    throw new InputError("A query starts and ends with a word.");
  return terms.map((term) => {
    if (term === GAP) return GAP;
    const conditions = term === "_" ? [] : term.split(/&(?=[a-z]+:)/).map((part) => conditionOf(part, knownFields));
    // The form is the cheapest to look up, and rules out the most.
    return conditions.sort((a, b) => Number(b.fields[0] === "form") - Number(a.fields[0] === "form"));
  });
}

/** The end of the shortest match that starts at `word`, or -1. */
export function matchAt(query: Query, lookup: Lookup, length: number, word: number, term = 0): number {
  if (term === query.length) return word;
  const conditions = query[term];
  if (word >= length) return -1;
  if (conditions !== GAP) {
    for (const { fields, holds } of conditions) {
      let isMet = false;
      for (const field of fields) {
        const value = lookup(word, field);
        isMet ||= value !== undefined && holds(value);
      }
      if (!isMet) return -1;
    }
    return matchAt(query, lookup, length, word + 1, term + 1);
  }
  while (query[term] === GAP) term++;
  for (let gap = 1; gap <= LONGEST_GAP; gap++) {
    const end = matchAt(query, lookup, length, word + gap, term);
    if (end >= 0) return end;
  }
  return -1;
}
