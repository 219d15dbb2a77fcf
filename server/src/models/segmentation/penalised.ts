/**
 * A unigram model whose words pay exp(-length ^ exponent), after Liang and Klein (2009), trained by EM. Each occurrence
 * of a stretch is judged without its own expected count, and backs off to a learned spelling model, so that a rare long
 * stretch does not vouch for itself.
 */
import { sum } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { Lattice } from "../sequence/lattice.ts";
import { learnedSpelling } from "./spelling.ts";
import { LONGEST, type Utterances } from "./utterances.ts";

const ROUNDS = 9;
const ROUNDS_FOR_EACH_SPELLING = 3;
const CONCENTRATION = 2000;
/** In the first round every stretch has this chance. */
const FIRST_CHANCE = 5e-6;

/** For each letter, the chance that a word ends with it. */
export function penalisedBoundaries(utterances: Utterances, exponent: number, run: Run): Float32Array {
  const { ids, idCount } = utterances;
  const { starts, tokens } = utterances.text;
  const penalties = Float64Array.from({ length: LONGEST }, (_, back) => Math.exp(-((back + 1) ** exponent)));
  const [own, boundaries] = [new Float32Array(ids.length), new Float32Array(tokens.length)];
  const lattice = new Lattice();
  let counts = new Float64Array(idCount);
  let base: Float64Array = new Float64Array(idCount).fill(FIRST_CHANCE);
  for (let round = 0; round < ROUNDS; round++) {
    if (round % ROUNDS_FOR_EACH_SPELLING === 1) base = learnedSpelling(utterances, counts);
    const [expected, scale] = [new Float64Array(idCount), 1 / (sum(counts) + CONCENTRATION)];
    for (let utterance = 0; utterance < utterances.count; utterance++) {
      const first = starts[utterance];
      lattice.reset(starts[utterance + 1] - first, LONGEST);
      const { weights, marginals, length, longest } = lattice;
      for (let last = 0; last < length; last++) {
        for (let back = 0, at = (first + last) * LONGEST; back <= last && back < longest; back++, at++) {
          const others = Math.max(counts[ids[at]] - own[at], 0);
          weights[last * longest + back] = (others + CONCENTRATION * base[ids[at]]) * scale * penalties[back];
        }
      }
      lattice.forwardBackward();
      for (let last = 0; last < length; last++) {
        for (let back = 0, at = (first + last) * LONGEST; back <= last && back < longest; back++, at++) {
          own[at] = marginals[last * longest + back];
          expected[ids[at]] += own[at];
        }
        boundaries[first + last] = sum(marginals, last * longest, (last + 1) * longest);
      }
    }
    counts = expected;
    run.report((round + 1) / ROUNDS);
  }
  return boundaries;
}
