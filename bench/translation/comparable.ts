/** Scores a lexicon that was induced from unrelated texts. */
import { likeness } from "../../server/src/models/translation/likeness.ts";

const SEEDS = 100;
const SCORED = 1000;

export type Gold = ReadonlyMap<string, readonly string[]>;

export function goldDictionary(lines: readonly string[]): Gold {
  const gold = new Map<string, string[]>();
  for (const [word, translation] of lines.map((line) => line.split("\t")))
    gold.set(word, [...(gold.get(word) ?? []), translation]);
  return gold;
}

function countsOf(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().split(/\s+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The commonest source words that have a translation in the target text, each with the commonest one, spelled otherwise. */
export function seedPairs(gold: Gold, source: string, target: string): [string, string][] {
  const counts = countsOf(target);
  return [...countsOf(source)]
    .sort((a, b) => b[1] - a[1])
    .flatMap(([word]): [string, string][] => {
      const found = gold.get(word)?.filter((other) => other !== word && counts.has(other)) ?? [];
      return found
        .sort((a, b) => counts.get(b)! - counts.get(a)!)
        .slice(0, 1)
        .map((other) => [word, other]);
    })
    .slice(0, SEEDS);
}

/** `entries` are most confident first. `unlike` are the right ones that differ in over 60% of their letters. */
export function scoreLexicon(
  entries: readonly (readonly string[])[],
  gold: Gold,
  seeds: readonly [string, string][],
): { right: number; unlike: number } {
  const seen = new Set(seeds.map(([word]) => word));
  const best = entries.filter(([word]) => !seen.has(word) && seen.add(word));
  const scored = best.filter(([word, other]) => gold.has(word) && word !== other).slice(0, SCORED);
  const right = scored.filter(([word, other]) => gold.get(word)!.includes(other));
  return { right: right.length, unlike: right.filter(([word, other]) => likeness(word, other) < 0.4).length };
}
