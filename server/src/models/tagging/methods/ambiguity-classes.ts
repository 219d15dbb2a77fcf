/** The sets of labels that a word may have, guessed from its spelling by naive Bayes over the dictionary's words. */
import type { Text } from "../../../corpus/text.ts";
import { softmax } from "../../math/vectors.ts";
import { shapeOf, suffixOf } from "./spelling.ts";
import type { TagDictionary } from "./tagging.ts";

export interface AmbiguityClass {
  readonly labels: readonly number[];
  readonly logPrior: number;
}

const MOST_GUESSES = 8;
const SUFFIX_SMOOTHING = 3;
const SHAPE_SMOOTHING = 0.1;

/** Counts of one trait's values in each class. */
class Trait {
  private readonly counts = new Map<string, Float64Array>();
  private readonly totals = new Map<string, number>();
  private seen = 0;

  constructor(
    private readonly classCount: number,
    private readonly smoothing: number,
    private readonly valueOf: (spelling: string) => string,
  ) {}

  add(spelling: string, ambiguityClass: number): void {
    const value = this.valueOf(spelling);
    if (!this.counts.has(value)) this.counts.set(value, new Float64Array(this.classCount));
    this.counts.get(value)![ambiguityClass]++;
    this.totals.set(value, (this.totals.get(value) ?? 0) + 1);
    this.seen++;
  }

  /** A value that the dictionary lacks says nothing. */
  addLogLikelihoods(spelling: string, sizes: Float64Array, scores: Float64Array): void {
    const value = this.valueOf(spelling);
    this.counts.get(value)?.forEach((count, c) => {
      const background = this.totals.get(value)! / this.seen;
      scores[c] += Math.log((count + this.smoothing * background) / (sizes[c] + this.smoothing));
    });
  }
}

/** For each type: its class in the dictionary, or else the likeliest few. */
export function ambiguityClasses(text: Text, { labels, allowed, isListed }: TagDictionary): AmbiguityClass[][] {
  const setOf = (type: number): number[] => [...labels.keys()].filter((label) => allowed[type * labels.length + label]);
  const listed = [...isListed.keys()].filter((type) => isListed[type]);
  const sets = new Map(listed.map(setOf).map((set) => [set.join(), set]));
  const [keys, classes] = [[...sets.keys()], [...sets.values()]];
  const sizes = new Float64Array(classes.length);
  const traits = [
    new Trait(classes.length, SHAPE_SMOOTHING, shapeOf),
    new Trait(classes.length, SUFFIX_SMOOTHING, (spelling) => String(/.-./.test(spelling))),
    new Trait(classes.length, SUFFIX_SMOOTHING, (spelling) => suffixOf(spelling, 2)),
  ];
  for (const type of listed) {
    const c = keys.indexOf(setOf(type).join());
    sizes[c]++;
    for (const trait of traits) trait.add(text.types[type], c);
  }
  return text.types.map((spelling, type) => {
    if (isListed[type] || listed.length === 0) return [{ labels: setOf(type), logPrior: 0 }];
    const scores = sizes.map(Math.log);
    for (const trait of traits) trait.addLogLikelihoods(spelling, sizes, scores);
    softmax(scores);
    const likeliest = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, MOST_GUESSES);
    return likeliest.map((c) => ({ labels: classes[c], logPrior: Math.log(scores[c]) }));
  });
}
