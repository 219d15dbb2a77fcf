import { mix } from "../../corpus/hash.ts";

/** Numbers 32-bit keys (feature hashes, packed pairs) in order of arrival, with no object for each. */
export class KeyIndex {
  size = 0;
  /** Pairs of a key and its id plus one; zero marks a free slot. */
  private slots = new Int32Array(64);

  /** Rebuilds an index from what `keys()` gave. */
  constructor(keys: Iterable<number> = []) {
    for (const key of keys) this.add(key);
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
    if (this.size * 4 > this.slots.length) this.grow();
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
