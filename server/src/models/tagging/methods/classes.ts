/**
 * Word classes from raw text: a Bayesian HMM that gives each word type one class, and in which a class also generates
 * the spelling of its types (Lee, Haghighi and Barzilay 2010, "Simple Type-Level Unsupervised POS Tagging"). All
 * parameters are integrated out, and the Gibbs sampler is annealed so that it ends at a mode.
 */
import { typeCounts, Vocabulary, type Text } from "../../../corpus/text.ts";
import { countPairs, type SparseMatrix } from "../../math/sparse.ts";
import { softmax } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { neighbours, typesByFrequency } from "./contexts.ts";
import { prefixOf, shapeOf, suffixOf } from "./spelling.ts";

const TRANSITION_PRIOR = 0.1;
const SPELLING_PRIOR = 0.1;
const SWEEPS = 30;
/** Past this rank a type is so rare that it has little sway over the others, and is resampled in every fifth sweep. */
const COMMON_TYPES = 15_000;
const RARE_SWEEPS = 5;
const FIRST_TEMPERATURE = 2;
const LAST_TEMPERATURE = 0.4;

const TRAITS: readonly ((spelling: string) => string)[] = [
  shapeOf,
  (spelling) => suffixOf(spelling, 2),
  (spelling) => prefixOf(spelling, 2),
];

/** `log Γ(prior + n) - log Γ(prior)` for each n up to `most`. */
function logRisingFactorials(prior: number, most: number): Float64Array {
  const table = new Float64Array(most + 1);
  for (let n = 0; n < most; n++) table[n + 1] = table[n] + Math.log(prior + n);
  return table;
}

/** One side of a word type: how often each class stands there. */
class Side {
  readonly counts: Int32Array;
  readonly present: Int32Array;
  size = 0;
  /** How often the type is its own neighbour. */
  repeats = 0;
  private readonly pairs: SparseMatrix;

  constructor(text: Text, offset: number, classCount: number) {
    this.pairs = countPairs(text.tokens, neighbours(text, offset), text.types.length, text.types.length + 1);
    [this.counts, this.present] = [new Int32Array(classCount + 1), new Int32Array(classCount + 1)];
  }

  /** Neighbours that have no class yet are left out. */
  gather(type: number, classOf: Int32Array): void {
    const { starts, columns, values } = this.pairs;
    while (this.size > 0) this.counts[this.present[--this.size]] = 0;
    this.repeats = 0;
    for (let at = starts[type]; at < starts[type + 1]; at++) {
      const found = classOf[columns[at]];
      if (columns[at] === type) this.repeats = values[at];
      else if (found >= 0) {
        if (this.counts[found] === 0) this.present[this.size++] = found;
        this.counts[found] += values[at];
      }
    }
  }
}

class Sampler {
  /** The last entry is the sentence's edge, which has a class of its own. */
  readonly classOf: Int32Array;
  private readonly frequency: Int32Array;
  private readonly left: Side;
  private readonly right: Side;
  private readonly bigrams: Int32Array;
  private readonly tokensIn: Int32Array;
  private readonly typesIn: Int32Array;
  private readonly traits: { readonly valueOf: Int32Array; readonly counts: Int32Array }[];
  /** By the number of types in a class: the part of a new member's score that depends on nothing else. */
  private readonly joining: Float64Array;
  private readonly logTraitCount: Float64Array;
  private readonly cell: Float64Array;
  private readonly row: Float64Array;
  private readonly factorial: Float64Array;
  private readonly scores: Float64Array;

  constructor(
    text: Text,
    private readonly classCount: number,
  ) {
    const typeCount = text.types.length;
    this.classOf = new Int32Array(typeCount + 1).fill(-1).fill(classCount, typeCount);
    this.frequency = typeCounts(text);
    [this.left, this.right] = [new Side(text, -1, classCount), new Side(text, 1, classCount)];
    this.bigrams = new Int32Array((classCount + 1) ** 2);
    [this.tokensIn, this.typesIn] = [new Int32Array(classCount), new Int32Array(classCount)];
    this.scores = new Float64Array(classCount);
    this.joining = Float64Array.from({ length: typeCount + 1 }, (_, types) => Math.log(types + 1));
    this.traits = TRAITS.map((trait) => {
      const values = new Vocabulary();
      const valueOf = Int32Array.from(text.types, (spelling) => values.add(trait(spelling)));
      this.joining.forEach((_, types) => (this.joining[types] -= Math.log(types + SPELLING_PRIOR * values.size)));
      return { valueOf, counts: new Int32Array(values.size * classCount) };
    });
    this.logTraitCount = this.joining.map((_, count) => Math.log(count + SPELLING_PRIOR));
    this.cell = logRisingFactorials(TRANSITION_PRIOR, 2 * text.tokens.length);
    this.row = logRisingFactorials(TRANSITION_PRIOR * (classCount + 1), text.tokens.length);
    this.factorial = logRisingFactorials(1, text.tokens.length + typeCount);
  }

  /** Gives a type its first class. */
  place(type: number, c: number): void {
    this.left.gather(type, this.classOf);
    this.right.gather(type, this.classOf);
    this.classOf[type] = c;
    this.count(type, 1);
  }

  resample(type: number, temperature: number, run: Run): void {
    const { scores, classOf } = this;
    this.left.gather(type, classOf);
    this.right.gather(type, classOf);
    this.count(type, -1);
    for (let c = 0; c < scores.length; c++)
      scores[c] = (this.contextScore(c) + this.memberScore(type, c)) / temperature;
    softmax(scores);
    classOf[type] = run.random.pick(scores);
    this.count(type, 1);
  }

  private contextScore(c: number): number {
    const { left, right, bigrams, cell } = this;
    const width = this.classCount + 1;
    const within = bigrams[c * width + c];
    let score = cell[within + left.counts[c] + right.counts[c] + left.repeats] - cell[within];
    for (let at = 0; at < left.size; at++) {
      const other = left.present[at];
      const old = bigrams[other * width + c];
      if (other !== c) score += cell[old + left.counts[other]] - cell[old];
    }
    for (let at = 0; at < right.size; at++) {
      const other = right.present[at];
      const old = bigrams[c * width + other];
      if (other !== c) score += cell[old + right.counts[other]] - cell[old];
    }
    return score;
  }

  private memberScore(type: number, c: number): number {
    const { row, factorial } = this;
    const [tokens, types, added] = [this.tokensIn[c], this.typesIn[c], this.frequency[type]];
    let score = this.joining[types] + row[tokens] - row[tokens + added];
    score += factorial[types] - factorial[tokens + added + types];
    if (types > 0) score -= factorial[types - 1] - factorial[tokens + types - 1];
    for (const { valueOf, counts } of this.traits)
      score += this.logTraitCount[counts[valueOf[type] * this.classCount + c]];
    return score;
  }

  private count(type: number, sign: number): void {
    const { left, right, bigrams, classCount } = this;
    const [c, width] = [this.classOf[type], classCount + 1];
    for (let at = 0; at < left.size; at++)
      bigrams[left.present[at] * width + c] += sign * left.counts[left.present[at]];
    for (let at = 0; at < right.size; at++)
      bigrams[c * width + right.present[at]] += sign * right.counts[right.present[at]];
    bigrams[c * width + c] += sign * left.repeats;
    this.tokensIn[c] += sign * this.frequency[type];
    this.typesIn[c] += sign;
    for (const { valueOf, counts } of this.traits) counts[valueOf[type] * classCount + c] += sign;
  }
}

/** The class of each type. Classes are numbered by their most frequent words, and none is empty. */
export function induceClasses(text: Text, mostClasses: number, run: Run): Int32Array {
  const sampler = new Sampler(text, mostClasses);
  const order = typesByFrequency(text);
  order.forEach((type, rank) => sampler.place(type, rank % mostClasses));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** (sweep / (SWEEPS - 1));
    for (const type of (sweep + 1) % RARE_SWEEPS === 0 ? order : order.slice(0, COMMON_TYPES))
      sampler.resample(type, temperature, run);
    run.report((sweep + 1) / SWEEPS);
  }
  const used = [...new Set(order.map((type) => sampler.classOf[type]))];
  return sampler.classOf.subarray(0, text.types.length).map((c) => used.indexOf(c));
}
