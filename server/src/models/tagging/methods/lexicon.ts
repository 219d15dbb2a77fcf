/** The labels of words, seen or not, as TnT estimates them (Brants 2000, sections 2.2 and 2.3). */
import { fold } from "../../../corpus/spelling.ts";
import { normalize, sum } from "../../math/vectors.ts";
import { shapeOf } from "./spelling.ts";
import { UNLABELLED, type LabelledText } from "./tagging.ts";

const LONGEST_SUFFIX = 10;
/** Only words that are this rare tell what unseen words are like. */
const RARE = 10;

/** Shortest first. Capitalised words have suffixes of their own, and so here do numbers and marks. */
function suffixKeys(spelling: string): string[] {
  const shape = shapeOf(spelling);
  const longest = Math.min(LONGEST_SUFFIX, spelling.length);
  return Array.from({ length: longest + 1 }, (_, length) => `${shape} ${spelling.slice(spelling.length - length)}`);
}

export class Lexicon {
  /** The share of each label among all tokens. */
  readonly prior: Float64Array;
  private readonly words = new Map<string, Float64Array>();
  private readonly suffixes = new Map<string, Map<number, number>>();
  private readonly theta: number;

  constructor({ text, labels, tags }: LabelledText) {
    this.prior = new Float64Array(labels.length);
    tags.forEach((tag, token) => {
      if (tag === UNLABELLED) return;
      const spelling = text.types[text.tokens[token]];
      if (!this.words.has(spelling)) this.words.set(spelling, new Float64Array(labels.length));
      this.words.get(spelling)![tag]++;
      this.prior[tag]++;
    });
    normalize(this.prior);
    const squares = this.prior.map((share) => (share - 1 / labels.length) ** 2);
    this.theta = Math.sqrt(sum(squares) / Math.max(labels.length - 1, 1));
    for (const [spelling, counts] of this.words) if (sum(counts) <= RARE) this.addSuffixes(spelling, counts);
  }

  /** P(label | word) / P(label), which is the word's emission probability up to a constant. */
  emissionsOf(spelling: string): Float64Array {
    const seen = this.words.get(spelling) ?? this.words.get(fold(spelling));
    const shares = seen ? seen.slice() : this.guess(spelling);
    normalize(shares);
    return shares.map((share, label) => share && share / this.prior[label]);
  }

  private addSuffixes(spelling: string, counts: Float64Array): void {
    for (const key of suffixKeys(spelling)) {
      const known = this.suffixes.get(key) ?? new Map<number, number>();
      counts.forEach((count, label) => count > 0 && known.set(label, (known.get(label) ?? 0) + count));
      this.suffixes.set(key, known);
    }
  }

  /** Successive abstraction: each longer suffix refines the estimate of the shorter. */
  private guess(spelling: string): Float64Array {
    const shares = this.prior.slice();
    for (const key of suffixKeys(spelling)) {
      const counts = this.suffixes.get(key);
      if (!counts) break;
      const total = sum([...counts.values()]);
      shares.forEach((share, label) => {
        shares[label] = ((counts.get(label) ?? 0) / total + this.theta * share) / (1 + this.theta);
      });
    }
    return shares;
  }
}
