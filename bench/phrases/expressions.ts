import { readFileSync } from "node:fs";
import { readExpressions } from "../../server/src/corpus/expressions.ts";
import { dataPath, f1, runGlossator, scratchFile, type Figure } from "../kit.ts";

const [HEAD, DEPREL, DEPS, MWE] = [6, 7, 8, 10];

const SETS = [
  { name: "en-streusle", title: "STREUSLE", lookup: 47.0, goal: 55 },
  { name: "de-parseme", title: "German PARSEME", lookup: 33.9, goal: 50 },
];

function withoutColumns(cupt: string, columns: readonly number[]): string {
  const blank = (row: string): string =>
    row
      .split("\t")
      .map((cell, at) => (columns.includes(at) ? "_" : cell))
      .join("\t");
  return cupt.replace(/^\d.*/gm, blank);
}

/** Each expression as the number of its sentence, and then its words. */
function expressionsIn(cupt: string): number[][] {
  return cupt.split("\n\n").flatMap((block, sentence) => {
    const values = (block.match(/^\d+\t.*/gm) ?? []).map((row) => row.split("\t")[MWE]);
    return readExpressions(values).map(({ words }) => [sentence, ...words]);
  });
}

function hasGap([, ...words]: readonly number[]): boolean {
  return words[words.length - 1] - words[0] >= words.length;
}

function score(found: readonly number[][], gold: readonly number[][]): number {
  const wanted = new Set(gold.map(String));
  return f1(found.filter((each) => wanted.has(String(each))).length, found.length, gold.length);
}

export function* expressionFigures(): Iterable<Figure> {
  for (const { name, title, lookup, goal } of SETS) {
    const test = readFileSync(dataPath(`phrases/${name}-test.cupt`), "utf8");
    const gold = expressionsIn(test);
    const findWithout = (...columns: number[]): number[][] => {
      const [file, train] = [
        scratchFile("test.cupt", withoutColumns(test, columns)),
        dataPath(`phrases/${name}-train.cupt`),
      ];
      return expressionsIn(runGlossator("annotate", file, "--layers", "mwe", "--learn-from", train).stdout);
    };
    const found = findWithout(HEAD, DEPREL, DEPS, MWE);
    yield { measure: `Expression F1, ${title}`, ours: score(found, gold), peer: `${lookup}, look-up`, goal: `${goal}` };
    yield { measure: "The same, those with a gap", ours: score(found.filter(hasGap), gold.filter(hasGap)) };
    yield { measure: "The same, all, given trees too", ours: score(findWithout(MWE), gold) };
  }
}
