/**
 * Left to itself, the sampler opens a new pattern about once in a million chances, however common the pattern is. So
 * during burn-in, pairs of colours that meet more often than chance are lent a count for their union. The loan is
 * taken back before any sample is kept, and a pattern then lasts only if the model supports it.
 */
import { mix } from "../../corpus/hash.ts";
import { sentenceCount } from "../../corpus/text.ts";
import { KeyIndex } from "../math/key-index.ts";
import { highestBit, type Colouring } from "./colouring.ts";
import { joinedShape } from "./sampler.ts";
import { WIDEST_SPAN } from "./prior.ts";

/** The greatest distance in each band. A pair is tested within each distance, since some are tight and some loose. */
const REACHES = [1, 2, 4, 8, 16];
const FEWEST_MEETINGS = 3;
/** In nats. */
const LEAST_SURPRISE = 9;
const SKETCH_CELLS_PER_WORD = 16;
const FULL_CELL = 255;
/** A pair that meets less often within reach than it would by chance within this distance is not worth a record. */
const LEAST_CHANCE_REACH = 3;
const INTERLEAVED_BAND = 2;

function bandOf(distance: number): number {
  return 32 - Math.clz32(distance - 1);
}

export type Loans = ReadonlyMap<number, number>;

/** The log-likelihood ratio of a Poisson count against its expectation. */
function surprise(count: number, expected: number): number {
  return count > expected ? count * Math.log(count / expected) - count + expected : 0;
}

type Visitor = (key: number, first: number, second: number, band: number) => void;

/** Visits each pair of colours that could be joined. Pairs with one key would spell one pattern. */
function eachMeeting({ text, shapes, patterns, counts }: Colouring, visit: Visitor): void {
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    const end = text.starts[sentence + 1];
    for (let first = text.starts[sentence]; first < end; first++) {
      if (shapes[first] === 0 || counts[patterns[first]] < FEWEST_MEETINGS) continue;
      const last = first + highestBit(shapes[first]);
      for (let second = first + 1; second < end && second <= last + REACHES[REACHES.length - 1]; second++) {
        if (shapes[second] === 0 || counts[patterns[second]] < FEWEST_MEETINGS) continue;
        if (second + highestBit(shapes[second]) - first >= WIDEST_SPAN) continue;
        const key = mix(
          mix(patterns[first], patterns[second]),
          runsOf(shapes[first], shapes[second] << (second - first)),
        );
        visit(key, first, second, second < last ? INTERLEAVED_BAND : bandOf(second - last));
      }
    }
  }
}

/** How two shapes interleave, and where they touch. */
function runsOf(a: number, b: number): number {
  const both = a | b;
  let runs = 1;
  for (let left = both; left !== 0; left &= left - 1) {
    const bit = left & -left;
    runs = (Math.imul(runs, 5) + (a & bit ? 2 : 0) + (both & (bit >> 1) ? 1 : 0)) | 0;
  }
  return runs;
}

interface Meetings {
  /** One place where the pair meets. */
  readonly first: number;
  readonly second: number;
  readonly byBand: number[];
}

/** Most pairs meet once, so a first pass counts them in a small sketch, and only the promising ones get a record. */
function promisingMeetings(colouring: Colouring): Meetings[] {
  const { counts, patterns, text } = colouring;
  const sketch = new Uint8ClampedArray(2 ** (32 - Math.clz32(text.tokens.length * SKETCH_CELLS_PER_WORD)));
  const mask = sketch.length - 1;
  eachMeeting(colouring, (key) => void sketch[key & mask]++);
  const index = new KeyIndex();
  const meetings: Meetings[] = [];
  eachMeeting(colouring, (key, first, second, band) => {
    const most = sketch[key & mask];
    if (most < FEWEST_MEETINGS) return;
    const byChance = (counts[patterns[first]] * counts[patterns[second]]) / text.tokens.length;
    if (most < FULL_CELL && most < LEAST_CHANCE_REACH * byChance) return;
    (meetings[index.add(key)] ??= { first, second, byBand: REACHES.map(() => 0) }).byBand[band]++;
  });
  return meetings;
}

/** By band, the pairs of positions at such a distance within a sentence, for each pair of words in the corpus. */
function chanceOfMeeting({ text }: Colouring): number[] {
  const pairs = REACHES.map(() => 0);
  for (let sentence = 0; sentence < sentenceCount(text); sentence++) {
    const length = text.starts[sentence + 1] - text.starts[sentence];
    for (let distance = 1; distance < length && distance <= REACHES[REACHES.length - 1]; distance++)
      pairs[bandOf(distance)] += length - distance;
  }
  return pairs.map((count) => count / text.tokens.length ** 2);
}

/** The meetings beyond chance, within the reach at which they are most surprising; 0 if they could be chance. */
function excess(byBand: readonly number[], pairs: number, chance: readonly number[]): number {
  let [count, expected, best, bestExcess] = [0, 0, LEAST_SURPRISE, 0];
  // Band 0 holds neighbours, which spell another pattern than the rest.
  for (let band = byBand[0] > 0 ? 0 : 1; band < byBand.length; band++) {
    count += byBand[band];
    expected += pairs * chance[band];
    const found = count < FEWEST_MEETINGS ? 0 : surprise(count, expected);
    if (found > best) [best, bestExcess] = [found, count - expected];
  }
  return bestExcess;
}

export function lend(colouring: Colouring): Loans {
  const { shapes, patterns } = colouring;
  const chance = chanceOfMeeting(colouring);
  const loans = new Map<number, number>();
  for (const { first, second, byBand } of promisingMeetings(colouring)) {
    const pairs = colouring.counts[patterns[first]] * colouring.counts[patterns[second]];
    const loan = Math.round(excess(byBand, pairs, chance));
    if (loan === 0) continue;
    const pattern = colouring.intern(first, joinedShape(first, shapes[first], second, shapes[second]));
    loans.set(pattern, (loans.get(pattern) ?? 0) + loan);
  }
  for (const [pattern, loan] of loans) colouring.counts[pattern] += loan;
  return loans;
}

export function takeBack(colouring: Colouring, loans: Loans): void {
  for (const [pattern, loan] of loans) colouring.counts[pattern] -= loan;
}
