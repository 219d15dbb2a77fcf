import { LAYERS } from "../../layers/layers.ts";
import { counted, type Comparison, type LayerAgreement } from "./compare.ts";
import type { Merged } from "./merge.ts";

const LABELS_IN_MATRIX = 17;
const DISAGREEMENTS_LISTED = 10;
const FURTHER_MEASURES = {
  boundaryF1: "boundary F1",
  expressionF1: "expression F1",
  mentionF1: "mention F1",
  bracketF1: "bracket F1",
  uas: "UAS",
  las: "LAS",
} as const;

const percent = (share: number): string => (Number.isNaN(share) ? "–" : `${(100 * share).toFixed(1)}%`);
const coefficient = (value: number): string => (Number.isNaN(value) ? "–" : value.toFixed(3));

function aligned(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** A matrix for a small set of labels, and otherwise the commonest disagreements. */
function confusionOf(layer: string, { confusion }: LayerAgreement, [a, b]: readonly string[]): string[] {
  const disagreements = confusion.filter(({ values }) => values[0] !== values[1]);
  const labels = [...new Set(confusion.flatMap(({ values }) => values))].sort();
  if (disagreements.length === 0 || LAYERS.some(({ name, refersTo }) => name === layer && refersTo)) return [];
  if (labels.length > LABELS_IN_MATRIX) {
    return [
      aligned([
        [layer, a, b],
        ...disagreements.slice(0, DISAGREEMENTS_LISTED).map(({ values, count }) => [String(count), ...values]),
      ]),
    ];
  }
  const countOf = (row: string, column: string): string =>
    String(confusion.find(({ values }) => values[0] === row && values[1] === column)?.count ?? "·");
  const matrix = aligned([
    ["", ...labels],
    ...labels.map((row) => [row, ...labels.map((column) => countOf(row, column))]),
  ]);
  return [`${layer}: ${a} down, ${b} across\n${matrix}`];
}

export function comparisonText({ files, sentences, layers }: Comparison): string {
  const rows = Object.entries(layers).map(([layer, agreement]) => {
    const { words, accuracy, kappa, alpha } = agreement;
    const further = Object.entries(FURTHER_MEASURES).flatMap(([key, name]) => {
      const share = agreement[key as keyof typeof FURTHER_MEASURES];
      return share === undefined ? [] : `${name} ${percent(share)}`;
    });
    return [layer, String(words), percent(accuracy), coefficient(kappa), coefficient(alpha), further.join(", ")];
  });
  const table =
    rows.length > 0
      ? aligned([["layer", "words", "accuracy", "kappa", "alpha", ""], ...rows])
      : "No layer is filled in more than one file.";
  const confusions = Object.entries(layers).flatMap(([layer, agreement]) => confusionOf(layer, agreement, files));
  return `${[`${files.join(", ")}: ${counted(sentences, "sentence")} in common`, table, ...confusions].join("\n\n")}\n`;
}

/** What a merge leaves for a person to do, if anything. */
export function conflictsLeft({ conflicts, betweenMarkers }: Merged): string | undefined {
  const left = [
    [conflicts - betweenMarkers, 'settle them with "Glossator: Settle Conflicts"'],
    [betweenMarkers, "choose between the versions within git's markers"],
  ] as const;
  const lines = left.flatMap(([count, remedy]) =>
    count > 0 ? `conflicts in ${counted(count, "sentence")}; ${remedy}` : [],
  );
  return lines.join("\n") || undefined;
}
