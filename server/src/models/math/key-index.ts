import { mix } from "../../corpus/hash.ts";

export interface KeyIndexData {
  readonly size: number;
  readonly slots: Int32Array;
}

const FEWEST_CELLS = 64;
const CELLS_PER_KEY = 4;

/** Numbers 32-bit keys (feature hashes, packed pairs) in order of arrival, with no object for each. */
export class KeyIndex {
  size = 0;
  /** Pairs of a key and its id plus one; zero marks a free slot. */
  private slots: Int32Array;

  /** Rebuilds an index from what `keys()` gave. */
  constructor(keys: ArrayLike<number> = []) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(Math.max(FEWEST_CELLS, CELLS_PER_KEY * keys.length))));
    for (let id = 0; id < keys.length; id++) this.add(keys[id]);
  }

  /** Many times quicker than rebuilding from the keys, though larger. */
  static fromData({ size, slots }: KeyIndexData): KeyIndex {
    const index = new KeyIndex();
    [index.size, index.slots] = [size, slots.slice()];
    return index;
  }

  toData(): KeyIndexData {
    return { size: this.size, slots: this.slots.slice() };
  }

  /** -1 for an unknown key. */
  idOf(key: number): number {
    return this.slots[this.slotOf(key) + 1] - 1;
  }

  add(key: number): number {
    const slot = this.slotOf(key);
    if (this.slots[slot + 1] > 0) return this.slots[slot + 1] - 1;
    this.slots[slot] = key;
    this.slots[slot + 1] = ++this.size;
    if (this.size * CELLS_PER_KEY > this.slots.length) this.grow();
    return this.size - 1;
  }

  /** The keys in order of their ids. */
  keys(): Int32Array {
    const { slots } = this;
    const keys = new Int32Array(this.size);
    for (let slot = 0; slot < slots.length; slot += 2) if (slots[slot + 1] > 0) keys[slots[slot + 1] - 1] = slots[slot];
    return keys;
  }

  private slotOf(key: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = mix(0, key) & mask;
    while (slots[slot + 1] > 0 && slots[slot] !== (key | 0)) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.slotOf(old[from]);
      this.slots[to] = old[from];
      this.slots[to + 1] = old[from + 1];
    }
  }
}
