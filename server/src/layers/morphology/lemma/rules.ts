/** Edit rules from a word to its lemma: one change at each end, and perhaps one inside. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { changeText, readChange, sharedStart, type Change } from "../../../models/glossing/change.ts";
import { keysFor, type Tally } from "../../../models/glossing/tally.ts";

const KEY = keysFor("lemma rules", [
  "ending",
  "removed",
  "added",
  "addedFor",
  "addedAfter",
  "addedBefore",
  "early",
  "earlyAt",
]);

export interface Rule {
  /** The letters taken off the end, and those put there. */
  readonly removed: string;
  readonly added: string;
  /** A change before the ending, such as a prefix or a vowel of the root. */
  readonly early?: Change;
}

const LONGEST_CONTEXT = 6;
const LONGEST_EARLY_CHANGE = 5;
const SHORTEST_ANCHOR = 2;

/** The rule that keeps the most letters. Undefined for a lemma that has too little in common with the word. */
export function ruleBetween(word: string, lemma: string): Rule | undefined {
  const shared = sharedStart(word, lemma);
  const plain = { removed: word.slice(shared), added: lemma.slice(shared) };
  if (shared === word.length || shared === lemma.length) return plain;
  let best: { rule: Rule; kept: number } | undefined;
  for (let skipped = 0; skipped <= Math.min(LONGEST_EARLY_CHANGE, plain.removed.length); skipped++) {
    for (let put = 0; put <= Math.min(shared === 0 ? 2 : 1, plain.added.length); put++) {
      const kept = sharedStart(plain.removed, plain.added, skipped, put);
      const isRootVowel = shared > 0 && skipped === 1 && put === 1;
      if (kept < (isRootVowel ? 1 : SHORTEST_ANCHOR + 1) || kept <= (best?.kept ?? 0)) continue;
      const early: Change = {
        site: shared === 0 ? "start" : "inside",
        from: plain.removed.slice(0, skipped),
        to: plain.added.slice(0, put),
      };
      best = {
        kept,
        rule: { removed: plain.removed.slice(skipped + kept), added: plain.added.slice(put + kept), early },
      };
    }
  }
  return best?.rule ?? (shared > 0 ? plain : undefined);
}

export function endingText({ removed, added }: Rule): string {
  return `${removed}\t${added}`;
}

/** The word with an early change made, at its start or at the last place where it fits; or undefined. */
export function withEarlyChange(stem: string, { site, from, to }: Change): string | undefined {
  const at =
    site === "start"
      ? stem.startsWith(from)
        ? 0
        : -1
      : from === ""
        ? -1
        : stem.lastIndexOf(from, stem.length - from.length - 1);
  if (at < 0 || (site === "inside" && at === 0) || stem.length - from.length < SHORTEST_ANCHOR) return undefined;
  return stem.slice(0, at) + to + stem.slice(at + from.length);
}

/** Counts of rules over distinct words. */
export class Rules {
  constructor(private readonly tally: Tally) {}

  count(word: string, rule: Rule, amount: 1 | -1): void {
    const { tally } = this;
    const { removed, added, early } = rule;
    for (const context of this.endingContexts(word)) tally.add(context, endingText(rule), amount);
    tally.add(KEY.removed, removed, amount);
    for (const context of this.addingContexts(word, removed)) tally.add(context, added, amount);
    for (const context of this.earlyContexts(word)) tally.add(context, early ? changeText(early) : "", amount);
  }

  /** The word's last letters, from none to several. */
  endingContexts(word: string): number[] {
    const contexts: number[] = [];
    for (let length = 0; length <= Math.min(word.length, LONGEST_CONTEXT); length++)
      contexts.push(hashText(word, KEY.ending, word.length - length));
    return contexts;
  }

  /** Any word, and those that begin as this one does. */
  earlyContexts(word: string): number[] {
    return [KEY.early, ...[2, 3].map((length) => hashText(word.slice(0, length), KEY.earlyAt))];
  }

  /** What is added depends on the letters on both sides of the cut. The most specific context is last. */
  addingContexts(word: string, removed: string): number[] {
    const last = word.charCodeAt(word.length - removed.length - 1) | 0;
    const next = mix(KEY.addedBefore, removed.charCodeAt(0) | 0);
    return [KEY.added, mix(KEY.addedAfter, last), next, mix(next, last), hashText(removed, KEY.addedFor)];
  }

  /** Of a rule's change at the end, for a word that ends as this one does. */
  logProbability(word: string, rule: Rule): number {
    const answer = hashText(endingText(rule));
    let probability = 0.1 ** (1 + (rule.removed.length + rule.added.length) / 2);
    for (const context of this.endingContexts(word)) probability = this.tally.probability(context, answer, probability);
    return Math.log(probability);
  }

  timesRemoved(removed: string): number {
    return this.tally.count(KEY.removed, hashText(removed));
  }

  timesAdded(added: string): number {
    return this.tally.count(KEY.added, hashText(added));
  }

  earlyChanges(most: number): Change[] {
    return this.tally.answers(KEY.early).filter(Boolean).slice(0, most).map(readChange);
  }
}
