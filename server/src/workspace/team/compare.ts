/** Agreement between annotations of one text. Automatic values count, so that a tool can be scored too. */
import { LAYERS } from "../../layers/layers.ts";
import { cohensKappa, krippendorffsAlpha, type Unit } from "../../models/agreement/coefficients.ts";
import { tally } from "../../models/math/tally.ts";
import { sum } from "../../models/math/vectors.ts";
import { surveyOf } from "../snapshot.ts";
import { comparableValues, hasLayer, SPANS, type Version } from "./comparable.ts";
import { pairSentences, pairWords, partingOf, type Annotation } from "./matching.ts";

const FIELDS = LAYERS.filter(({ isAcceptedAlone }) => !isAcceptedAlone).map(({ name }) => name);
const SPAN_SCORES: Readonly<Record<string, string>> = { mwe: "expressionF1", entity: "mentionF1", tree: "bracketF1" };

/** Shares run from 0 to 1. With more than two files, all but alpha are means over the pairs. */
export interface LayerAgreement {
  readonly words: number;
  readonly accuracy: number;
  readonly kappa: number;
  readonly alpha: number;
  readonly boundaryF1?: number;
  readonly expressionF1?: number;
  readonly mentionF1?: number;
  readonly bracketF1?: number;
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

type Row = readonly (Version | undefined)[];

function unitsOf(rows: readonly Row[], field: string): Unit[] {
  const files = (rows.at(0) ?? []).map((_, file) =>
    comparableValues(
      rows.map((row) => row[file]),
      field,
    ),
  );
  return rows.flatMap((row, at) => row[0]!.places.map((_, word) => files.map((values) => values[at][word])));
}

/** Each pair is two lists, in which an item may come twice, as a bracket may. */
function f1(pairs: readonly (readonly (readonly unknown[])[])[]): number {
  const shared = ([a, b]: readonly (readonly unknown[])[]): number =>
    sum(tally(a).map(([item, count]) => Math.min(count, b.filter((other) => other === item).length)));
  return (2 * sum(pairs.map(shared))) / sum(pairs.map(([a, b]) => a.length + b.length));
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
  const spansOf = SPANS[field];
  if (spansOf) {
    const versions = (pair: number[]): Version[][] =>
      rows
        .map((row) => pair.map((file) => row[file]!))
        .filter((two) => two.every((one) => one && hasLayer(one, field)));
    return { ...agreement, [SPAN_SCORES[field]]: mean((_, pair) => f1(versions(pair).map((two) => two.map(spansOf)))) };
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
