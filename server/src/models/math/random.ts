import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A seeded source of random draws. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // The first draws from a small seed are far from uniform.
    this.generator.jump();
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  /** An index below `count`, in proportion to its weight. */
  pick(weights: ArrayLike<number>, count = weights.length): number {
    let total = 0;
    for (let index = 0; index < count; index++) total += weights[index];
    let left = this.uniform() * total;
    for (let index = 0; index < count - 1; index++) if ((left -= weights[index]) < 0) return index;
    return count - 1;
  }

  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let end = items.length - 1; end > 0; end--) {
      const other = this.below(end + 1);
      const item = items[end];
      items[end] = items[other];
      items[other] = item;
    }
    return items;
  }

  permutation(size: number): Int32Array {
    return this.shuffle(Int32Array.from({ length: size }, (_, index) => index));
  }
}
