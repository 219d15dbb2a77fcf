/** Finds the expressions of a sentence that nobody has decided yet. */
import { expressionsOf } from "../../corpus/expressions.ts";
import { decisions } from "../../corpus/fields.ts";
import { hasMark } from "../../corpus/marks.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { logAdd } from "../../models/math/vectors.ts";
import { disjoint } from "../../models/phrases/matcher.ts";
import type { Occurrence } from "../../models/phrases/trie.ts";
import { tally } from "../../models/math/tally.ts";
import { Items, Learner } from "../learner.ts";
import { Proposer, type Candidate } from "./candidates.ts";
import type { Discovered } from "./discovery.ts";
import { Features } from "./features.ts";
import { Lexicon } from "./lexicon.ts";
import { read, useOf, type Reading } from "./reading.ts";
import type { Trained } from "./training.ts";
import { keyOf } from "./units.ts";
import { isRejectedHere, PATTERN_MARK } from "./values.ts";

export interface Found extends Candidate {
  /** Shared by all occurrences of one expression. */
  readonly key: string;
  readonly probability: number;
  readonly category?: string;
}

/** Under a half, since a missed expression costs more to mark than a wrong one to reject. */
const LEAST_PROBABILITY = 0.2;

/** The lists of rejections in a sentence that name a whole pattern. */
export function patternRejections({ words }: Sentence): string[] {
  return words.flatMap(({ values: { rejected } }) => (rejected?.includes(`${PATTERN_MARK}:`) ? rejected : []));
}

export class Finder {
  readonly lexicon: Lexicon;
  private readonly proposer: Proposer;
  private readonly learner: Learner;
  private readonly rejections: string[];
  private known = new WeakMap<Sentence, readonly Found[]>();

  constructor(
    readonly trained: Trained,
    rejections: readonly string[],
    readonly discovered: Discovered | undefined,
  ) {
    this.lexicon = new Lexicon(trained.entries);
    this.proposer = new Proposer(this.lexicon, trained.frames, discovered);
    this.learner = new Learner(trained.weights);
    this.rejections = [...rejections];
  }

  keyAt(sentence: Sentence, words: Occurrence): string {
    return keyOf(this.read(sentence).units, words);
  }

  isRejectedEverywhere(key: string): boolean {
    return this.rejections.length > 0 && hasMark(this.rejections.join(), PATTERN_MARK, key);
  }

  /** The likely expressions among the undecided words. No two share a word. */
  find(sentence: Sentence): Found[] {
    return disjoint(this.candidates(sentence).filter(({ probability }) => probability >= LEAST_PROBABILITY));
  }

  /** Those of them that no automatic value covers. */
  unfilled(sentence: Sentence): Found[] {
    const isEmpty = (word: number): boolean => sentence.words[word].automatic?.mwe === undefined;
    return this.find(sentence).filter(({ words }) => words.every(isEmpty));
  }

  /** All that might be an expression among the undecided words, the likeliest first. */
  candidates(sentence: Sentence): readonly Found[] {
    if (!this.known.has(sentence)) this.known.set(sentence, this.score(sentence));
    return this.known.get(sentence)!;
  }

  private score(sentence: Sentence): Found[] {
    const decided = decisions(sentence, "mwe");
    if (!decided.includes(undefined)) return [];
    const reading = this.read(sentence);
    const open = this.proposer
      .propose(reading)
      .filter(({ words }) => words.every((word) => decided[word] === undefined))
      .filter(({ words }) => !isRejectedHere(sentence, words, this.trained.categories));
    if (open.length === 0) return [];
    const items = new Items();
    const features = new Features(reading, items);
    for (const candidate of open) features.add(candidate, candidate.entry ?? { uses: [], refusals: 0 });
    const scores = this.learner.score(items);
    return open
      .map((candidate, at) => ({
        ...candidate,
        key: candidate.entry?.key ?? keyOf(reading.units, candidate.words),
        probability: Math.exp(-logAdd(0, -scores[at])),
        category:
          tally(candidate.entry?.uses.map(({ category }) => category) ?? [])[0]?.[0] ?? candidate.frame?.category,
      }))
      .filter(({ key }) => !this.isRejectedEverywhere(key))
      .sort((a, b) => b.probability - a.probability);
  }

  /** Keeps the lexicon and the rejections current. The weights wait for the refit. */
  learn(sentence: Sentence, before: Sentence | undefined): void {
    const marks = (each: Sentence | undefined): string =>
      each?.words
        .map(({ values }) => `${values.mwe ?? ""} ${values.rejected ?? ""}`)
        .join(" ")
        .trimEnd() ?? "";
    if (marks(sentence) === marks(before)) return;
    this.known = new WeakMap();
    if (before) {
      const old = this.read(before);
      for (const each of expressionsOf(before)) this.lexicon.remove(old.units, each, useOf(old, each));
      for (const list of patternRejections(before)) {
        const at = this.rejections.indexOf(list);
        if (at >= 0) this.rejections.splice(at, 1);
      }
    }
    const reading = this.read(sentence);
    for (const each of expressionsOf(sentence)) this.lexicon.add(reading.units, each, useOf(reading, each));
    this.rejections.push(...patternRejections(sentence));
  }

  private read(sentence: Sentence): Reading {
    return read(sentence, this.trained.lemmas);
  }
}
