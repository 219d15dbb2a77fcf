/** Finds cognates and loans between two word lists, through the sound changes that the plainest pairs show. */
import { withoutAccents } from "../../../corpus/spelling.ts";
import { softmax } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { lookalikes } from "../comparable/lookalikes.ts";
import type { Entry } from "../lexicon.ts";
import { likeness } from "../likeness.ts";
import { Branch, EDGE, type WordPair } from "./branch.ts";
import { Sounds } from "./sounds.ts";
import { WordModel } from "./word-model.ts";

const CANDIDATES = 6;
const SHORTEST = 4;
const PLAIN_LIKENESS = 0.7;
const LEAST_LIKENESS = 0.45;
/** Languages count as related if this share of the longer words has a plain counterpart. */
const LEAST_PLAIN_SHARE = 0.1;
const FEWEST_PLAIN = 5;
/** The log odds against any one lookalike being a cognate. */
const DOUBT = 2;
/** The edit model is surer than it should be. */
const TRUST = 0.6;
const LEAST_PROBABILITY = 0.3;

/** Empty if the languages do not look related. */
export function findCognates(words: readonly string[], others: readonly string[], run: Run): Entry[] {
  const [spellings, otherSpellings] = [words.map(withoutAccents), others.map(withoutAccents)];
  const candidates = lookalikes(spellings, otherSpellings, CANDIDATES).map((found, word) =>
    found
      .map((other) => ({ other: others[other], alike: likeness(spellings[word], otherSpellings[other]) }))
      .filter(({ alike }) => alike >= LEAST_LIKENESS)
      .sort((a, b) => b.alike - a.alike),
  );
  const sounds = new Sounds();
  const longer = [...words.keys()].filter((word) => words[word].length >= SHORTEST);
  const plain = longer.filter((word) => (candidates[word].at(0)?.alike ?? 0) >= PLAIN_LIKENESS);
  if (plain.length < Math.max(FEWEST_PLAIN, LEAST_PLAIN_SHARE * longer.length)) return [];

  // Each half of the words is judged by models of the other half, which cannot know it by heart.
  const encoded = words.map((word) => sounds.encode(word));
  const judges = [1, 0].map((half) => {
    const pairs = plain
      .filter((word) => word % 2 === half)
      .map((word): WordPair => [sounds.encode(candidates[word][0].other), encoded[word]]);
    return {
      changes: new Branch(pairs, sounds),
      chance: new WordModel(encoded.filter((_, word) => word % 2 === half)),
    };
  });
  return words.flatMap((source, word) => {
    run.report(word / words.length);
    const { changes, chance } = judges[word % 2];
    const byChance = chance.logProbability(encoded[word] + EDGE);
    const gains = candidates[word].map(
      ({ other }) => changes.logProbability(sounds.encode(other), encoded[word]) - byChance,
    );
    const scores = Float64Array.from([...gains.map((gain) => TRUST * gain), DOUBT]);
    softmax(scores);
    return candidates[word]
      .map(({ other }, at) => ({ source, target: other, score: scores[at] }))
      .filter(({ score }) => score >= LEAST_PROBABILITY);
  });
}
