/**
 * A Pitman-Yor process over numbered strings in which each string has one table, as in a lexicon that spells each
 * entry once. Unlike a `Restaurant` it needs no seating, so a probability is one read from a flat array.
 */
export class Inventory {
  private readonly counts: Int32Array;
  tokens = 0;
  private types = 0;

  constructor(
    size: number,
    private readonly concentration: number,
    private readonly discount: number,
  ) {
    this.counts = new Int32Array(size);
  }

  /** The chance that the next string is drawn from the base distribution. */
  get novelty(): number {
    return (this.concentration + this.discount * this.types) / (this.concentration + this.tokens);
  }

  /** The chance that the next string is this entry, reused. */
  reuse(id: number): number {
    const count = this.counts[id];
    return count > 0 ? (count - this.discount) / (this.concentration + this.tokens) : 0;
  }

  /** Adds a token or, with -1, removes one. Tells whether that made or deleted the entry. */
  change(id: number, by: 1 | -1): boolean {
    const isOnlyToken = (this.counts[id] += by) === (by > 0 ? 1 : 0);
    this.tokens += by;
    if (isOnlyToken) this.types += by;
    return isOnlyToken;
  }
}
