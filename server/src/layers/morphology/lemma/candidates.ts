/** What is counted about lemmas, and the candidates that the counts propose for a word. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { graphemes } from "../../../corpus/spelling.ts";
import { sharedStart } from "../../../models/glossing/change.ts";
import type { Memo } from "../../../models/glossing/memo.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import { keysFor, type Tally } from "../../../models/glossing/tally.ts";
import type { RootsView } from "../../../models/morphology/roots/segmenter.ts";
import { linkedToken, type Clues, type Scene } from "../scene.ts";
import { inLowerCase } from "../writing.ts";
import { endingText, ruleBetween, Rules, withEarlyChange } from "./rules.ts";

export const LEMMAS = keysFor("lemmas", [
  "ofWord",
  "inContext",
  "all",
  "beginning",
  "lastLetters",
  "tagged",
  "translated",
  "translations",
]);

const LONGEST_ENDING = 12;
const SHORTEST_BASE = 2;
const INDEXED_LETTERS = 3;
export const MOST_ADDITIONS = 3;
export const MOST_RELATIVES = 40;
const MOST_EARLY_CHANGES = 10;

export interface Knowledge {
  readonly tally: Tally;
  readonly rules: Rules;
  readonly clues: Clues;
  readonly roots: RootsView | undefined;
  /** The likeliest candidates of each word, until the counts change. */
  readonly shortlists: Memo<string, readonly string[]>;
}

/** The whole form: in a treebank a word's punctuation is its own. */
export function wordAt({ words }: Scene, at: number): string {
  return inLowerCase(words[at].core);
}

export function wordContexts(scene: Scene, at: number, tag: string): number[] {
  const { words } = scene;
  const around = [words[at - 1]?.hash ?? 0, words[at + 1]?.hash ?? 0, hashText(tag), Number(words[at].isCapitalised)];
  return around.map((value, kind) => mix(mix(mix(LEMMAS.inContext, kind), value), words[at].hash));
}

export function taggedContexts(word: string, tag: number): number[] {
  return [0, 1, 2, 3].map((length) => hashText(word, mix(LEMMAS.tagged, tag), Math.max(word.length - length, 0)));
}

export function countLemma(
  { tally, rules }: Knowledge,
  scene: Scene,
  at: number,
  tag: string,
  lemma: string,
  amount: 1 | -1,
): void {
  const word = wordAt(scene, at);
  for (const context of wordContexts(scene, at, tag)) tally.add(context, lemma, amount);
  const token = scene.translation[linkedToken(scene, at)];
  if (token) {
    tally.add(mix(LEMMAS.translated, token.hash), lemma, amount);
    tally.add(hashText(lemma, LEMMAS.translations), token.lemma, amount);
  }
  if (!tally.add(hashText(word, LEMMAS.ofWord), lemma, amount) || word.length > LONGEST_WORD) return;
  const rule = ruleBetween(word, lemma);
  if (rule) rules.count(word, rule, amount);
  if (rule) for (const context of taggedContexts(word, hashText(tag))) tally.add(context, endingText(rule), amount);
  if (!tally.add(LEMMAS.all, lemma, amount)) return;
  tally.add(hashText(lemma.slice(0, INDEXED_LETTERS), LEMMAS.beginning), lemma, amount);
  for (const length of [1, 2, 3]) tally.add(mix(LEMMAS.lastLetters, length), lemma.slice(-length), amount);
}

export function candidatesFor({ tally, rules, clues }: Knowledge, word: string): Set<string> {
  const found = new Set([word]);
  if (word.length > LONGEST_WORD) return found;
  const exists = (lemma: string): boolean =>
    tally.count(LEMMAS.all, hashText(lemma)) > 0 || (clues.words?.count(lemma) ?? 0) > 0;
  const early = rules.earlyChanges(MOST_EARLY_CHANGES);
  let cut = 0;
  for (const letter of graphemes(word)) {
    cut += letter.length;
    if (cut < Math.min(SHORTEST_BASE, word.length) || word.length - cut > LONGEST_ENDING) continue;
    const [base, removed] = [word.slice(0, cut), word.slice(cut)];
    const [atCut, forEnding] = rules
      .addingContexts(word, removed)
      .slice(-2)
      .map((context) => tally.answers(context).slice(0, MOST_ADDITIONS));
    for (const added of ["", ...atCut, ...forEnding]) found.add(base + added);
    for (const change of forEnding.length > 0 ? early : []) {
      const changed = withEarlyChange(base, change);
      for (const added of changed ? forEnding : [])
        if (change.site === "start" || exists(changed + added)) found.add(changed + added);
    }
  }
  const isNear = (other: string): boolean => {
    const shared = sharedStart(word, other);
    return other.length - shared <= 2 || (other.length - shared < shared && rules.timesAdded(other.slice(shared)) > 0);
  };
  const beginning = word.slice(0, INDEXED_LETTERS);
  for (const lemma of tally.answers(hashText(beginning, LEMMAS.beginning)).filter(isNear).slice(0, MOST_RELATIVES))
    found.add(lemma);
  const [from, to] = clues.words?.beginning(word.slice(0, Math.max(INDEXED_LETTERS, word.length >> 1))) ?? [0, 0];
  for (const other of clues.words?.words.slice(from, Math.min(to, from + MOST_RELATIVES)) ?? [])
    if (rules.timesAdded(other.slice(sharedStart(word, other))) > 0) found.add(other);
  return found;
}
