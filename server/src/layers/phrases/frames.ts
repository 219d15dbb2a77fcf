/** The sequences of tags that accepted expressions have, such as `VERB __ ADP`. They propose expressions never seen before. */
import { Vocabulary } from "../../corpus/text.ts";
import { typicalWidest, type Sought } from "../../models/phrases/matcher.ts";
import { gapsOf, patternAt, type Occurrence } from "../../models/phrases/trie.ts";
import { tally } from "../../models/math/tally.ts";

export interface Frame extends Sought {
  /** The commonest among its expressions. */
  readonly category?: string;
}

export interface Frames {
  readonly tags: readonly string[];
  readonly frames: readonly Frame[];
}

interface Tagged {
  readonly tags: readonly string[];
  readonly words: Occurrence;
  readonly category?: string;
}

const FEWEST_EXPRESSIONS = 3;
const LEAST_SHARE = 0.003;

export function framesOf(expressions: readonly Tagged[]): Frames {
  const tags = new Vocabulary();
  const byPattern = new Map<string, Tagged[]>();
  const patternOf = (each: Tagged): Sought["pattern"] =>
    patternAt(
      each.tags.map((tag) => tags.add(tag)),
      each.words,
    );
  for (const each of expressions) {
    if (each.words.some((word) => each.tags[word] === "")) continue;
    const key = patternOf(each).join();
    if (!byPattern.get(key)?.push(each)) byPattern.set(key, [each]);
  }
  const fewest = Math.max(FEWEST_EXPRESSIONS, LEAST_SHARE * expressions.length);
  const frames = [...byPattern.values()]
    .filter((members) => members.length >= fewest)
    .map((members) => ({
      pattern: patternOf(members[0]),
      widestGap: typicalWidest(members.flatMap(({ words }) => gapsOf(words)).map(({ start, end }) => end - start)),
      category: tally(members.map(({ category }) => category))[0][0],
    }));
  return { tags: tags.items, frames };
}
