/** Puts one file's values in the first file's terms, so that equal decisions are equal strings. */
import { filledExpressions } from "../../corpus/expressions.ts";
import { emptyValue } from "../../corpus/fields.ts";
import { entityOf, mentionsOf } from "../../corpus/mentions.ts";
import { readProposition, writeProposition } from "../../corpus/roles.ts";
import { doneLayers, filledValue, type Sentence } from "../../corpus/sentence.ts";
import { bracketsIn } from "../../layers/brackets/trees.ts";
import { startsDocument } from "../../layers/discourse/documents.ts";
import { categoryOf, isWrapper } from "../../models/syntax/brackets/notation.ts";

/** One file's version of a sentence, and for each word of the first file's version, its position here or -1. */
export interface Version {
  readonly sentence: Sentence;
  readonly places: readonly number[];
  readonly complete: readonly string[];
}

/** Undefined where a word has no value. */
type Values = (string | undefined)[];

export function hasLayer({ sentence, complete }: Version, field: string): boolean {
  return (
    complete.includes(field) ||
    doneLayers(sentence).includes(field) ||
    sentence.words.some((word) => filledValue(word, field) !== undefined)
  );
}

function expressionsOf({ sentence, places }: Version): number[][] {
  return filledExpressions(sentence).map(({ words }) => words.map((word) => places.indexOf(word)));
}

/** The things that an F1 score counts, for the layers that have one. */
export const SPANS: Readonly<Record<string, ((version: Version) => string[]) | undefined>> = {
  mwe: (version) => expressionsOf(version).map(String),
  entity: ({ sentence, places }) =>
    (mentionsOf(sentence.words) ?? []).map(({ first, last }) => `${places.indexOf(first)} ${places.indexOf(last)}`),
  tree: ({ sentence, places }) =>
    bracketsIn(sentence)
      .filter(({ label }) => !isWrapper(label))
      .map(({ label, start, end }) => `${categoryOf(label)} ${places.indexOf(start)} ${places.indexOf(end - 1)}`),
};

function writtenValues(version: Version | undefined, field: string): Values {
  if (!version || !hasLayer(version, field)) return [];
  return version.places.map((place) => {
    const word = version.sentence.words[place];
    return word && (filledValue(word, field) ?? emptyValue(word, field))?.normalize("NFC");
  });
}

/** Says what the value of the first file's word `at` means, whatever its codes. */
type Reader = (value: string, at: number) => string;

function headReader({ places }: Version): Reader {
  return (head, at) => (head === "0" ? "root" : String(places.indexOf(Number(head) - 1) - at));
}

function expressionReader(version: Version): Reader {
  const expressions = expressionsOf(version);
  return (_, at) =>
    String(expressions.flatMap((words) => (words.includes(at) ? words.map((word) => word - at).join(" ") : [])).sort());
}

function rolesReader({ places }: Version): Reader {
  return (value) => {
    const { roleset, args } = readProposition(value);
    return writeProposition({ roleset, args: args.map(({ word, role }) => ({ word: places.indexOf(word), role })) });
  };
}

/** Two people number their entities differently, so a mention is known by its end and its entity's last mention. */
function entityReaders(): (version: Version, row: number) => Reader {
  const latest = new Map<string | undefined, readonly [row: number, word: number]>();
  return ({ sentence, places }, row) => {
    if (startsDocument(sentence)) latest.clear();
    const links = (mentionsOf(sentence.words) ?? []).map((mention) => {
      const [first, last] = [places.indexOf(mention.first), places.indexOf(mention.last)];
      const before = latest.get(entityOf(mention));
      latest.set(entityOf(mention), [row, first]);
      return { first, text: `${last - first} ${before ? `${row - before[0]} ${before[1]}` : "new"}` };
    });
    return (_, at) => String(links.flatMap(({ first, text }) => (first === at ? text : [])));
  };
}

/** For each sentence of one file, a value for each word of the first file. */
export function comparableValues(versions: readonly (Version | undefined)[], field: string): Values[] {
  const readerOf = { head: headReader, mwe: expressionReader, roles: rolesReader, entity: entityReaders() }[field];
  return versions.map((version, row) => {
    const values = writtenValues(version, field);
    if (!readerOf || values.length === 0) return values;
    const read = readerOf(version!, row);
    return values.map((value, at) => value && read(value, at));
  });
}
