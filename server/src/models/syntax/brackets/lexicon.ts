/** Which tags a word may have, and which lexical rule stands for it. Rare words are known by their shape and ending. */
import { fold } from "../../../corpus/spelling.ts";

export const ANY_WORD = "(any)";
const LONGEST_ENDING = 4;
const ENDING_OF_CLASS = 2;
const RARE_UP_TO = 8;
/** A word or class needs this many uses with a tag to have a rule of its own. */
const FEWEST_FOR_A_RULE = 2;
/** How many observations the more general estimate is worth. */
const ENDING_PRIOR = 6;
const WORD_PRIOR = 0.6;
const PRIOR_IN_ANOTHER_CASE = 3;

/** For each word, folded word and class of rare words, how often it has each tag. */
export type TagCounts = Map<string, Map<string, number>>;

function shapeOf(word: string): string {
  const marks = [/^\p{Lu}/u, /\p{Ll}|\p{Lo}/u, /\p{N}/u, /.-./u];
  return marks.map((mark) => Number(mark.test(word))).join("");
}

/** From the general to the particular. No word starts with a bracket, so these keys are never words. */
function classesOf(word: string): string[] {
  const [shape, letters] = [shapeOf(word), fold(word).replace(/\p{N}/gu, "0")];
  const lengths = Array.from({ length: Math.min(LONGEST_ENDING, letters.length) + 1 }, (_, length) => length);
  return [ANY_WORD, ...lengths.map((length) => `(${shape})${letters.slice(letters.length - length)}`)];
}

/** A capital says little at the start of a sentence, so first words have classes of their own. */
function classesAt(word: string, position: number): string[] {
  return position > 0
    ? classesOf(word)
    : classesOf(word).flatMap((key, at) => (at === 1 ? [key, `${key}(first)`] : key));
}

export function countTags(trees: readonly { words: readonly string[]; tags: readonly string[] }[]): TagCounts {
  const counts: TagCounts = new Map();
  const add = (key: string, tag: string): void => {
    const tags = counts.get(key) ?? counts.set(key, new Map()).get(key)!;
    tags.set(tag, (tags.get(tag) ?? 0) + 1);
  };
  for (const { words, tags } of trees) {
    words.forEach((word, at) => [fold(word), `(exact)${word}`, "(all)"].forEach((key) => add(key, tags[at])));
  }
  for (const { words, tags } of trees) {
    words.forEach((word, at) => {
      if (totalOf(counts.get(fold(word))!) <= RARE_UP_TO) for (const key of classesAt(word, at)) add(key, tags[at]);
    });
  }
  return counts;
}

function totalOf(tags: ReadonlyMap<string, number>): number {
  let total = 0;
  for (const count of tags.values()) total += count;
  return total;
}

export class Lexicon {
  readonly tags: readonly string[];
  private readonly shares: readonly number[];

  constructor(private readonly counts: TagCounts) {
    const all = counts.get("(all)")!;
    this.tags = [...all.keys()];
    this.shares = [...all.values()].map((count) => count / totalOf(all));
  }

  /** The names of the rules that may stand for a word, the best first. */
  entries(word: string): string[] {
    return [
      fold(word),
      ...classesOf(word)
        .slice(0, ENDING_OF_CLASS + 2)
        .reverse(),
    ];
  }

  entry(word: string, tag: string): string {
    const isCommon = (key: string): boolean => (this.counts.get(key)?.get(tag) ?? 0) >= FEWEST_FOR_A_RULE;
    return this.entries(word).find(isCommon) ?? ANY_WORD;
  }

  /** P(tag | word), in the order of `tags`. */
  tagProbabilities(word: string, position: number): number[] {
    const refine = (general: number[], key: string, prior: number): number[] => {
      const counts = this.counts.get(key);
      if (!counts) return general;
      const total = totalOf(counts) + prior;
      return general.map((share, tag) => ((counts.get(this.tags[tag]) ?? 0) + prior * share) / total);
    };
    const spelled = classesAt(word, position).reduce((p, key) => refine(p, key, ENDING_PRIOR), [...this.shares]);
    const folded = refine(
      spelled,
      fold(word),
      this.counts.has(`(exact)${word}`) || position === 0 ? WORD_PRIOR : PRIOR_IN_ANOTHER_CASE,
    );
    return refine(folded, `(exact)${word}`, 1);
  }

  /** By Bayes's rule, in proportion to P(word | tag). */
  likelihood(tag: number, probability: number): number {
    return probability / this.shares[tag];
  }
}
