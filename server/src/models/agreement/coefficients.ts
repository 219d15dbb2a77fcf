/** Agreement on nominal labels, corrected for chance. A unit holds each coder's label, or undefined if they gave none. */

export type Unit = readonly (string | undefined)[];

function tally(labels: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** The number of ways to draw one label from each list so that the two are the same. */
function matches(a: readonly string[], b: readonly string[]): number {
  const counts = tally(a);
  return b.reduce((total, label) => total + (counts.get(label) ?? 0), 0);
}

/** Cohen (1960), for two coders' labels on the same units. NaN where chance alone would give full agreement. */
export function cohensKappa(a: readonly string[], b: readonly string[]): number {
  const observed = a.filter((label, at) => label === b[at]).length / a.length;
  const expected = matches(a, b) / a.length ** 2;
  return (observed - expected) / (1 - expected);
}

/** Krippendorff's alpha, for any number of coders and missing labels. */
export function krippendorffsAlpha(units: readonly Unit[]): number {
  const pairable = units.map((unit) => unit.filter((label) => label !== undefined)).filter(({ length }) => length > 1);
  const disagreement = (labels: readonly string[]): number =>
    (labels.length ** 2 - matches(labels, labels)) / (labels.length - 1);
  return 1 - pairable.reduce((total, labels) => total + disagreement(labels), 0) / disagreement(pairable.flat());
}
