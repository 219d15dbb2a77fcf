import { hashText, mix } from "../../corpus/hash.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { KeyIndex, type KeyIndexData } from "../math/key-index.ts";

/** A tally as plain data. */
export interface TallyData {
  readonly texts: readonly string[];
  readonly index: KeyIndexData;
  readonly cells: Int32Array;
  readonly clock: number;
}

// A row is either a context or one of its answers. A context's answers form a linked list.
const [COUNT, LINK, TEXT, TIME, ROW] = [0, 1, 2, 3, 4];
// A context has no text or time. It keeps the number of its distinct answers there, and whether they are as last sorted.
const [KINDS, IS_SORTED] = [TEXT, TIME];
const SPARE_ROWS = 10_000;
const NO_ANSWERS: readonly string[] = [];

/**
 * Counts the answers given in hashed contexts, and when each was last given. Counts can be taken back, and the whole
 * is a few flat arrays, so a model made of these follows each decision at once and crosses threads cheaply.
 * An `answer` is the `hashText` of the text that was added.
 */
export class Tally {
  private readonly texts: Vocabulary;
  private readonly index: KeyIndex;
  private cells: Int32Array;
  private clock: number;
  /** By the row of their context. */
  private readonly sorted = new Map<number, readonly string[]>();

  constructor(data?: TallyData) {
    this.texts = new Vocabulary(data?.texts);
    this.index = data ? KeyIndex.fromData(data.index) : new KeyIndex();
    // With room to spare, or the first decision would copy it all again.
    this.cells = new Int32Array((this.index.size + SPARE_ROWS) * ROW);
    this.cells.set(data?.cells ?? []);
    this.clock = data?.clock ?? 0;
  }

  toData(): TallyData {
    const cells = this.cells.slice(0, this.index.size * ROW);
    return { texts: this.texts.items, index: this.index.toData(), cells, clock: this.clock };
  }

  /** Moves on the time by which `age` is measured. */
  tick(): void {
    this.clock++;
  }

  /** Says whether the answer thereby came into being or ceased to be. Taking back what was never added does nothing. */
  add(context: number, text: string, amount: 1 | -1): boolean {
    const key = mix(context, hashText(text));
    if (amount < 0 && this.cell(key, COUNT) === 0) return false;
    const head = this.rowOf(context);
    const row = this.rowOf(key);
    const { cells } = this;
    if (cells[row + TEXT] === 0) {
      cells[row + TEXT] = this.texts.add(text) + 1;
      cells[row + LINK] = cells[head + LINK];
      cells[head + LINK] = row;
    }
    cells[head + COUNT] += amount;
    cells[head + IS_SORTED] = 0;
    const isNewOrGone = (cells[row + COUNT] += amount) === (amount > 0 ? 1 : 0);
    if (isNewOrGone) cells[head + KINDS] += amount;
    if (amount > 0) cells[row + TIME] = this.clock;
    return isNewOrGone;
  }

  total(context: number): number {
    return this.cell(context, COUNT);
  }

  count(context: number, answer: number): number {
    return this.cell(mix(context, answer), COUNT);
  }

  /** The ticks since this answer was last given. */
  age(context: number, answer: number): number {
    return this.count(context, answer) > 0 ? this.clock - this.cell(mix(context, answer), TIME) : Infinity;
  }

  /** The commonest first, and of those the latest. */
  answers(context: number): readonly string[] {
    const head = this.index.idOf(context) * ROW;
    if (head < 0 || this.cells[head + COUNT] === 0) return NO_ANSWERS;
    let answers = this.cells[head + IS_SORTED] ? this.sorted.get(head) : undefined;
    if (!answers) this.sorted.set(head, (answers = this.sort(head)));
    this.cells[head + IS_SORTED] = 1;
    return answers;
  }

  private sort(head: number): string[] {
    const { cells } = this;
    const rows: number[] = [];
    for (let row = cells[head + LINK]; row > 0; row = cells[row + LINK]) if (cells[row + COUNT] > 0) rows.push(row);
    if (rows.length > 1) rows.sort((a, b) => cells[b + COUNT] - cells[a + COUNT] || cells[b + TIME] - cells[a + TIME]);
    return rows.map((row) => this.texts.items[cells[row + TEXT] - 1]);
  }

  /** Witten-Bell smoothing: the more varied a context's answers, the more it leans on `base`. */
  probability(context: number, answer: number, base: number): number {
    const head = this.index.idOf(context) * ROW;
    if (head < 0 || this.cells[head + COUNT] === 0) return base;
    // An answer whose key collides with another's is not seen to be new.
    const kinds = Math.max(this.cells[head + KINDS], 1);
    return (this.count(context, answer) + kinds * base) / (this.cells[head + COUNT] + kinds);
  }

  private cell(key: number, column: number): number {
    const id = this.index.idOf(key);
    return id < 0 ? 0 : this.cells[id * ROW + column];
  }

  private rowOf(key: number): number {
    const row = this.index.add(key) * ROW;
    if (row >= this.cells.length) {
      const grown = new Int32Array(2 * (row + ROW));
      grown.set(this.cells);
      this.cells = grown;
    }
    return row;
  }
}

/** A distinct hash for each name, from which contexts and features are built with `mix`. */
export function keysFor<Name extends string>(family: string, names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, hashText(`${family} ${name}`)])) as Record<Name, number>;
}
