/**
 * Lexicon learning by minimum description length. The search is de Marcken's (1996): parse, add the neighbouring pairs
 * whose estimated saving pays for an entry, parse again, and drop the entries that no longer pay. The code is Brent's
 * (Brent and Cartwright 1996): the lexicon is flat and spelled in letters, where de Marcken's entries are made of others.
 */
import { sum } from "../math/vectors.ts";
import type { Run } from "../run.ts";
import { Lattice } from "../sequence/lattice.ts";
import { LONGEST, type Utterances } from "./utterances.ts";

const ROUNDS = 12;
/** Single letters stay available, so that every utterance can be parsed. */
const UNUSED_LETTER_COUNT = 0.01;

/** Parses each utterance by the shortest code, and counts the words afresh. */
function parse(utterances: Utterances, counts: Float64Array, ends: Uint8Array): Float64Array {
  const { starts } = utterances.text;
  const [lattice, total] = [new Lattice(), sum(counts) + 1];
  for (let utterance = 0; utterance < utterances.count; utterance++) {
    if (utterances.isGiven(utterance)) continue;
    const first = starts[utterance];
    lattice.reset(starts[utterance + 1] - first, LONGEST);
    for (let end = 1; end <= lattice.length; end++) {
      for (let start = Math.max(end - LONGEST, 0); start < end; start++) {
        const count = counts[utterances.idOf(first + start, first + end)];
        lattice.weights[lattice.at(start, end)] = (count || (end - start === 1 ? UNUSED_LETTER_COUNT : 0)) / total;
      }
    }
    ends.fill(0, first, first + lattice.length);
    for (const { end } of lattice.best()[0].spans) ends[first + end - 1] = 1;
  }
  return utterances.wordCounts(ends);
}

/** In nats: the entry's letters and end mark, and its count. */
function entryCost(utterances: Utterances, word: number, total: number): number {
  return (utterances.lengths[word] + 1) * Math.log(utterances.text.types.length + 1) + Math.log(total) / 2;
}

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

/** How much shorter the text's code gets if `pairs` pairs of two words, with these counts, become one word. */
function saving(pairs: number, left: number, right: number, total: number): number {
  const lost = (count: number): number => xLogX(count) - xLogX(count - pairs);
  return lost(total) + xLogX(pairs) - lost(left) - lost(right);
}

function addPairs(utterances: Utterances, counts: Float64Array, ends: Uint8Array): void {
  const pairs = new Map<number, { count: number; readonly left: number; readonly right: number }>();
  for (let utterance = 0; utterance < utterances.count; utterance++) {
    let [left, leftStart] = [-1, 0];
    utterances.eachWord(utterance, ends, (right, start, end) => {
      if (left >= 0 && end - leftStart <= LONGEST) {
        const joined = utterances.idOf(leftStart, end);
        (pairs.get(joined) ?? pairs.set(joined, { count: 0, left, right }).get(joined)!).count++;
      }
      [left, leftStart] = [right, start];
    });
  }
  const total = sum(counts);
  const paying = [...pairs].filter(
    ([word, { count, left, right }]) =>
      saving(count, counts[left], counts[right], total) > entryCost(utterances, word, total),
  );
  for (const [word, { count }] of paying) counts[word] += count;
}

function dropUnpaying(utterances: Utterances, counts: Float64Array): void {
  const total = sum(counts);
  counts.forEach((count, word) => {
    const [start, end] = [utterances.places[word], utterances.places[word] + utterances.lengths[word]];
    for (let cut = start + 1; count > 0 && cut < end; cut++) {
      const [left, right] = [utterances.idOf(start, cut), utterances.idOf(cut, end)];
      if (counts[left] === 0 || counts[right] === 0) continue;
      if (
        saving(count, counts[left] + count, counts[right] + count, total + count) > entryCost(utterances, word, total)
      )
        continue;
      counts[left] += count;
      counts[right] += count;
      counts[word] = 0;
      return;
    }
  });
}

/** Set for each letter that ends a word. */
export function mdlBoundaries(utterances: Utterances, run: Run): Uint8Array {
  const ends = utterances.given.slice();
  let counts = parse(utterances, new Float64Array(utterances.idCount), ends);
  for (let round = 0; round < ROUNDS; round++) {
    addPairs(utterances, counts, ends);
    counts = parse(utterances, counts, ends);
    dropUnpaying(utterances, counts);
    counts = parse(utterances, counts, ends);
    run.report((round + 1) / ROUNDS);
  }
  return ends;
}
