/**
 * The sound changes along one branch of a family, as a probabilistic edit model (Bouchard-Côté, Liang, Griffiths and
 * Klein 2007): each sound of the parent becomes none, one or a few sounds of the child, depending on its neighbours.
 */
import { hashText, mix } from "../../../corpus/hash.ts";
import { Tally } from "../../glossing/tally.ts";
import { editAlignment, type EditCosts } from "../../sequence/edit-distance.ts";
import type { Sounds } from "./sounds.ts";

export type WordPair = readonly [parent: string, child: string];

/** Stands before the first sound, and becomes whatever is added there. */
export const EDGE = "\u0001";
const LONGEST_OUTCOME = 4;
const ALIGNMENT_ROUNDS = 4;
/** The chance of any one sound in an outcome that was never seen. */
const CHANCE = 0.02;
const BEAM = 1e-4;
const CONTEXTS = 7;

/** Edit costs are learned by hard EM, starting from a preference for the same letter. */
function alignPairs(pairs: readonly WordPair[], sounds: Sounds): [number, number][][] {
  let cost = (from: string, to: string): number =>
    from === "" || to === "" ? 1 : sounds.letterOf(from) === sounds.letterOf(to) ? 0 : 1.2;
  let alignments: [number, number][][] = [];
  for (let round = 0; round < ALIGNMENT_ROUNDS; round++) {
    const known = new Map<number, number>();
    const cached = (from: string, to: string): number => {
      const key = ((from.charCodeAt(0) || 0) << 16) | (to.charCodeAt(0) || 0);
      return known.get(key) ?? known.set(key, cost(from, to)).get(key)!;
    };
    const costs: EditCosts<string> = {
      substitute: cached,
      insert: (to) => cached("", to),
      delete: (from) => cached(from, ""),
    };
    alignments = pairs.map(([parent, child]) => editAlignment(parent, child, costs));
    const edits = new Tally();
    pairs.forEach(([parent, child], at) => {
      for (const [i, j] of alignments[at]) edits.add(0, `${parent[i] ?? ""}\0${child[j] ?? ""}`, 1);
    });
    cost = (from, to) =>
      Math.log((edits.total(0) + 1) / (edits.count(0, hashText(`${from}\0${to}`)) + (from === to ? 1 : 0.1)));
  }
  return alignments;
}

/** For each pair, what the edge and then each sound of the parent became. */
export function outcomesOf(pairs: readonly WordPair[], sounds: Sounds): string[][] {
  return alignPairs(pairs, sounds).map((alignment, at) => {
    const outcomes = [""];
    for (const [i, j] of alignment) outcomes.push((i < 0 ? outcomes.pop()! : "") + (pairs[at][1][j] ?? ""));
    return outcomes;
  });
}

export class Branch {
  private readonly tally = new Tally();
  private readonly contexts = new Int32Array(CONTEXTS);

  constructor(pairs: readonly WordPair[], sounds: Sounds) {
    outcomesOf(pairs, sounds).forEach((outcomes, pair) => {
      const [parent, child] = [EDGE + pairs[pair][0], pairs[pair][1]];
      for (let i = 0, j = 0; i < parent.length; j += outcomes[i++].length) {
        this.setContexts(parent, i, child, j);
        for (const context of this.contexts) this.tally.add(context, outcomes[i], 1);
      }
    });
  }

  /** Of the child given the parent, summed over all edits but the hopeless. */
  logProbability(word: string, child: string): number {
    const parent = EDGE + word;
    let [reached, next] = [new Float64Array(child.length + 1), new Float64Array(child.length + 1)];
    reached[0] = 1;
    for (let i = 0, best = 1; i < parent.length; i++) {
      const isLast = i === parent.length - 1;
      const least = isLast ? 0 : best * BEAM;
      best = 0;
      for (let j = 0; j <= child.length; j++) {
        if (reached[j] <= least) continue;
        this.setContexts(parent, i, child, j);
        const lastEnd = isLast ? child.length : Math.min(child.length, j + LONGEST_OUTCOME);
        for (let end = isLast ? child.length : j; end <= lastEnd; end++)
          best = Math.max(best, (next[end] += reached[j] * this.probability(parent[i], child, j, end)));
      }
      [reached, next] = [next, reached.fill(0)];
    }
    return Math.log(reached[child.length]);
  }

  /** The likeliest children, by beam search. `fluency` scores the sounds from `start` on, given those before. */
  children(word: string, most: number, fluency: (child: string, start: number) => number): string[] {
    const parent = EDGE + word;
    let beam: [child: string, score: number][] = [["", 0]];
    for (let i = 0; i < parent.length; i++) {
      const scores = new Map<string, number>();
      for (const [start, score] of beam) {
        this.setContexts(parent, i, start, start.length);
        const seen = [0, 1].flatMap((order) => this.tally.answers(this.contexts[order]).slice(0, most));
        for (const outcome of new Set([...seen, i > 0 ? parent[i] : ""])) {
          const child = start + outcome;
          const probability = this.probability(parent[i], child, start.length, child.length);
          if (probability < BEAM) continue;
          const total = score + Math.log(probability) + fluency(child, start.length);
          if (total > (scores.get(child) ?? -Infinity)) scores.set(child, total);
        }
      }
      beam = [...scores].sort((a, b) => b[1] - a[1]).slice(0, most);
    }
    return beam.map(([child]) => child);
  }

  /** Ever narrower: the sound, the next, the child's last, the one before, and so on outwards. */
  private setContexts(parent: string, i: number, child: string, j: number): void {
    const { contexts } = this;
    contexts[0] = mix(0, parent.charCodeAt(i));
    contexts[1] = mix(contexts[0], parent.charCodeAt(i + 1));
    contexts[2] = mix(mix(contexts[1], child.charCodeAt(j - 1)), Math.min(3, parent.length - i));
    contexts[3] = mix(contexts[2], parent.charCodeAt(i - 1));
    contexts[4] = mix(contexts[3], parent.charCodeAt(i + 2));
    contexts[5] = mix(mix(contexts[4], parent.charCodeAt(i - 2)), child.charCodeAt(j - 2));
    contexts[6] = mix(mix(contexts[5], parent.charCodeAt(i + 3)), parent.charCodeAt(i - 3));
  }

  /** That `sound` becomes this stretch of the child, in the contexts last set. */
  private probability(sound: string, child: string, start: number, end: number): number {
    const { tally, contexts } = this;
    const outcome = hashText(child, 0, start, end);
    const isKept = sound === EDGE ? end === start : end === start + 1 && child[start] === sound;
    let probability = isKept ? 0.5 : CHANCE ** (end - start + 1);
    for (let order = 0; order < CONTEXTS && tally.total(contexts[order]) > 0; order++)
      probability = tally.probability(contexts[order], outcome, probability);
    return probability;
  }
}
