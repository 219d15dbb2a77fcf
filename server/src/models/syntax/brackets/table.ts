/** A number for each rule and each choice of subcategories, and the ways to split and merge those. */
import type { Random } from "../../math/random.ts";
import { sum } from "../../math/vectors.ts";
import type { Rule } from "./rules.ts";

/** A rule's block starts at `starts[rule]`, and runs over its parent's, left and right subcategories, the last fastest. */
export interface Table {
  /** How many subcategories each symbol has. */
  readonly sizes: Int32Array;
  readonly starts: Int32Array;
  readonly values: Float64Array;
}

/** For each symbol and each of its subcategories, a subcategory of a coarser table. */
export type Grouping = readonly (readonly number[])[];

export function emptyTable(rules: readonly Rule[], sizes: Int32Array): Table {
  const starts = new Int32Array(rules.length + 1);
  rules.forEach(({ parent, left, right }, rule) => {
    starts[rule + 1] = starts[rule] + sizes[parent] * sizes[left] * sizes[right];
  });
  return { sizes, starts, values: new Float64Array(starts[rules.length]) };
}

/** Visits each cell of the finer table with the cell of the coarser that holds it. */
function eachCell(
  rules: readonly Rule[],
  grouping: Grouping,
  { sizes, starts }: Table,
  visit: (fine: number, coarse: number) => void,
): void {
  let fine = 0;
  rules.forEach(({ parent, left, right }, rule) => {
    for (const p of grouping[parent])
      for (const l of grouping[left])
        for (const r of grouping[right]) visit(fine++, starts[rule] + (p * sizes[left] + l) * sizes[right] + r);
  });
}

/** Adds up the counts within each group. This both merges splits back and projects a grammar. */
export function grouped(rules: readonly Rule[], counts: Table, grouping: Grouping): Table {
  const coarse = emptyTable(
    rules,
    Int32Array.from(grouping, (groups) => Math.max(...groups) + 1),
  );
  eachCell(rules, grouping, coarse, (from, to) => (coarse.values[to] += counts.values[from]));
  return coarse;
}

/** Shares out each count among the members of its group, unevenly so that they can drift apart. */
export function divided(
  rules: readonly Rule[],
  counts: Table,
  grouping: Grouping,
  noise: number,
  random: Random,
): Table {
  const fine = emptyTable(
    rules,
    Int32Array.from(grouping, ({ length }) => length),
  );
  for (let at = 0; at < fine.values.length; at++) fine.values[at] = 1 + noise * (2 * random.uniform() - 1);
  const totals = grouped(rules, fine, grouping).values;
  eachCell(rules, grouping, counts, (to, from) => (fine.values[to] *= counts.values[from] / totals[from]));
  return fine;
}

/** How often each subcategory of each symbol is rewritten. */
export function frequencies(rules: readonly Rule[], { sizes, starts, values }: Table): Float64Array[] {
  const totals = Array.from(sizes, (size) => new Float64Array(size));
  rules.forEach(({ parent }, rule) => {
    const block = (starts[rule + 1] - starts[rule]) / sizes[parent];
    for (let p = 0, at = starts[rule]; p < sizes[parent]; p++, at += block)
      totals[parent][p] += sum(values, at, at + block);
  });
  return totals;
}
