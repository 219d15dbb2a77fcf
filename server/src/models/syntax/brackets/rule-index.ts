import { NOTHING } from "./forest.ts";
import type { Grammar } from "./grammar.ts";

/** Some rules, with their symbols and unsplit weights side by side for the chart's inner loops. */
interface RuleList {
  readonly rules: Int32Array;
  readonly parents: Int32Array;
  readonly lefts: Int32Array;
  readonly rights: Int32Array;
  readonly weights: Float64Array;
}

/** A list of rules for each symbol. In a wide list, the children not indexed by can cover several words. */
export interface RuleIndex {
  readonly grammar: Grammar;
  readonly byLeft: readonly RuleList[];
  readonly wideByLeft: readonly RuleList[];
  readonly binaryByParent: readonly RuleList[];
  readonly wideByParent: readonly RuleList[];
  readonly unaryByParent: readonly RuleList[];
  readonly unaryByChild: readonly RuleList[];
}

export function indexRules(grammar: Grammar): RuleIndex {
  const { rules, categories, unsplit } = grammar;
  const listOf = (ids: readonly number[]): RuleList => ({
    rules: Int32Array.from(ids),
    parents: Int32Array.from(ids, (id) => rules[id].parent),
    lefts: Int32Array.from(ids, (id) => rules[id].left),
    rights: Int32Array.from(ids, (id) => rules[id].right),
    weights: Float64Array.from(ids, (id) => unsplit.values[id]),
  });
  const by = (place: "parent" | "left" | "right", ids: readonly number[]): RuleList[] =>
    categories.map((_, symbol) => listOf(ids.filter((id) => rules[id][place] === symbol)));
  const isWide = (symbol: number): boolean => categories[symbol].kind !== "tag";
  const binary = [...rules.keys()].filter((id) => rules[id].left !== NOTHING);
  const unary = [...rules.keys()].filter((id) => rules[id].left === NOTHING && rules[id].right !== NOTHING);
  const wideOnRight = binary.filter((id) => isWide(rules[id].right));
  const wide = wideOnRight.filter((id) => isWide(rules[id].left));
  return {
    grammar,
    byLeft: by("left", binary),
    wideByLeft: by("left", wideOnRight),
    binaryByParent: by("parent", binary),
    wideByParent: by("parent", wide),
    unaryByParent: by("parent", unary),
    unaryByChild: by("right", unary),
  };
}
