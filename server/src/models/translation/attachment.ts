/**
 * A word with no counterpart of its own is often part of a phrase that has one: an article where the other language has
 * none, or the second half of what the other language writes as a compound. Such a word shares its neighbour's link.
 */
import { isPunctuation } from "../../corpus/spelling.ts";
import { typeCounts, type Text } from "../../corpus/text.ts";
import { argmax, sum } from "../math/vectors.ts";
import type { Bitext, Guidance } from "./bitext.ts";
import { LIKELY, rowEntries, transposed, type SparseRows } from "./links.ts";

/** A function word makes up this share of the text, and seldom has a break on the side to which it leans. */
const LEAST_SHARE = 0.0007;
const LEAST_COUNT = 10;
const MOST_BREAKS = 0.4;
/** One that nearly always has a counterpart is more likely to have been missed. */
const LEAST_UNLINKED_SHARE = 0.25;
/** A counterpart this much longer than a word has room for the next word too. */
const COMPOUND_LETTERS = 6;
const ATTACHED = 0.6;

class Side {
  /** For each token, its likely counterpart, or -1. */
  readonly partners: Int32Array;
  /** For each type: 1 if it leans on the next word, -1 on the one before, and 0 if it is no function word. */
  readonly leanings: Int8Array;
  private readonly unlinkedShares: Float64Array;
  private readonly isMark: readonly boolean[];
  private readonly startsSentence: Uint8Array;

  constructor(
    readonly text: Text,
    { starts, targets, probabilities }: SparseRows,
  ) {
    this.isMark = text.types.map(isPunctuation);
    this.startsSentence = new Uint8Array(text.tokens.length + 1);
    for (const start of text.starts) this.startsSentence[start] = 1;
    const counts = typeCounts(text);
    const [unlinked, before, after] = [0, 1, 2].map(() => new Float64Array(counts.length));
    this.partners = text.tokens.map((type, token) => {
      const best = starts[token] + argmax(probabilities, starts[token], starts[token + 1]);
      const probability = best < starts[token + 1] ? probabilities[best] : 0;
      unlinked[type] += 1 - probability;
      before[type] += Number(this.neighbour(token, -1) < 0);
      after[type] += Number(this.neighbour(token, 1) < 0);
      return probability >= LIKELY ? targets[best] : -1;
    });
    const usualBreaks = sum(after) / text.tokens.length;
    this.unlinkedShares = unlinked.map((amount, type) => amount / counts[type]);
    this.leanings = Int8Array.from(counts, (count, type) => {
      const isCommon = !this.isMark[type] && count >= Math.max(LEAST_COUNT, LEAST_SHARE * text.tokens.length);
      if (!isCommon || Math.min(before[type], after[type]) > MOST_BREAKS * usualBreaks * count) return 0;
      return after[type] <= before[type] ? 1 : -1;
    });
  }

  /** The token whose link an unlinked token shares, or -1. */
  hostOf(token: number, other: Side): number {
    const type = this.text.tokens[token];
    if (this.partners[token] >= 0 || this.isMark[type]) return -1;
    const leaning = this.leanings[type];
    const host = this.neighbour(token, leaning || -1);
    if (host < 0 || this.partners[host] < 0 || this.leanings[this.text.tokens[host]] !== 0) return -1;
    const partner = this.partners[host];
    if (leaning === 0) return other.lengthOf(partner) - this.lengthOf(host) >= COMPOUND_LETTERS ? host : -1;
    const rival = other.neighbour(partner, -leaning);
    const hasRival = rival >= 0 && other.partners[rival] < 0 && other.leanings[other.text.tokens[rival]] === leaning;
    return this.unlinkedShares[type] >= LEAST_UNLINKED_SHARE && !hasRival ? host : -1;
  }

  /** -1 at punctuation and at the ends of the sentence. */
  private neighbour(token: number, offset: number): number {
    const isBreak =
      this.startsSentence[offset > 0 ? token + 1 : token] || this.isMark[this.text.tokens[token + offset]];
    return isBreak ? -1 : token + offset;
  }

  private lengthOf(token: number): number {
    return this.text.types[this.text.tokens[token]].length;
  }
}

/** Words whose links a person fixed gain none. */
export function withAttachedWords(bitext: Bitext, links: SparseRows, { fixed }: Guidance): SparseRows {
  const source = new Side(bitext.source, links);
  const target = new Side(bitext.target, transposed(links, bitext.target.tokens.length));
  const added = new Map<number, [number, number][]>();
  const attach = (from: number, to: number): void => {
    if (!fixed?.has(from)) added.set(from, [...(added.get(from) ?? []), [to, ATTACHED]]);
  };
  for (let token = 0; token < source.partners.length; token++) {
    const host = source.hostOf(token, target);
    if (host >= 0) attach(token, source.partners[host]);
  }
  for (let token = 0; token < target.partners.length; token++) {
    const host = target.hostOf(token, source);
    if (host >= 0) attach(target.partners[host], token);
  }

  const room = links.targets.length + sum(Array.from(added.values(), ({ length }) => length));
  const [starts, targets, probabilities] = [
    new Int32Array(links.starts.length),
    new Int32Array(room),
    new Float32Array(room),
  ];
  for (let token = 0, count = 0; token < source.partners.length; starts[++token] = count) {
    const more = added.get(token);
    for (let link = links.starts[token]; !more && link < links.starts[token + 1]; link++) {
      targets[count] = links.targets[link];
      probabilities[count++] = links.probabilities[link];
    }
    if (!more) continue;
    for (const [to, probability] of [...new Map([...rowEntries(links, token), ...more])].sort((a, b) => a[0] - b[0])) {
      targets[count] = to;
      probabilities[count++] = probability;
    }
  }
  const count = starts[starts.length - 1];
  return { starts, targets: targets.slice(0, count), probabilities: probabilities.slice(0, count) };
}
