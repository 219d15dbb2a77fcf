/**
 * The best splits with no labels. A learner that sees letters and successor variety, but not the lexicon, is trained
 * on the lexicon's splits. It errs in other places than the lexicon does, so their mean is better than either.
 */
import type { BranchingView } from "../../models/morphology/harris.ts";
import { cutWhere } from "../../models/morphology/lattice-segmenter.ts";
import { lexiconSegmenter, unfitted, type Lexicon } from "../../models/morphology/lexicon.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import type { Run } from "../../models/run.ts";
import { SplitLearner } from "./split-learner.ts";

const TRAINING_WORDS = 1000;
/** The lexicon misses more boundaries than it invents. */
const LEAST_TAUGHT_CHANCE = 0.3;
/** Strong, since many of the labels are wrong. */
const L2 = 8;
const LEARNER_SHARE = 0.6;

/** Returns the chances of each word's boundaries. */
export function selfTrainedBoundaries(
  words: readonly string[],
  morphs: Lexicon,
  branching: BranchingView,
  run: Run,
): Segmenter["boundaries"] {
  const lexicon = lexiconSegmenter(morphs);
  // The unfitted lexicon makes fewer false cuts, and the learner generalises from the true ones.
  const teacher = lexiconSegmenter(unfitted(morphs));
  const taught = Array.from(run.random.permutation(words.length).subarray(0, TRAINING_WORDS), (word) =>
    cutWhere(words[word], teacher.boundaries(words[word]), LEAST_TAUGHT_CHANCE),
  );
  const learner = new SplitLearner({ branching }, SplitLearner.fit(taught, { branching }, run, L2));
  return (form) => {
    const own = learner.boundaries(form);
    return lexicon.boundaries(form).map((chance, at) => chance + LEARNER_SHARE * (own[at] - chance));
  };
}
