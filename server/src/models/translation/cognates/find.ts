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
const DOUBT = 4;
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
  const plain = longer
    .filter((word) => (candidates[word].at(0)?.alike ?? 0) >= PLAIN_LIKENESS)
    .map((word): WordPair => [sounds.encode(candidates[word][0].other), sounds.encode(words[word])]);
  if (plain.length < Math.max(FEWEST_PLAIN, LEAST_PLAIN_SHARE * longer.length)) return [];

  const changes = new Branch(plain, sounds);
  // A model of this language's own words would know each by heart, so chance is judged by the other's.
  const chance = new WordModel(
    others.map((other) => sounds.encode(other)),
    2,
  );
  return words.flatMap((source, word) => {
    run.report(word / words.length);
    const own = sounds.encode(source);
    const scores = Float64Array.from([
      ...candidates[word].map(({ other }) => changes.logProbability(sounds.encode(other), own)),
      chance.logProbability(own + EDGE) + DOUBT,
    ]);
    softmax(scores);
    return candidates[word]
      .map(({ other }, at) => ({ source, target: other, score: scores[at] }))
      .filter(({ score }) => score >= LEAST_PROBABILITY);
  });
}
