import { mix } from "../../corpus/hash.ts";
import { KeyIndex } from "../math/key-index.ts";

export interface CountData {
  readonly keys: Int32Array;
  readonly values: Float32Array;
}

const ANY_TAG = -1;

/** How often each tag was given to each thing, such as a word, named by its hash. */
export class TagCounts {
  private readonly index: KeyIndex;
  private readonly values: number[];

  constructor(from?: CountData) {
    this.index = new KeyIndex(from?.keys);
    this.values = Array.from(from?.values ?? []);
  }

  toData(): CountData {
    return { keys: this.index.keys(), values: Float32Array.from(this.values) };
  }

  /** With no tag, the total over all tags. */
  count(thing: number, tag = ANY_TAG): number {
    const id = this.index.idOf(mix(thing, tag));
    return id < 0 ? 0 : this.values[id];
  }

  /** No count falls below zero: an undone decision may never have been counted. */
  add(thing: number, tag: number, amount: number): void {
    const change = Math.max(amount, -this.count(thing, tag));
    this.change(mix(thing, tag), change);
    this.change(mix(thing, ANY_TAG), change);
  }

  private change(key: number, amount: number): void {
    const id = this.index.add(key);
    this.values[id] = (this.values[id] ?? 0) + amount;
  }
}
