/**
 * The coarsest pass: all parses under the unsplit grammar are summed, and the likely edges make a forest. Each span has
 * a lower layer, built by a binary or lexical rule, and an upper one, which adds at most one unary rule.
 */
import { argmax } from "../../math/vectors.ts";
import { NOTHING, PASS, type Edge, type Forest } from "./forest.ts";
import { crosses, type Bracket } from "./notation.ts";
import type { RuleIndex } from "./rule-index.ts";
import { ROOT } from "./rules.ts";

const LEAST_POSTERIOR = 1e-4;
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
      if (end === start + 1) this.fillTags(start);
      else this.fillLower(start, end);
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

  private fillTags(word: number): void {
    const cell = this.lower(word, word + 1);
    for (const { rule, factor } of this.leaves[word])
      this.inside[cell + this.index.grammar.rules[rule].parent] = factor * this.weights[rule];
  }

  private fillLower(start: number, end: number): void {
    const { inside, width } = this;
    const { byLeft, wideByLeft } = this.index;
    const cell = this.lower(start, end);
    for (let middle = start + 1; middle < end; middle++) {
      const leftCell = this.upper(start, middle);
      const rightCell = this.upper(middle, end);
      const lists = end === middle + 1 ? byLeft : wideByLeft;
      for (let left = 0; left < width; left++) {
        const score = inside[leftCell + left];
        if (score === 0) continue;
        const { parents, rights, weights } = lists[left];
        for (let at = 0; at < weights.length; at++) {
          const other = inside[rightCell + rights[at]];
          if (other !== 0) inside[cell + parents[at]] += weights[at] * score * other;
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
    const { inside, width } = this;
    const [cell, wanted] = [this.lower(start, end), this.labelsAt(start, end)];
    for (let child = ROOT; child < width; child++) {
      const score = inside[cell + child];
      if (score === 0) continue;
      inside[cell + width + child] += score * this.fit(wanted, PASS, child);
      const { rules, parents, weights } = this.index.unaryByChild[child];
      for (let at = 0; at < rules.length; at++)
        inside[cell + width + parents[at]] += weights[at] * score * this.fit(wanted, rules[at], child);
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
    const { rules, rights, weights } = this.index.unaryByParent[symbol];
    const ways: Way[] = [];
    const add = (rule: number, child: number, weight: number): void => {
      if (this.inside[cell + child] === 0) return;
      const factor = this.fit(wanted, rule, child);
      ways.push({ rule, factor, weight: factor * weight, left: NOTHING, right: cell + child, middle: start });
    };
    add(PASS, symbol, 1);
    for (let at = 0; at < rules.length; at++) add(rules[at], rights[at], weights[at]);
    return ways;
  }

  private lowerWays(symbol: number, start: number, end: number): Way[] {
    const { inside } = this;
    const { grammar, binaryByParent, wideByParent } = this.index;
    if (end === start + 1) {
      const { rule, factor } = this.leaves[start].find((leaf) => grammar.rules[leaf.rule].parent === symbol)!;
      return [{ rule, factor, weight: factor * this.weights[rule], left: NOTHING, right: NOTHING, middle: start }];
    }
    const ways: Way[] = [];
    const least = LEAST_POSTERIOR / this.outside[this.lower(start, end) + symbol];
    let best = 0;
    for (let middle = start + 1; middle < end; middle++) {
      const leftCell = this.upper(start, middle);
      const rightCell = this.upper(middle, end);
      const { rules, lefts, rights, weights } = (
        middle > start + 1 && end > middle + 1 ? wideByParent : binaryByParent
      )[symbol];
      for (let at = 0; at < rules.length; at++) {
        const left = leftCell + lefts[at];
        const right = rightCell + rights[at];
        const score = weights[at] * inside[left] * inside[right];
        if (score <= best && score < least) continue;
        best = Math.max(best, score);
        ways.push({ rule: rules[at], factor: 1, weight: weights[at], left, right, middle });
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
