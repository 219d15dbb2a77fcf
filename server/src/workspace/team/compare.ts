/** Agreement between annotations of one text. Automatic values count, so that a tool can be scored too. */
import { filledExpressions } from "../../corpus/expressions.ts";
import { emptyValue } from "../../corpus/fields.ts";
import { doneLayers, filledValue, type Sentence } from "../../corpus/sentence.ts";
import { cohensKappa, krippendorffsAlpha, type Unit } from "../../models/agreement/coefficients.ts";
import { tally } from "../../models/math/tally.ts";
import { sum } from "../../models/math/vectors.ts";
import { surveyOf } from "../snapshot.ts";
import { pairSentences, pairWords, partingOf, type Annotation } from "./matching.ts";

const FIELDS = [
  "upos",
  "xpos",
  "lemma",
  "feats",
  "head",
  "deprel",
  "mseg",
  "mgloss",
  "mpos",
  "gloss",
  "mwe",
  "entity",
  "roles",
];

/** Shares run from 0 to 1. With more than two files, all but alpha are means over the pairs. */
export interface LayerAgreement {
  readonly words: number;
  readonly accuracy: number;
  readonly kappa: number;
  readonly alpha: number;
  readonly boundaryF1?: number;
  readonly expressionF1?: number;
  readonly uas?: number;
  readonly las?: number;
  /** How often the first file has one value where the second has another, or the same. */
  readonly confusion: readonly { readonly values: readonly string[]; readonly count: number }[];
}

export interface Comparison {
  readonly files: readonly string[];
  readonly sentences: number;
  readonly layers: Readonly<Record<string, LayerAgreement>>;
  /** What was left out, and where the texts part. */
  readonly notes: readonly string[];
  readonly textsDiffer: boolean;
}

/** One file's version of a sentence, and for each word of the first file's version, its position here or -1. */
interface Version {
  readonly sentence: Sentence;
  readonly places: readonly number[];
  readonly complete: readonly string[];
}

type Row = readonly (Version | undefined)[];

function hasLayer({ sentence, complete }: Version, field: string): boolean {
  return (
    complete.includes(field) ||
    doneLayers(sentence).includes(field) ||
    sentence.words.some((word) => filledValue(word, field) !== undefined)
  );
}

/** The words of an expression, by the first file's positions. */
function expressionsOf({ sentence, places }: Version): number[][] {
  return filledExpressions(sentence).map(({ words }) => words.map((word) => places.indexOf(word)));
}

/** Values that name other words are put in the first file's terms. */
function valuesOf(version: Version | undefined, field: string): (string | undefined)[] {
  if (!version || !hasLayer(version, field)) return [];
  const expressions = field === "mwe" ? expressionsOf(version) : [];
  return version.places.map((place, at) => {
    const word = version.sentence.words[place];
    const value = word && (filledValue(word, field) ?? emptyValue(word, field))?.normalize("NFC");
    if (value === undefined) return undefined;
    if (field === "head") return value === "0" ? "root" : String(version.places.indexOf(Number(value) - 1) - at);
    if (field !== "mwe") return value;
    return (
      expressions
        .filter((words) => words.includes(at))
        .map((words) => words.map((other) => other - at).join())
        .sort()
        .join(";") || "*"
    );
  });
}

function unitsOf(rows: readonly Row[], field: string): Unit[] {
  return rows.flatMap((row) => {
    const values = row.map((version) => valuesOf(version, field));
    return row[0]!.places.map((_, word) => values.map((file) => file[word]));
  });
}

function f1(sets: readonly (readonly (readonly unknown[])[])[]): number {
  return (
    (2 * sum(sets.map(([a, b]) => a.filter((item) => b.includes(item)).length))) /
    sum(sets.map(([a, b]) => a.length + b.length))
  );
}

function boundariesOf(split: string): number[] {
  return Array.from(split.matchAll(/[-=~<>]/g), ({ index }, marksBefore) => index - marksBefore);
}

function agreementOn(rows: readonly Row[], field: string, fileCount: number): LayerAgreement | undefined {
  const units = unitsOf(rows, field);
  const files = Array.from({ length: fileCount }, (_, file) => file);
  const both = (some: readonly Unit[], pair: number[]): string[][] =>
    some.map((unit) => pair.map((file) => unit[file])).filter((two): two is string[] => !two.includes(undefined));
  const pairs = files
    .flatMap((a) => files.slice(a + 1).map((b) => [a, b]))
    .map((pair) => ({ pair, labels: both(units, pair) }))
    .filter(({ labels }) => labels.length > 0);
  if (pairs.length === 0) return undefined;
  const mean = (measure: (labels: string[][], pair: number[]) => number): number =>
    sum(pairs.map(({ labels, pair }) => measure(labels, pair))) / pairs.length;
  const agreed = (labels: string[][]): number => labels.filter(([a, b]) => a === b).length / labels.length;
  const accuracy = mean(agreed);
  const counts = tally(pairs[0].labels.map((two) => two.join("\t")));
  const agreement = {
    words: units.filter((unit) => unit.filter((value) => value !== undefined).length > 1).length,
    accuracy,
    kappa: mean((labels) =>
      cohensKappa(
        labels.map(([a]) => a),
        labels.map(([, b]) => b),
      ),
    ),
    alpha: krippendorffsAlpha(units),
    confusion: counts.map(([key, count]) => ({ values: key.split("\t"), count })),
  };
  if (field === "mseg")
    return { ...agreement, boundaryF1: mean((labels) => f1(labels.map((two) => two.map(boundariesOf)))) };
  if (field === "mwe") {
    const versions = (pair: number[]): Version[][] =>
      rows
        .map((row) => pair.map((file) => row[file]!))
        .filter((two) => two.every((one) => one && hasLayer(one, field)));
    return {
      ...agreement,
      expressionF1: mean((_, pair) =>
        f1(versions(pair).map((two) => two.map((one) => expressionsOf(one).map(String)))),
      ),
    };
  }
  if (field !== "head") return agreement;
  // As in the CoNLL shared tasks, subtypes of relations do not count.
  const relations = unitsOf(rows, "deprel");
  const labelled = units.map((unit, at) =>
    unit.map((head, file) => head && relations[at][file] && `${head} ${relations[at][file].split(":")[0]}`),
  );
  return { ...agreement, uas: accuracy, las: mean((_, pair) => agreed(both(labelled, pair))) };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export async function compare(annotations: readonly Annotation[]): Promise<Comparison> {
  const files = annotations.map(({ passages }) => passages.filter(({ sentence }) => sentence));
  const [first] = files;
  const notes: string[] = [];
  const partings = annotations.slice(1).flatMap((other) => partingOf(annotations[0], other) ?? []);
  const columns: Row[] = [];
  for (const [at, passages] of files.entries()) {
    const { pairs, unpaired } = pairSentences(first, passages);
    const names = [annotations[0].name, annotations[at].name];
    for (const [side, { length }] of unpaired.entries())
      if (length > 0)
        notes.push(`Left out: ${counted(length, "sentence")} of ${names[side]} that ${names[1 - side]} lacks.`);
    // A tool that fills a layer does so in every sentence, even where that leaves nothing to write.
    const automatic = new Set(
      passages.flatMap(({ sentence }) => sentence!.words.flatMap((word) => Object.keys(word.automatic ?? {}))),
    );
    const complete = [...(await surveyOf(annotations[at].passages)).complete, ...automatic];
    const column = pairs.map((pair, index) => {
      const sentence = passages[pair]?.sentence;
      return sentence && { sentence, complete, places: pairWords(first[index].sentence!, sentence) };
    });
    const recut = sum(column.map((version) => version?.places.filter((place) => place < 0).length ?? 0));
    if (recut > 0) notes.push(`Left out: ${counted(recut, "word")} of ${names[0]} that ${names[1]} cuts differently.`);
    columns.push(column);
  }
  const rows = first
    .map((_, index) => columns.map((column) => column[index]))
    .filter((row) => row.filter(Boolean).length > 1);
  const layers = FIELDS.map((field) => [field, agreementOn(rows, field, files.length)] as const).filter(
    ([, agreement]) => agreement,
  );
  return {
    files: annotations.map(({ name }) => name),
    sentences: rows.length,
    layers: Object.fromEntries(layers) as Comparison["layers"],
    notes: [...notes, ...partings],
    textsDiffer: partings.length > 0,
  };
}
