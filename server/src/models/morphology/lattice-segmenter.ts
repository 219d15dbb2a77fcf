/** Turns a way of weighing a word's spans, or a rule that picks them, into a `Segmenter`. */
import { graphemes } from "../../corpus/spelling.ts";
import type { Lattice, Span } from "../sequence/lattice.ts";
import { CATEGORIES, PREFIX, STEM, SUFFIX, type Morph, type Segmenter, type Split } from "./segmenter.ts";
import { letterKeys, LONGEST_MORPH, LONGEST_WORD } from "./substrings.ts";

export interface SpanModel {
  readonly lattice: Lattice;
  /** Sets the weights of the lattice, which has been reset for this word. */
  weigh(letters: readonly number[], form: string): void;
  /** Gives spans their categories as states, where the lattice's states are not those already. */
  categorize?(spans: readonly Span[], letters: readonly number[]): readonly Span[];
}

const DIGIT = /^\p{N}/u;

function canSplit(letters: readonly string[]): boolean {
  return letters.length > 1 && letters.length <= LONGEST_WORD;
}

function whole(form: string): Split[] {
  return [{ morphs: [{ text: form, category: "stem" }], probability: 1 }];
}

function morphsOf(spans: readonly Span[], letters: readonly string[]): Morph[] {
  return spans.map(({ start, end, state }) => ({
    text: letters.slice(start, end).join(""),
    category: CATEGORIES[state],
  }));
}

function withEnds(chances: Float32Array): Float32Array {
  chances[0] = chances[chances.length - 1] = 1;
  return chances;
}

/** Makes the span at `stem` the stem, and the others its affixes. */
export function aroundStem(spans: readonly Span[], stem: number): Span[] {
  return spans.map(({ start, end }, at) => ({ start, end, state: at < stem ? PREFIX : at > stem ? SUFFIX : STEM }));
}

/** For methods that find boundaries but no categories. */
export function aroundLongest(spans: readonly Span[]): Span[] {
  const sizes = spans.map(({ start, end }) => end - start);
  return aroundStem(spans, sizes.indexOf(Math.max(...sizes)));
}

/** `cuts` are ascending positions inside a word of this length. */
export function spansBetween(cuts: readonly number[], length: number): Span[] {
  return [...cuts, length].map((end, at) => ({ start: cuts[at - 1] ?? 0, end, state: 0 }));
}

export function latticeSegmenter({ lattice, weigh, categorize = (spans) => spans }: SpanModel): Segmenter {
  const load = (form: string, letters: readonly string[], keys: readonly number[]): void => {
    lattice.reset(letters.length, LONGEST_MORPH);
    weigh(keys, form);
    const perEnd = lattice.size / letters.length;
    for (let end = 1; end < letters.length; end++)
      if (DIGIT.test(letters[end]) && DIGIT.test(letters[end - 1]))
        lattice.weights.fill(0, (end - 1) * perEnd, end * perEnd);
  };
  return {
    splits(form, most = 1) {
      const letters = graphemes(form);
      if (!canSplit(letters)) return whole(form);
      const keys = letterKeys(letters);
      load(form, letters, keys);
      const logTotal = lattice.logTotal();
      if (logTotal === -Infinity) return whole(form);
      // Several paths may differ only in their categories.
      const byBoundaries = new Map<string, Split>();
      for (const { spans, logWeight } of lattice.best(most * lattice.states)) {
        const key = spans.map(({ end }) => end).join();
        const better = byBoundaries.get(key);
        byBoundaries.set(key, {
          morphs: better?.morphs ?? morphsOf(categorize(spans, keys), letters),
          probability: (better?.probability ?? 0) + Math.exp(logWeight - logTotal),
        });
      }
      return [...byBoundaries.values()].sort((a, b) => b.probability - a.probability).slice(0, most);
    },
    boundaries(form) {
      const letters = graphemes(form);
      const chances = new Float32Array(letters.length + 1);
      if (!canSplit(letters)) return withEnds(chances);
      load(form, letters, letterKeys(letters));
      lattice.forwardBackward();
      const { size, marginals } = lattice;
      for (let end = 1, at = 0; end <= letters.length; end++)
        for (const last = at + size / letters.length; at < last; at++) chances[end] += marginals[at];
      return withEnds(chances);
    },
  };
}

/** For a method that gives each word one analysis, as spans whose states are categories. */
export function ruleSegmenter(analyse: (letters: readonly number[], form: string) => readonly Span[]): Segmenter {
  return {
    splits(form) {
      const letters = graphemes(form);
      if (!canSplit(letters)) return whole(form);
      return [{ morphs: morphsOf(analyse(letterKeys(letters), form), letters), probability: 1 }];
    },
    boundaries(form) {
      const letters = graphemes(form);
      const chances = new Float32Array(letters.length + 1);
      if (canSplit(letters)) for (const { end } of analyse(letterKeys(letters), form)) chances[end] = 1;
      return withEnds(chances);
    },
  };
}

/** The morphs that result from cutting wherever the chance of a boundary is above `least`. */
export function cutWhere(form: string, chances: Float32Array, least: number): string[] {
  const morphs: string[] = [];
  graphemes(form).forEach((letter, at) =>
    morphs.push(at === 0 || chances[at] > least ? letter : morphs.pop() + letter),
  );
  return morphs;
}
