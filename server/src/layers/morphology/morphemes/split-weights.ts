/** The features of a split, with their weights before any decision. */
import { featureSet } from "../ranker.ts";

export const SPLIT_FEATURES = featureSet("split", {
  // This very word.
  given: 1.5,
  givenShare: 2.5,
  givenLast: 0.2,
  givenLately: 0.5,
  givenInContext: 0.5,
  // The grammar's log probabilities, by part.
  order: 0.4,
  identity: 0.3,
  realisation: 0.4,
  knownStem: 1,
  stemUses: 0.5,
  newSpelling: 0,
  changedStem: -0.7,
  newAffix: -0.5,
  newAffixSpelling: 0,
  unsplit: 0.5,
  morphemes: -0.2,
  // Words that end or begin with the same letters.
  endsAlike: 0.3,
  beginsAlike: 0.3,
  // The translation, and the lexicon.
  stemTranslated: 1,
  stemUntranslated: 0.2,
  stemLately: 0.7,
  stemLinked: 1,
  stemListed: 2,
  allListed: 6,
  // The corpus's other words.
  stemIsWord: 0.7,
  stemTakesEndings: 0.7,
  stemBeginsWords: 0,
  underlyingBeginsWords: 0.3,
  stemRunsOn: -0.3,
  segmenterAgrees: 0.1,
  segmenterFirst: 0.5,

  // With a weight for each value.
  affix: 0,
  boundary: 0,
  newStem: 0,
  context: 0,
  translatedAs: 0,
  stemSoundsAlike: 2,
  none: -0.5,
  noneOfGiven: 1,
});
