/** How alike two words are spelled. */
import { mix } from "../../corpus/hash.ts";
import { editDistance } from "../sequence/edit-distance.ts";
import type { Pairs } from "./pairs.ts";

const LONGEST_COMPARED = 24;

/** One minus the share of letters that must be edited. */
export function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const [from, to] = [a.slice(0, LONGEST_COMPARED), b.slice(0, LONGEST_COMPARED)];
  return 1 - editDistance(from, to) / Math.max(from.length, to.length);
}

/** A bit for each pair of neighbouring letters. Words that are alike share several. */
function signature(word: string): number {
  let bits = 0;
  for (let at = 0; at <= Math.min(word.length, LONGEST_COMPARED); at++)
    bits |= 1 << mix(mix(0, word.charCodeAt(at - 1)), word.charCodeAt(at));
  return bits;
}

function bitCount(bits: number): number {
  const twos = bits - ((bits >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The likeness of each pair, or zero where a glance shows that it is small. */
export function pairLikeness({ source, target, starts, targets }: Pairs, sourceSpellings = source.types): Float32Array {
  const result = new Float32Array(targets.length);
  const signatures = Int32Array.from(target.types, signature);
  sourceSpellings.forEach((word, type) => {
    const own = signature(word);
    for (let pair = starts[type]; pair < starts[type + 1]; pair++) {
      const other = signatures[targets[pair]];
      if (5 * bitCount(own & other) >= 2 * bitCount(own | other))
        result[pair] = likeness(word, target.types[targets[pair]]);
    }
  });
  return result;
}
