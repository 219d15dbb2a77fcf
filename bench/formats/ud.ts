/** Compares our verdicts with those of the official UD validator. */
import { readFileSync } from "node:fs";
import type { Problem } from "../../server/src/corpus/problem.ts";
import { Treebank } from "../../server/src/formats/ud/metadata.ts";
import { HIGHEST_LEVEL, validate } from "../../server/src/formats/ud/validate.ts";
import { dataPath } from "../kit.ts";

export interface Comparison {
  readonly file: string;
  /** The lines with errors, and with warnings, counted from 1. */
  readonly official: { readonly errors: number[]; readonly warnings: number[] };
  readonly ours: Comparison["official"];
}

function distinct(lines: readonly number[]): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}

export async function compareWithOfficial(): Promise<Comparison[]> {
  const read = (file: string): string => readFileSync(dataPath("formats/conllu", file), "utf8");
  const rows = read("expected.tsv")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"));
  const judged = rows.filter(([, , level]) => Number(level) <= HIGHEST_LEVEL);
  return Promise.all(
    judged.map(async ([file, , level, , , errors, warnings]) => {
      const text = read(file);
      const problems = await validate(text, [text], Number(level), new Treebank());
      const listed = (cell: string): number[] => distinct(cell.match(/\d+(?=:L)/g)?.map(Number) ?? []);
      const found = (wanted: Problem["severity"]): number[] =>
        distinct(problems.flatMap(({ line, severity }) => (severity === wanted ? line + 1 : [])));
      return {
        file,
        official: { errors: listed(errors), warnings: listed(warnings) },
        ours: { errors: found("error"), warnings: found("warning") },
      };
    }),
  );
}
