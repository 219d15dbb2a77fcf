/**
 * The coarsest pass: all parses under the unsplit grammar are summed, and the likely edges make a forest. Each span has
 * a lower layer, built by a binary or lexical rule, and an upper one, which adds at most one unary rule.
 */
import { argmax } from "../../math/vectors.ts";
import { NOTHING, PASS, type Edge, type Forest } from "./forest.ts";
import type { Grammar } from "./grammar.ts";
import { crosses, type Bracket } from "./notation.ts";
import { ROOT } from "./rules.ts";

const LEAST_POSTERIOR = 2e-5;
/** The cost of another label than the user's. It is not infinite, since the grammar may not know theirs. */
const WRONG_LABEL = 1e-12;

/** A tag that a word may have: its lexical rule, and the weight of the word under it. */
export interface Leaf {
  readonly rule: number;
  readonly factor: number;
}

export interface ParseForest extends Forest {
  /** For each node, the words that it covers. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** One way to build an item, from two items that meet before the word `middle`. */
interface Way extends Omit<Edge, "head"> {
  readonly weight: number;
  readonly middle: number;
}

/** The rules in the orders in which the chart needs them. */
export class RuleIndex {
  readonly parents: Int32Array;
  readonly lefts: Int32Array;
  readonly rights: Int32Array;
  /** Binary rules by left child: all, and those whose right child can cover several words. */
  readonly byLeft: number[][];
  readonly wideByLeft: number[][];
  readonly binaryByParent: number[][];
  readonly unaryByParent: number[][];

  constructor(readonly grammar: Grammar) {
    const { rules, categories } = grammar;
    const lists = (): number[][] => categories.map(() => []);
    [this.byLeft, this.wideByLeft, this.binaryByParent, this.unaryByParent] = [lists(), lists(), lists(), lists()];
    this.parents = Int32Array.from(rules, ({ parent }) => parent);
    this.lefts = Int32Array.from(rules, ({ left }) => left);
    this.rights = Int32Array.from(rules, ({ right }) => right);
    rules.forEach(({ parent, left, right }, rule) => {
      if (right === NOTHING) return;
      (left === NOTHING ? this.unaryByParent : this.binaryByParent)[parent].push(rule);
      if (left === NOTHING) return;
      this.byLeft[left].push(rule);
      if (categories[right].kind !== "tag") this.wideByLeft[left].push(rule);
    });
  }
}

/** An item is a symbol in one layer of one span. Item 0 is the missing child. */
export class Chart {
  private readonly width: number;
  private readonly weights: Float64Array;
  private readonly inside: Float64Array;
  private readonly outside: Float64Array;
  private readonly nodes = new Map([[NOTHING, NOTHING]]);
  private readonly forest = { symbols: [NOTHING], starts: [0], ends: [0], edges: [] as Edge[] };

  constructor(
    private readonly index: RuleIndex,
    private readonly leaves: readonly (readonly Leaf[])[],
    private readonly given: readonly Bracket[],
  ) {
    this.width = index.grammar.categories.length;
    this.weights = index.grammar.unsplit.values;
    this.inside = new Float64Array(this.lower(0, leaves.length + 1));
    this.outside = new Float64Array(this.inside.length);
  }

  /** Undefined if the weights are out of a double's range. */
  likelyEdges(): ParseForest | undefined {
    const { length } = this.leaves;
    const spans: Omit<Bracket, "label">[] = [];
    for (let size = 1; size <= length; size++)
      for (let start = 0; start + size <= length; start++) spans.push({ start, end: start + size });
    const allowed = spans.filter((span) => !this.given.some((bracket) => crosses(bracket, span)));
    for (const { start, end } of allowed) {
      this.fillLower(start, end);
      this.fillUpper(start, end);
    }
    const root = this.upper(0, length) + ROOT;
    this.outside[root] = 1 / this.inside[root];
    if (!Number.isFinite(this.inside[root] + this.outside[root])) return undefined;
    this.inside[NOTHING] = 1;
    this.nodeOf(root, 0, length);
    for (const { start, end } of allowed.reverse()) this.descend(start, end);
    this.forest.edges.reverse();
    return this.forest;
  }

  private lower(start: number, end: number): number {
    return (end * (end - 1) + 2 * start) * this.width;
  }

  private upper(start: number, end: number): number {
    return this.lower(start, end) + this.width;
  }

  private fillLower(start: number, end: number): void {
    const { inside, weights, width } = this;
    const { parents, rights, byLeft, wideByLeft } = this.index;
    const cell = this.lower(start, end);
    if (end === start + 1)
      for (const { rule, factor } of this.leaves[start]) inside[cell + parents[rule]] = factor * weights[rule];
    for (let middle = start + 1; middle < end; middle++) {
      const leftCell = this.upper(start, middle);
      const rightCell = this.upper(middle, end);
      const lists = end === middle + 1 ? byLeft : wideByLeft;
      for (let left = 0; left < width; left++) {
        const score = inside[leftCell + left];
        if (score === 0) continue;
        const rules = lists[left];
        for (let at = 0; at < rules.length; at++) {
          const rule = rules[at];
          const other = inside[rightCell + rights[rule]];
          if (other !== 0) inside[cell + parents[rule]] += weights[rule] * score * other;
        }
      }
    }
  }

  private labelsAt(start: number, end: number): string[] {
    return this.given.filter((bracket) => bracket.start === start && bracket.end === end).map(({ label }) => label);
  }

  /** What it costs to go from `child` in the lower layer to the upper by this rule, where the user wants these labels. */
  private fit(wanted: readonly string[], rule: number, child: number): number {
    if (wanted.length === 0) return 1;
    const { categories, rules } = this.index.grammar;
    const { kind, label } = categories[child];
    const isMade = (name: string): boolean =>
      (kind === "phrase" && name === label) || (rule !== PASS && rules[rule].labels.includes(name));
    return wanted.every(isMade) ? 1 : WRONG_LABEL;
  }

  private fillUpper(start: number, end: number): void {
    const { inside, weights, width } = this;
    const { rights, unaryByParent } = this.index;
    const [cell, wanted] = [this.lower(start, end), this.labelsAt(start, end)];
    for (let parent = ROOT; parent < width; parent++) {
      let total = inside[cell + parent] * this.fit(wanted, PASS, parent);
      for (const rule of unaryByParent[parent])
        total += weights[rule] * inside[cell + rights[rule]] * this.fit(wanted, rule, rights[rule]);
      inside[cell + width + parent] = total;
    }
  }

  private descend(start: number, end: number): void {
    const { outside, width } = this;
    const cell = this.lower(start, end);
    for (let symbol = ROOT; symbol < width; symbol++)
      if (outside[cell + width + symbol] > 0) this.keep(this.unaryWays(symbol, start, end), cell + width + symbol);
    for (let symbol = ROOT; symbol < width; symbol++)
      if (outside[cell + symbol] > 0) this.keep(this.lowerWays(symbol, start, end), cell + symbol);
  }

  private unaryWays(symbol: number, start: number, end: number): Way[] {
    const [cell, wanted] = [this.lower(start, end), this.labelsAt(start, end)];
    return [PASS, ...this.index.unaryByParent[symbol]].map((rule) => {
      const child = rule === PASS ? symbol : this.index.rights[rule];
      const factor = this.fit(wanted, rule, child);
      const weight = rule === PASS ? factor : factor * this.weights[rule];
      return { rule, factor, weight, left: NOTHING, right: cell + child, middle: start };
    });
  }

  private lowerWays(symbol: number, start: number, end: number): Way[] {
    const { inside, weights } = this;
    const { parents, lefts, rights, binaryByParent } = this.index;
    if (end === start + 1) {
      const { rule, factor } = this.leaves[start].find((leaf) => parents[leaf.rule] === symbol)!;
      return [{ rule, factor, weight: factor * weights[rule], left: NOTHING, right: NOTHING, middle: start }];
    }
    const ways: Way[] = [];
    const least = LEAST_POSTERIOR / this.outside[this.lower(start, end) + symbol];
    let best = 0;
    for (let middle = start + 1; middle < end; middle++) {
      const leftCell = this.upper(start, middle);
      const rightCell = this.upper(middle, end);
      for (const rule of binaryByParent[symbol]) {
        const left = leftCell + lefts[rule];
        const right = rightCell + rights[rule];
        const score = weights[rule] * inside[left] * inside[right];
        if (score <= best && score < least) continue;
        best = Math.max(best, score);
        ways.push({ rule, factor: 1, weight: weights[rule], left, right, middle });
      }
    }
    return ways;
  }

  /** Makes edges of the likely ways to build an item, and always of the best. */
  private keep(ways: readonly Way[], item: number): void {
    const { inside, outside, forest } = this;
    const head = this.nodes.get(item)!;
    const scores = ways.map(({ weight, left, right }) => weight * inside[left] * inside[right]);
    const least = Math.min(LEAST_POSTERIOR / outside[item], scores[argmax(scores)]);
    ways.forEach(({ rule, factor, weight, left, right, middle }, at) => {
      if (scores[at] < least) return;
      outside[left] += outside[item] * weight * inside[right];
      outside[right] += outside[item] * weight * inside[left];
      const [start, end] = [forest.starts[head], forest.ends[head]];
      forest.edges.push({
        rule,
        head,
        left: this.nodeOf(left, start, middle),
        right: this.nodeOf(right, middle, end),
        factor,
      });
    });
  }

  private nodeOf(item: number, start: number, end: number): number {
    const { nodes, forest } = this;
    if (!nodes.has(item)) {
      nodes.set(item, forest.symbols.push(item % this.width) - 1);
      forest.starts.push(start);
      forest.ends.push(end);
    }
    return nodes.get(item)!;
  }
}
