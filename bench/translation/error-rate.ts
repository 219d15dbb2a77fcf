import { readFileSync } from "node:fs";
import { splitLines } from "../../server/src/formats/lines.ts";
import { dataPath, runGlossator } from "../kit.ts";

export const PAIRS = ["es", "hu", "fr"] as const;
export type Pair = (typeof PAIRS)[number];

/** Alignment error rate in percent. Lines hold links `i-j`; gold `i?j` is a possible link. */
function errorRate(lines: readonly string[], gold: readonly string[]): number {
  let [proposed, sure, foundSure, foundPossible] = [0, 0, 0, 0];
  gold.forEach((line, at) => {
    const wanted = new Set(line.match(/\S+/g));
    sure += [...wanted].filter((link) => link.includes("-")).length;
    for (const link of lines[at].match(/\S+/g) ?? []) {
      proposed++;
      if (wanted.has(link)) foundSure++;
      if (wanted.has(link) || wanted.has(link.replace("-", "?"))) foundPossible++;
    }
  });
  return 100 - (100 * (foundSure + foundPossible)) / (proposed + sure);
}

export function linesOf(file: string): string[] {
  return splitLines(readFileSync(dataPath("parallel", file), "utf8"));
}

export function align(pair: Pair, ...options: string[]): ReturnType<typeof runGlossator> & { errorRate: number } {
  const files = ["src", "tgt"].map((side) => dataPath(`parallel/align/en-${pair}.${side}`));
  const measured = runGlossator("align", ...files, ...options);
  return { ...measured, errorRate: errorRate(splitLines(measured.stdout), linesOf(`align/en-${pair}.gold`)) };
}
