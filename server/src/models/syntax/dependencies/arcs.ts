/**
 * The arcs of a sentence of `n` words are a flat square: `word * n + head`. A word that is its own head is the root,
 * so the diagonal holds the arcs from the root.
 */
export const UNDECIDED = -1;

/** The head of each word, or `UNDECIDED`. */
export type Heads = Int32Array;

/** The places of a whole tree's arcs. Undefined if a head is undecided. */
export function partsOfTree(heads: Heads): number[] | undefined {
  return heads.includes(UNDECIDED) ? undefined : Array.from(heads, (head, word) => word * heads.length + head);
}

/** A copy of the scores, with a penalty on each arc that goes against a decision. */
export function constrained(scores: Float64Array, decided: Heads, penalty: number): Float64Array {
  const [n, result] = [decided.length, scores.slice()];
  decided.forEach((kept, word) => {
    if (kept === UNDECIDED) return;
    for (let head = 0; head < n; head++) if (head !== kept) result[word * n + head] -= penalty;
  });
  return result;
}

/** Turns arc scores into weights, of which each word's largest is 1, and returns the log of what was divided out. */
export function exponentiate(scores: Float64Array, n: number): number {
  let logScale = 0;
  for (let row = 0; row < n * n; row += n) {
    let top = -Infinity;
    for (let at = row; at < row + n; at++) top = Math.max(top, scores[at]);
    for (let at = row; at < row + n; at++) scores[at] = Math.exp(scores[at] - top);
    logScale += top;
  }
  return logScale;
}

const LEAST_PROBABILITY = 1e-4;

/** Probabilities as scores. The floor lets other evidence overrule them. */
export function logsOf(probabilities: Float64Array, n: number): Float32Array {
  const logs = new Float32Array(n * n);
  for (let at = 0; at < n * n; at++) logs[at] = Math.log(LEAST_PROBABILITY + probabilities[at]);
  return logs;
}

/** Takes arcs one at a time, and refuses those that could not be part of one tree with the earlier ones. */
export class Forest {
  readonly heads: Heads;
  private readonly tops: Int32Array;
  private root = UNDECIDED;

  constructor(n: number) {
    this.heads = new Int32Array(n).fill(UNDECIDED);
    this.tops = Int32Array.from(this.heads.keys());
  }

  offer(word: number, head: number): void {
    if (head === UNDECIDED || this.heads[word] !== UNDECIDED) return;
    if (head === word ? this.root !== UNDECIDED : this.topOf(head) === word) return;
    if (head === word) this.root = word;
    this.heads[word] = this.tops[word] = head;
  }

  /** Attaches the words that still have no head to the root. */
  completed(): Heads {
    this.heads.forEach((_, word) => this.offer(word, this.root === UNDECIDED ? word : this.root));
    return this.heads;
  }

  private topOf(word: number): number {
    const { tops } = this;
    for (; tops[word] !== word; word = tops[word]) tops[word] = tops[tops[word]];
    return word;
  }
}
