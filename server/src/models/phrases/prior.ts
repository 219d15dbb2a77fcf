/**
 * The prior of Gimpel and Smith (2011), "Generative Models of Monolingual and Bilingual Gappy Patterns". The words of a
 * sentence are given colours, and each colour spells a pattern drawn from a Dirichlet process. We depart from the
 * paper's uniform choice of colours in two ways: short gaps are likelier than long ones, and a pattern has a widest span.
 */

/** From a pattern's first word to its last, counting both. A set of positions within it fits the bits of an integer. */
export const WIDEST_SPAN = 24;

export const CONCENTRATION = 100;

const MEAN_LENGTH = 1;

/** By the number of words: the base distribution's Poisson length, times its even choice of where the gaps go. */
export const SHAPE_PROBABILITY = new Float64Array(WIDEST_SPAN + 1);
SHAPE_PROBABILITY[1] = MEAN_LENGTH / Math.expm1(MEAN_LENGTH);
for (let length = 2; length <= WIDEST_SPAN; length++)
  SHAPE_PROBABILITY[length] = (SHAPE_PROBABILITY[length - 1] * MEAN_LENGTH) / length / 2;

const SHORTEST_GAP_WEIGHT = 3;
const GAP_DECAY = 0.7;

/** By the number of words in a gap: the factor by which it changes a colouring's prior. */
export const GAP_WEIGHT = Float64Array.from({ length: WIDEST_SPAN }, (_, length) =>
  length === 0 ? 1 : SHORTEST_GAP_WEIGHT / length ** GAP_DECAY,
);

/** In a longer sentence the paper's prior would leave every word alone, so such a sentence is coloured in stretches. */
export const LONGEST_STRETCH = 100;

/** The prior odds of one more colour. There are m! ways to name m colours, each with probability m^-n. */
export function oddsOfNewColour(colours: number, words: number): number {
  return colours === 0 ? 1 : (colours + 1) * (colours / (colours + 1)) ** words;
}
