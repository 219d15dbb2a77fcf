/** The unsplit grammar of a treebank: left-binarised X-bar rules, with each chain of unary rules as one. */
import { NOTHING, type Edge, type Forest } from "./forest.ts";
import { ANY_WORD, type Lexicon } from "./lexicon.ts";
import type { Bracket } from "./notation.ts";

/** With neither a wrapper, traces nor function tags. */
export interface Tree {
  readonly words: readonly string[];
  readonly tags: readonly string[];
  readonly brackets: readonly Bracket[];
}

export interface Category {
  readonly label: string;
  /** A `part` is the beginning of a phrase, which binarising makes a node of. */
  readonly kind: "phrase" | "part" | "tag";
}

export interface Rule {
  readonly parent: number;
  readonly left: number;
  readonly right: number;
  /** The brackets that it puts round its words, the outer first. */
  readonly labels: readonly string[];
  /** What a rule with no children rewrites its tag as: a word, or a class of rare words. */
  readonly word?: string;
  count: number;
}

export interface Rules {
  readonly categories: readonly Category[];
  readonly rules: readonly Rule[];
}

export const ROOT = 1;
/** Joins any phrases, at a great cost, so that every sentence has a parse. */
export const GLUE = 2;
/** Each word's weights are multiplied by about what its rules cost, which keeps long sentences within a double's range. */
export const WORD_SCALE = 10;

interface Node {
  readonly label: string;
  readonly children: Node[];
  readonly word?: number;
}

function nested({ tags, brackets }: Tree): Node {
  const open = [{ node: { label: "", children: [] } as Node, end: tags.length }];
  let next = 0;
  tags.forEach((label, word) => {
    while (open.at(-1)!.end <= word) open.pop();
    for (; brackets[next]?.start === word; next++) {
      const node = { label: brackets[next].label, children: [] };
      open.at(-1)!.node.children.push(node);
      open.push({ node, end: brackets[next].end });
    }
    open.at(-1)!.node.children.push({ label, children: [], word });
  });
  return open[0].node;
}

class RuleCollector implements Rules {
  readonly categories: Category[] = [];
  readonly rules: Rule[] = [];
  private readonly ids = new Map<string, number>();

  constructor(private readonly lexicon: Lexicon) {
    this.symbol("tag", "");
    this.symbol("phrase", "");
    this.symbol("part", "(glue)");
  }

  derivation(tree: Tree): Forest {
    const symbols = [NOTHING];
    const edges: Edge[] = [];
    const join = (parent: number, left: number, right: number, labels: string[], word?: string): number => {
      const rule = this.rule({ parent, left: symbols[left], right: symbols[right], labels, word, count: 0 });
      this.rules[rule].count++;
      edges.push({ rule, head: symbols.length, left, right, factor: word === undefined ? 1 : WORD_SCALE });
      return symbols.push(parent) - 1;
    };
    const visit = ({ label, children, word }: Node): number => {
      if (word !== undefined)
        return join(this.symbol("tag", label), NOTHING, NOTHING, [], this.lexicon.entry(tree.words[word], label));
      const parent = this.symbol("phrase", label);
      const labels = parent === ROOT ? [] : [label];
      if (children.length === 1) {
        let [child] = children;
        for (; child.children.length === 1; [child] = child.children) labels.push(child.label);
        return join(parent, NOTHING, visit(child), labels);
      }
      const [first, ...rest] = children.map(visit);
      const last = rest.pop()!;
      const start = rest.reduce((left, right) => join(this.symbol("part", label), left, right, []), first);
      return join(parent, start, last, labels);
    };
    visit(nested(tree));
    return { symbols, edges };
  }

  /** The rules that no tree uses, but that a new sentence may need. */
  addFallbacks(): void {
    const add = (parent: number, left: number, right: number, word?: string): number =>
      this.rule({ parent, left, right, word, labels: [], count: 0 });
    add(ROOT, NOTHING, GLUE);
    add(GLUE, GLUE, GLUE);
    this.categories.forEach(({ kind }, symbol) => {
      if (symbol <= GLUE || kind === "part") return;
      add(ROOT, NOTHING, symbol);
      add(GLUE, NOTHING, symbol);
      add(GLUE, GLUE, symbol);
      if (kind === "tag") add(symbol, NOTHING, NOTHING, ANY_WORD);
    });
  }

  private symbol(kind: Category["kind"], label: string): number {
    const key = `${kind} ${label}`;
    if (!this.ids.has(key)) this.ids.set(key, this.categories.push({ kind, label }) - 1);
    return this.ids.get(key)!;
  }

  private rule(rule: Rule): number {
    const key = `${rule.parent} ${rule.left} ${rule.right} ${rule.word ?? rule.labels.join(" ")}`;
    if (!this.ids.has(key)) this.ids.set(key, this.rules.push(rule) - 1);
    return this.ids.get(key)!;
  }
}

export function readRules(trees: readonly Tree[], lexicon: Lexicon): Rules & { readonly forests: Forest[] } {
  const collector = new RuleCollector(lexicon);
  const forests = trees.map((tree) => collector.derivation(tree));
  collector.addFallbacks();
  return { categories: collector.categories, rules: collector.rules, forests };
}
