/**
 * Sentence alignment by length (Gale and Church 1993) and then by the vocabulary that the surest pairs teach
 * (Moore 2002). We give each word one partner in place of IBM Model 1, and score against "not a translation",
 * so that texts which do not belong together stay unpaired.
 */
import { sum } from "../math/vectors.ts";
import { alignBeads, SHAPES, type Band, type Bead, type BeadEvidence } from "./beads.ts";
import { lengthEvidence, stemsOf, wordEvidence, type Stems } from "./evidence.ts";

/** The chance of each shape before anything is seen, for texts with as many sentences and for others. */
const PRIORS_IF_EVEN = [0.998, 5e-4, 5e-4, 5e-4, 5e-4];
const PRIORS = [0.88, 0.02, 0.02, 0.035, 0.035, 0.004, 0.004, 0.001, 0.001, 1e-4, 1e-4];
/** The chance of a gap when we look for slips, times the root of the number of sentences. */
const WARY_GAP = 0.35;
const LEAST_SHARE_IN_ORDER = 0.98;
const MOST_TEACHING_PAIRS = 1500;
const PRIOR_WEIGHT = 20;
const ACROSS_PARAGRAPHS = -30;
const SURE = 0.9;
const MARGIN = 12;
const MOST_CELLS = 2_000_000;
const WORD_ROUNDS = 2;
/** A pair is dropped if the pairs within this distance, taken together, look like strangers. */
const NEIGHBOURHOOD = 15;
const LEAST_MEAN_SCORE = 0.5;
const LEAST_MEAN_IF_EVEN = -0.3;
/** One free translation must not outweigh all its neighbours. */
const WORST_SCORE = -4;

/** The cells within `margin` sentences of a line that passes `centres[i]` target sentences after `i` source ones. */
function bandAround(centres: Int32Array, targets: number, margin: number): Band {
  const centre = (i: number): number => (i < 0 ? 0 : (centres[i] ?? targets));
  return {
    low: centres.map((_, i) => Math.max(centre(i - 2) - margin, 0)),
    high: centres.map((_, i) => Math.min(centre(i + 2) + margin, targets)),
  };
}

function centresOf(beads: readonly Bead[], sources: number): Int32Array {
  const centres = new Int32Array(sources + 1);
  for (const { source, sourceCount, target, targetCount } of beads) {
    centres.fill(target + targetCount, source + 1, source + sourceCount + 1);
  }
  return centres;
}

function priorsAfter(beads: readonly Bead[], initial: readonly number[]): Float64Array {
  const counts = Float64Array.from(initial, (prior) => prior * PRIOR_WEIGHT);
  for (const { shape } of beads) counts[shape]++;
  return counts.map((count) => Math.log(count / (beads.length + PRIOR_WEIGHT)));
}

function isOneToOne({ shape }: Bead): boolean {
  return SHAPES[shape][0] === 1 && SHAPES[shape][1] === 1;
}

/** Keeps the beads around which the scores, taken together, reach `least` for each bead. */
function supported(beads: readonly Bead[], scoreOf: (bead: Bead) => number, least: number): Bead[] {
  const scores = Float64Array.from(beads, (bead) => Math.max(scoreOf(bead), WORST_SCORE));
  return beads.filter((_, at) => {
    const [start, end] = [Math.max(at - NEIGHBOURHOOD, 0), Math.min(at + NEIGHBOURHOOD + 1, beads.length)];
    return sum(scores, start, end) >= least * (end - start) + WORST_SCORE;
  });
}

/** A pair that is not sure rests on little but the order of the sentences. */
export interface Match extends Bead {
  readonly isSure: boolean;
}

function isInOrder(bead: Bead): boolean {
  return isOneToOne(bead) && bead.source === bead.target;
}

/** Priors under which a text of any length is as likely to have a slip: one sentence too few, and then one too many. */
function waryPriors(sentences: number): number[] {
  const scale = WARY_GAP / Math.sqrt(sentences) / PRIORS_IF_EVEN[1];
  return PRIORS_IF_EVEN.map((prior, shape) => (shape === 0 ? prior : prior * scale));
}

/** Pairs texts with as many sentences in order, except at a slip. Nothing if they are far out of step. */
function matchInOrder(
  source: readonly string[],
  target: readonly string[],
  stems: Stems,
  band: Band,
): Match[] | undefined {
  const pairs = source.map((_, at) => ({ source: at, target: at }));
  const lengths = lengthEvidence(source, target, totalLength(target) / totalLength(source), pairs);
  const stride = Math.ceil(pairs.length / MOST_TEACHING_PAIRS);
  const words = wordEvidence(
    stems,
    pairs.filter((_, at) => at % stride === 0),
    band,
  );
  const evidence: BeadEvidence = (i, m, j, n) => Math.max(lengths(i, m, j, n), WORST_SCORE) + words(i, m, j, n);
  const beads = alignBeads(band, priorsAfter([], PRIORS_IF_EVEN), evidence);
  const inOrder = supported(beads, (bead) => bead.evidence, LEAST_MEAN_IF_EVEN).filter(isInOrder);
  if (inOrder.length < LEAST_SHARE_IN_ORDER * source.length) return undefined;
  // Where the sentences are all about as long, the next one fits as well as the right one, and a fit shows nothing.
  const chanceFit = sum(source.map((_, at) => Math.exp(lengths(at, 1, (at + 1) % target.length, 1)))) / source.length;
  const discount = Math.max(Math.log(chanceFit), 0);
  const wary = alignBeads(
    band,
    priorsAfter([], waryPriors(source.length)),
    (i, m, j, n) => evidence(i, m, j, n) - discount,
  );
  const sure = wary.filter((bead) => isInOrder(bead) && bead.probability >= SURE);
  const sureSources = new Set(sure.map((bead) => bead.source));
  return inOrder.map((bead) => ({ ...bead, isSure: source.length === 1 || sureSources.has(bead.source) }));
}

function totalLength(sentences: readonly string[]): number {
  return sentences.reduce((total, { length }) => total + length, 0);
}

/** Where the paragraphs match one to one: the one that each sentence is in, and whether each match is sure. */
export interface Paragraphs {
  readonly source: readonly number[];
  readonly target: readonly number[];
  readonly areSure: readonly boolean[];
}

/** The texts differ in how many sentences they have, either because some are missing or because they are cut otherwise. */
function likelyRatios(source: readonly string[], target: readonly string[], isWhole: boolean): number[] {
  const ofTotals = totalLength(target) / totalLength(source);
  const ofMeans = (ofTotals * source.length) / target.length;
  return isWhole || Math.abs(Math.log(ofMeans / ofTotals)) < 0.05 ? [ofTotals] : [ofTotals, ofMeans];
}

function isPair({ sourceCount, targetCount }: Bead): boolean {
  return sourceCount > 0 && targetCount > 0;
}

/** The pairs, in order. A sentence in none of them is unpaired. */
export function alignSentences(source: readonly string[], target: readonly string[], paragraphs?: Paragraphs): Match[] {
  if (source.length === 0 || target.length === 0) return [];
  const diagonal = Int32Array.from({ length: source.length + 1 }, (_, i) => (i * target.length) / source.length);
  const around = (centres: Int32Array, margin: number): Band =>
    bandAround(centres, target.length, Math.min(margin, Math.ceil(MOST_CELLS / source.length / 2)));
  const mayMatch = source.length === target.length && String(paragraphs?.source) === String(paragraphs?.target);
  const stems: Stems = [stemsOf(source), stemsOf(target)];
  const matched = mayMatch && matchInOrder(source, target, stems, around(diagonal, 1));
  if (matched) return matched;

  const within = (evidence: BeadEvidence): BeadEvidence => {
    if (!paragraphs) return evidence;
    const { source: ours, target: theirs } = paragraphs;
    return (i, m, j, n) =>
      ours[i] === theirs[j + n - 1] && ours[i + m - 1] === theirs[j] ? evidence(i, m, j, n) : ACROSS_PARAGRAPHS;
  };
  const scoreOf = ({ evidence, shape }: Bead): number => evidence + Math.log(PRIORS[shape]);
  const wide = around(diagonal, 3 * MARGIN + Math.abs(source.length - target.length));
  let [{ beads, ratio }] = likelyRatios(source, target, paragraphs !== undefined)
    .map((ratio) => ({
      ratio,
      beads: alignBeads(wide, priorsAfter([], PRIORS), within(lengthEvidence(source, target, ratio, []))),
    }))
    .sort((a, b) => sum(b.beads.map(scoreOf)) - sum(a.beads.map(scoreOf)));
  for (let round = 0; round < WORD_ROUNDS; round++) {
    const pairs = beads.filter((bead) => isOneToOne(bead) && bead.probability > 0.5);
    if (pairs.length > PRIOR_WEIGHT) {
      ratio =
        totalLength(pairs.map((bead) => target[bead.target])) / totalLength(pairs.map((bead) => source[bead.source]));
    }
    const band = round === 0 ? wide : around(centresOf(beads, source.length), MARGIN);
    const [lengths, words] = [lengthEvidence(source, target, ratio, pairs), wordEvidence(stems, pairs, band)];
    beads = alignBeads(
      band,
      priorsAfter(beads, PRIORS),
      within((i, m, j, n) => lengths(i, m, j, n) + words(i, m, j, n)),
    );
  }
  // Any two texts have a best path, but between strangers it takes many gaps and merges to find.
  const credible = paragraphs ? beads : supported(beads, scoreOf, LEAST_MEAN_SCORE);
  return credible
    .filter((bead) => isPair(bead) && bead.probability >= SURE)
    .map((bead) => ({ ...bead, isSure: paragraphs?.areSure[paragraphs.source[bead.source]] ?? true }));
}
