import { hashText, mix } from "../../corpus/hash.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { KeyIndex } from "../math/key-index.ts";

/** A tally as plain data. */
export interface TallyData {
  readonly texts: readonly string[];
  readonly keys: Int32Array;
  readonly cells: Int32Array;
  readonly clock: number;
}

// A row is either a context or one of its answers. A context's answers form a linked list.
const [COUNT, LINK, TEXT, TIME, ROW] = [0, 1, 2, 3, 4];
// A context has no text, so it keeps the number of its distinct answers in that cell.
const KINDS = TEXT;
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
  /** The sorted answers of the contexts that have not changed since they were asked for. */
  private readonly sorted = new Map<number, readonly string[]>();

  constructor(data?: TallyData) {
    this.texts = new Vocabulary(data?.texts);
    this.index = new KeyIndex(data?.keys);
    this.cells = data ? data.cells.slice() : new Int32Array(0);
    this.clock = data?.clock ?? 0;
  }

  toData(): TallyData {
    const cells = this.cells.slice(0, this.index.size * ROW);
    return { texts: this.texts.items, keys: this.index.keys(), cells, clock: this.clock };
  }

  /** Moves on the time by which `age` is measured. */
  tick(): void {
    this.clock++;
  }

  /**  Taking back what was never added does nothing. */
  add(context: number, text: string, amount: 1 | -1): void {
    const key = mix(context, hashText(text));
    if (amount < 0 && this.cell(key, COUNT) === 0) return;
    this.sorted.delete(context);
    const head = this.rowOf(context);
    const row = this.rowOf(key);
    const { cells } = this;
    if (cells[row + TEXT] === 0) {
      cells[row + TEXT] = this.texts.add(text) + 1;
      cells[row + LINK] = cells[head + LINK];
      cells[head + LINK] = row;
    }
    cells[head + COUNT] += amount;
    const count = (cells[row + COUNT] += amount);
    if (count === (amount > 0 ? 1 : 0)) cells[head + KINDS] += amount;
    if (amount > 0) cells[row + TIME] = this.clock;
  }

  /** Adds, and says whether the answer thereby came into being or ceased to be. */
  addsOrRemoves(context: number, text: string, amount: 1 | -1): boolean {
    const before = this.count(context, hashText(text));
    this.add(context, text, amount);
    return before === (amount > 0 ? 0 : 1);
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
    if (this.total(context) === 0) return NO_ANSWERS;
    let answers = this.sorted.get(context);
    if (!answers) this.sorted.set(context, (answers = this.sort(context)));
    return answers;
  }

  private sort(context: number): string[] {
    const { cells } = this;
    const rows: number[] = [];
    for (let row = this.cell(context, LINK); row > 0; row = cells[row + LINK])
      if (cells[row + COUNT] > 0) rows.push(row);
    if (rows.length > 1) rows.sort((a, b) => cells[b + COUNT] - cells[a + COUNT] || cells[b + TIME] - cells[a + TIME]);
    return rows.map((row) => this.texts.items[cells[row + TEXT] - 1]);
  }

  /** Witten-Bell smoothing: the more varied a context's answers, the more it leans on `base`. */
  probability(context: number, answer: number, base: number): number {
    const head = this.index.idOf(context) * ROW;
    if (head < 0 || this.cells[head + COUNT] === 0) return base;
    const kinds = this.cells[head + KINDS];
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
