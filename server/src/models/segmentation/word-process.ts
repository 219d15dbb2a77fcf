/**
 * The unigram Dirichlet process and the bigram hierarchical one of Goldwater, Griffiths and Johnson (2009). Where they
 * resample one boundary at a time, we resample a whole utterance by forward filtering and backward sampling, as
 * Mochihashi, Yamada and Ueda (2009) do, which mixes in hundreds of sweeps where theirs takes thousands.
 */
import type { Random } from "../math/random.ts";
import { Restaurant } from "../math/restaurant.ts";
import { LONGEST, type Utterances } from "./utterances.ts";

/** A word this unlikely is not looked up as the first of a bigram. */
const NEGLIGIBLE = 1e-7;

export interface Concentrations {
  readonly words: number;
  /** Absent in the unigram model. */
  readonly bigrams?: number;
}

export class WordProcess {
  /** The current sample: set for each letter that ends a word. */
  readonly ends: Uint8Array;
  /** For each word, the draws of it from the unigram process. The last entry is the end of an utterance. */
  private readonly counts: Int32Array;
  private total = 0;
  private readonly edge: number;
  private readonly followers: (Restaurant | undefined)[];
  private forward = new Float64Array(0);
  /** For each position: what its row was multiplied by, and the share of its weight that backs off to unigrams. */
  private scales = new Float64Array(0);
  private readonly weights = new Float64Array(LONGEST);
  private readonly seated: Uint8Array;

  /** `base` has the chance of each word's spelling, and last that of the end of an utterance. */
  constructor(
    private readonly utterances: Utterances,
    private readonly base: Float64Array,
    private readonly concentrations: Concentrations,
    private readonly random: Random,
  ) {
    this.edge = utterances.idCount;
    this.counts = new Int32Array(this.edge + 1);
    this.followers = new Array<undefined>(this.edge + 1).fill(undefined);
    this.ends = utterances.given.slice();
    this.seated = new Uint8Array(utterances.count);
    for (let at = 0; at < utterances.count; at++) if (utterances.isGiven(at)) this.seat(at);
  }

  /**
   * Starts from these boundaries, and returns their code length in nats. Without this, the first sweep takes the
   * utterances in one by one.
   */
  start(ends: Uint8Array): number {
    let cost = 0;
    const { starts } = this.utterances.text;
    for (let at = 0; at < this.utterances.count; at++) {
      if (this.seated[at]) continue;
      this.ends.set(ends.subarray(starts[at], starts[at + 1]), starts[at]);
      this.eachBigram(at, (previous, word) => (cost -= Math.log(this.chance(previous, word))));
      this.seat(at);
    }
    return cost;
  }

  sweep(): void {
    for (const at of this.random.permutation(this.utterances.count)) {
      if (this.utterances.isGiven(at)) continue;
      if (this.seated[at]) this.unseat(at);
      this.filter(at);
      this.draw(at);
      this.seat(at);
    }
  }

  private unigram(word: number): number {
    const { words } = this.concentrations;
    return (this.counts[word] + words * this.base[word]) / (this.total + words);
  }

  private chance(previous: number, word: number): number {
    return this.followers[previous]?.probability(word, this.unigram(word)) ?? this.unigram(word);
  }

  private eachBigram(utterance: number, visit: (previous: number, word: number) => void): void {
    let previous = this.edge;
    this.utterances.eachWord(utterance, this.ends, (word) => visit(previous, (previous = word)));
    if (this.concentrations.bigrams) visit(previous, this.edge);
  }

  private seat(utterance: number): void {
    const { bigrams } = this.concentrations;
    this.seated[utterance] = 1;
    this.eachBigram(utterance, (previous, word) => {
      if (bigrams && !(this.followers[previous] ??= new Restaurant(bigrams)).add(word, this.unigram(word), this.random))
        return;
      this.counts[word]++;
      this.total++;
    });
  }

  private unseat(utterance: number): void {
    this.eachBigram(utterance, (previous, word) => {
      const restaurant = this.followers[previous];
      if (restaurant && !restaurant.remove(word, this.random)) return;
      if (restaurant?.customers === 0) this.followers[previous] = undefined;
      this.counts[word]--;
      this.total--;
    });
  }

  /** In the unigram model, the chance that an utterance goes on after a word, under a Beta(1, 1) prior. */
  private goingOn(): number {
    const { count } = this.utterances;
    return this.concentrations.bigrams ? 1 : (Math.max(this.total - count, 0) + 1) / (Math.max(this.total, count) + 2);
  }

  /** Row `n` of `forward` gets the weight of each last word of the first `n` letters, scaled to sum to one. */
  private filter(utterance: number): void {
    const { ids, text } = this.utterances;
    const first = text.starts[utterance];
    const length = text.starts[utterance + 1] - first;
    if (this.scales.length < 2 * (length + 1)) {
      this.forward = new Float64Array((length + 1) * LONGEST);
      this.scales = new Float64Array(2 * (length + 1));
    }
    const { forward, scales, followers, counts } = this;
    const [bigrams, goingOn] = [this.concentrations.bigrams ?? 0, this.goingOn()];
    for (let end = 1; end <= length; end++) {
      const [row, idRow, most] = [end * LONGEST, (first + end - 1) * LONGEST, Math.min(end, LONGEST)];
      let total = 0;
      for (let back = 0, scale = goingOn; back < most; back++) {
        const start = end - back - 1;
        const word = ids[idRow + back];
        // A word that was never drawn can only come through the unigram process, whose share is known.
        let weight = start === 0 ? this.chance(this.edge, word) : scales[2 * start + 1] * this.unigram(word);
        if (bigrams > 0 && start > 0 && counts[word] > 0) weight += this.fromBigrams(first, start, word);
        total += forward[row + back] = weight * scale;
        scale *= scales[2 * start];
      }
      let backingOff = 0;
      for (let back = 0; back < most; back++) {
        const word = ids[idRow + back];
        const restaurant = counts[word] > 0 ? followers[word] : undefined;
        forward[row + back] /= total;
        backingOff += forward[row + back] * (restaurant ? bigrams / (restaurant.customers + bigrams) : 1);
      }
      scales[2 * end] = 1 / total;
      scales[2 * end + 1] = backingOff;
    }
  }

  private fromBigrams(first: number, start: number, word: number): number {
    const { ids } = this.utterances;
    let weight = 0;
    for (let back = 0; back < start && back < LONGEST; back++) {
      if (this.forward[start * LONGEST + back] < NEGLIGIBLE) continue;
      const previous = ids[(first + start - 1) * LONGEST + back];
      const restaurant = this.counts[previous] > 0 ? this.followers[previous] : undefined;
      if (restaurant) weight += this.forward[start * LONGEST + back] * restaurant.probability(word, 0);
    }
    return weight;
  }

  private draw(utterance: number): void {
    const { ids, text } = this.utterances;
    const { weights, forward, ends } = this;
    const first = text.starts[utterance];
    ends.fill(0, first, text.starts[utterance + 1]);
    for (let end = text.starts[utterance + 1] - first, next = this.edge; end > 0;) {
      const [idRow, most] = [(first + end - 1) * LONGEST, Math.min(end, LONGEST)];
      for (let back = 0; back < most; back++) {
        const previous = ids[idRow + back];
        const onward = this.counts[previous] > 0 ? this.chance(previous, next) : this.unigram(next);
        weights[back] = forward[end * LONGEST + back] * onward;
      }
      const back = this.random.pick(weights, most);
      ends[first + end - 1] = 1;
      next = ids[idRow + back];
      end -= back + 1;
    }
  }
}
