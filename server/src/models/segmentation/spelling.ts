/** The chance that a new word has a given spelling: the base distribution of the word models. */
import { sum } from "../math/vectors.ts";
import { LONGEST, type Utterances } from "./utterances.ts";

/** Letter after letter, at `previous * width + letter`. The last letter is the edge of the word. */
type Bigrams = (previous: number, letter: number) => number;

/** The share of the base distribution that goes to the end of an utterance. */
const EDGE_CHANCE = 0.5;

/** Has an entry for each stretch, and last for the end of an utterance. */
function baseFrom(utterances: Utterances, chanceOf: Bigrams): Float64Array {
  const { tokens, starts, types } = utterances.text;
  const edge = types.length;
  const base = new Float64Array(utterances.idCount + 1);
  const opening = Float64Array.from(tokens, (letter) => chanceOf(edge, letter));
  const following = Float64Array.from(tokens, (letter, at) => chanceOf(tokens[at - 1] ?? edge, letter));
  for (let utterance = 0; utterance < utterances.count; utterance++) {
    for (let last = starts[utterance]; last < starts[utterance + 1]; last++) {
      let rest = (1 - EDGE_CHANCE) * chanceOf(tokens[last], edge);
      for (let back = 0; back < LONGEST && last - back >= starts[utterance]; back++) {
        base[utterances.ids[last * LONGEST + back]] = opening[last - back] * rest;
        rest *= following[last - back];
      }
    }
  }
  base[utterances.idCount] = EDGE_CHANCE;
  return base;
}

/** Goldwater's: all letters are equally likely, and a word ends after each with the chance `stop`. */
export function uniformSpelling(utterances: Utterances, stop: number): Float64Array {
  const edge = utterances.text.types.length;
  return baseFrom(utterances, (previous, letter) =>
    letter === edge ? stop : (previous === edge ? 1 : 1 - stop) / edge,
  );
}

const SMOOTHING = 5;

/** A letter bigram model of a lexicon. `counts` has each stretch's count as a word, and each word is taken once. */
export function learnedSpelling(utterances: Utterances, counts: ArrayLike<number>): Float64Array {
  const { tokens, types } = utterances.text;
  const edge = types.length;
  const [singles, pairs] = [new Float64Array(edge + 1).fill(0.1), new Map<number, number>()];
  for (let id = 0; id < utterances.idCount; id++) {
    if (counts[id] < 0.05) continue;
    const [weight, end] = [Math.min(counts[id], 1), utterances.places[id] + utterances.lengths[id]];
    for (let at = utterances.places[id], previous = edge; at <= end; at++) {
      const letter = at < end ? tokens[at] : edge;
      const pair = previous * (edge + 1) + letter;
      pairs.set(pair, (pairs.get(pair) ?? 0) + weight);
      singles[(previous = letter)] += weight;
    }
  }
  const total = sum(singles);
  return baseFrom(utterances, (previous, letter) => {
    const seen = pairs.get(previous * (edge + 1) + letter) ?? 0;
    return (seen + (SMOOTHING * singles[letter]) / total) / (singles[previous] + SMOOTHING);
  });
}
