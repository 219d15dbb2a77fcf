/** The regular sound changes between two languages, for people to read. */
import { outcomesOf, type WordPair } from "./branch.ts";
import { Sounds } from "./sounds.ts";

export interface Correspondence {
  readonly from: string;
  /** "" for a loss. */
  readonly to: string;
  /** Such as `_e` (before e) or `#_` (at the start); `_` is anywhere. */
  readonly context: string;
  readonly count: number;
  /** Of the times that `from` stands in this context. */
  readonly share: number;
  readonly example: WordPair;
}

const LEAST_COUNT = 2;
const LEAST_SHARE = 0.05;
/** A context is listed where it makes an outcome the rule that elsewhere is not. */
const RULE = 0.6;
const LEAST_GAIN = 0.4;
const LEAST_COUNT_IN_CONTEXT = 4;

/** The commonest first. */
export function correspondences(pairs: readonly WordPair[]): Correspondence[] {
  const sounds = new Sounds();
  const encoded = pairs.map(([parent, child]): WordPair => [sounds.encode(parent), sounds.encode(child)]);
  const totals = new Map<string, number>();
  const found = new Map<string, Omit<Correspondence, "share">>();
  outcomesOf(encoded, sounds).forEach((outcomes, pair) => {
    const parent = Array.from(encoded[pair][0], (sound) => sounds.decode(sound));
    parent.forEach((from, at) => {
      const to = sounds.decode((at === 0 ? outcomes[0] : "") + outcomes[at + 1]);
      for (const context of ["_", `${parent[at - 1] ?? "#"}_`, `_${parent[at + 1] ?? "#"}`]) {
        const { count = 0, example = pairs[pair] } = found.get(`${from}\t${context}\t${to}`) ?? {};
        found.set(`${from}\t${context}\t${to}`, { from, to, context, count: count + 1, example });
        totals.set(`${from}\t${context}`, (totals.get(`${from}\t${context}`) ?? 0) + 1);
      }
    });
  });
  const shareOf = (from: string, context: string, to: string): number =>
    found.get(`${from}\t${context}\t${to}`)!.count / totals.get(`${from}\t${context}`)!;
  return Array.from(found.values(), (change) => ({ ...change, share: shareOf(change.from, change.context, change.to) }))
    .filter(({ from, to, context, count, share }) =>
      context === "_"
        ? count >= LEAST_COUNT && share >= LEAST_SHARE
        : count >= LEAST_COUNT_IN_CONTEXT && share >= Math.max(RULE, shareOf(from, "_", to) + LEAST_GAIN),
    )
    .sort((a, b) => b.count - a.count);
}
