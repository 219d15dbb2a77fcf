/**
 * The best splits with no labels. A learner that sees letters and successor variety, but not the lexicon, is trained
 * on the lexicon's splits. It errs in other places than the lexicon does, so their mean is better than either.
 */
import type { BranchingView } from "../../models/morphology/harris.ts";
import { cutWhere } from "../../models/morphology/lattice-segmenter.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import type { Run } from "../../models/run.ts";
import { SplitLearner } from "./split-learner.ts";

const TRAINING_WORDS = 1000;
/** The lexicon misses more boundaries than it invents. */
const LEAST_TAUGHT_CHANCE = 0.35;

/** Returns the chances of each word's boundaries. */
export function selfTrainedBoundaries(
  words: readonly string[],
  lexicon: Segmenter,
  branching: BranchingView,
  run: Run,
): Segmenter["boundaries"] {
  const taught = Array.from(run.random.permutation(words.length).subarray(0, TRAINING_WORDS), (word) =>
    cutWhere(words[word], lexicon.boundaries(words[word]), LEAST_TAUGHT_CHANCE),
  );
  const learner = new SplitLearner({ branching }, SplitLearner.fit(taught, { branching }, run));
  return (form) => {
    const own = learner.boundaries(form);
    return lexicon.boundaries(form).map((chance, at) => (chance + own[at]) / 2);
  };
}
