/** How a root turns into a word: as one change at its edges, or as a series of weighted edits. */
import { editAlignment, editDistance, type EditCosts } from "../../sequence/edit-distance.ts";
import { addTo } from "../tallies.ts";

export interface Stretch {
  readonly inRoot: number;
  readonly inWord: number;
  readonly length: number;
}

/** The longest run of letters that both have; the earliest of equals. */
export function sharedStretch(root: ArrayLike<unknown>, word: ArrayLike<unknown>): Stretch {
  let best = { inRoot: 0, inWord: 0, length: 0 };
  for (let inRoot = 0; inRoot + best.length < root.length; inRoot++) {
    for (let inWord = 0; inWord + best.length < word.length; inWord++) {
      let length = 0;
      while (inRoot + length < root.length && root[inRoot + length] === word[inWord + length]) length++;
      if (length > best.length) best = { inRoot, inWord, length };
    }
  }
  return best;
}

/** What is replaced before and after the shared stretch, and by what. */
export function changeOf(root: string, word: string): string {
  const { inRoot, inWord, length } = sharedStretch(root, word);
  return [root.slice(0, inRoot), word.slice(0, inWord), root.slice(inRoot + length), word.slice(inWord + length)].join(
    "\0",
  );
}

/** The paper starts with cheap changes among vowels, and dear ones among consonants. */
const FIRST_COSTS = { vowels: 0.5, vowelGap: 0.7, other: 1 };
/** How many observed edits the first costs are worth, and how many nats a unit of them is. */
const PRIOR_EDITS = 100;
const NATS_PER_COST = 7;

/** Edit costs in nats, from the edits that irregular pairs were seen to make. */
export class WeightedEdits {
  private readonly counts = new Map<string, number>();
  private readonly known = new Map<number, number>();
  private total = 0;
  private readonly costs: EditCosts<string> = {
    substitute: (from, to) => (from === to ? 0 : this.costOf(from, to)),
    insert: (letter) => this.costOf("\0", letter),
    delete: (letter) => this.costOf(letter, "\0"),
  };

  constructor(private readonly vowels: ReadonlySet<string>) {}

  distance(root: string, word: string): number {
    return editDistance(root, word, this.costs);
  }

  /** The costs that follow from these pairs, aligned with the present ones. */
  retrained(pairs: Iterable<readonly [root: string, word: string, weight: number]>): WeightedEdits {
    const next = new WeightedEdits(this.vowels);
    for (const [root, word, weight] of pairs) {
      for (const [from, to] of editAlignment(root, word, this.costs)) {
        if (root[from] === word[to]) continue;
        addTo(next.counts, (root[from] ?? "\0") + (word[to] ?? "\0"), weight);
        next.total += weight;
      }
    }
    return next;
  }

  private costOf(from: string, to: string): number {
    const key = (from.charCodeAt(0) << 16) | to.charCodeAt(0);
    let cost = this.known.get(key);
    if (cost === undefined) {
      const vowels = Number(this.vowels.has(from)) + Number(this.vowels.has(to));
      const isGap = from === "\0" || to === "\0";
      const first =
        vowels === 2 ? FIRST_COSTS.vowels : vowels === 1 && isGap ? FIRST_COSTS.vowelGap : FIRST_COSTS.other;
      const count = (this.counts.get(from + to) ?? 0) + PRIOR_EDITS * Math.exp(-NATS_PER_COST * first);
      this.known.set(key, (cost = Math.log((this.total + PRIOR_EDITS) / count)));
    }
    return cost;
  }
}
