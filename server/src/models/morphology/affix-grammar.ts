/**
 * A Pitman-Yor grammar of prefixes, stems and suffixes over word types, after the adaptor grammars of Johnson,
 * Griffiths and Goldwater (2007) and Sirts and Goldwater (2013). Chains of affixes and derived stems are remembered
 * whole, and their morphs are counted once for each distinct chain: so a frequent chain does not become one morph.
 * Each remembered string has one analysis, and the Gibbs sampler omits the Metropolis-Hastings correction.
 */
import type { Random } from "../math/random.ts";
import { Lattice, type Span } from "../sequence/lattice.ts";
import {
  BASE,
  CATEGORY_OF,
  INNER_PREFIX,
  INNER_SUFFIX,
  OUTER_PREFIX,
  OUTER_SUFFIX,
  PART_OF,
  PARTS,
  PREFIXES,
  ROOT,
  Rules,
  STATES,
  SUFFIXES,
} from "./grammar-rules.ts";
import { Inventory } from "./inventory.ts";
import { PREFIX, STEM, SUFFIX } from "./segmenter.ts";
import { LENGTHS } from "./spelling-model.ts";
import { LONGEST_MORPH, type Substrings } from "./substrings.ts";

/** A remembered part. Its morphs are placed from its own start. */
interface Entry {
  morphs: readonly Span[];
  /** The last sweep in which its morphs were drawn. */
  sweep: number;
}

const LONGEST_AFFIX = 8;
/** Without these, single letters would serve as morphs that can spell anything. */
const ONE_LETTER_AFFIX = 0.1;
const ONE_LETTER_STEM = 0.001;
const WORDS_BETWEEN_RULE_UPDATES = 50;

export class AffixGrammar {
  private readonly parts: readonly Inventory[];
  private readonly morphs: readonly Inventory[];
  private readonly entries = Array.from({ length: PARTS }, () => new Map<number, Entry>());
  /** The parts of each word that has been sampled. */
  private readonly analyses: (readonly Span[] | undefined)[];
  private readonly rules = new Rules();
  private readonly wordLattice = new Lattice(STATES, this.rules.ofWord);
  private readonly partLattices = this.rules.ofPart.map((transitions) => new Lattice(STATES, transitions));
  private draws = 0;

  /** `spellings` has the chance of each substring's letters. */
  constructor(
    private readonly substrings: Substrings,
    private readonly spellings: Float64Array,
    private readonly random: Random,
  ) {
    const { size } = substrings.index;
    this.parts = [new Inventory(size, 10, 0.3), new Inventory(size, 1000, 0.5), new Inventory(size, 10, 0.3)];
    this.morphs = [new Inventory(size, 10, 0), new Inventory(size, 1000, 0.5), new Inventory(size, 10, 0)];
    this.analyses = substrings.letters.map(() => undefined);
  }

  /** Draws a word's analysis given all others, and returns its morphs, each with its category as its state. */
  resample(word: number, sweep: number): Span[] {
    if (this.draws++ % WORDS_BETWEEN_RULE_UPDATES === 0) this.updateRules();
    for (const part of this.analyses[word] ?? []) this.forget(word, part);
    const path = this.draw(this.wordLattice, word, 0, this.substrings.letters[word].length);
    const parts = partsOf(path);
    const fits = parts.every(({ start, end }) => end - start <= LONGEST_MORPH);
    this.analyses[word] = fits ? parts : undefined;
    if (!fits) return [];
    return parts.flatMap((part) =>
      this.remember(word, part, path, sweep).morphs.map(({ start, end, state }) => ({
        start: part.start + start,
        end: part.start + end,
        state: CATEGORY_OF[state],
      })),
    );
  }

  private updateRules(): void {
    const words = this.parts[BASE].tokens;
    this.rules.update(
      this.parts.map(({ tokens }, part) => (part === BASE ? 1 : (tokens + 1) / (words + 2))),
      this.parts.map(({ novelty }) => novelty),
    );
  }

  private forget(word: number, part: Span): void {
    const id = this.substrings.idOf(word, part.start, part.end);
    const entry = this.entries[part.state].get(id);
    if (!this.parts[part.state].change(id, -1) || !entry) return;
    this.countMorphs(word, part, entry, -1);
    this.entries[part.state].delete(id);
  }

  /** Adds a part. If it is already known, its morphs are drawn afresh once in each sweep. */
  private remember(word: number, part: Span, path: readonly Span[], sweep: number): Entry {
    const id = this.substrings.idOf(word, part.start, part.end);
    this.parts[part.state].change(id, 1);
    let entry = this.entries[part.state].get(id);
    if (entry?.sweep === sweep) return entry;
    if (entry) {
      this.countMorphs(word, part, entry, -1);
      entry.morphs = this.draw(this.partLattices[part.state], word, part.start, part.end);
      entry.sweep = sweep;
    } else {
      const morphs = path
        .filter(({ state }) => PART_OF[state] === part.state)
        .map(({ start, end, state }) => ({ start: start - part.start, end: end - part.start, state }));
      this.entries[part.state].set(id, (entry = { morphs, sweep }));
    }
    this.countMorphs(word, part, entry, 1);
    return entry;
  }

  private countMorphs(word: number, part: Span, { morphs }: Entry, by: 1 | -1): void {
    this.rules.count(morphs, by);
    for (const { start, end, state } of morphs)
      this.morphs[CATEGORY_OF[state]].change(this.substrings.idOf(word, part.start + start, part.start + end), by);
  }

  private draw(lattice: Lattice, word: number, from: number, to: number): Span[] {
    const length = to - from;
    lattice.reset(length, LONGEST_MORPH);
    const { weights } = lattice;
    const { parts } = this;
    const [prefixes, stems, suffixes] = this.morphs;
    const [newPrefix, newStem, newSuffix] = [prefixes.novelty, stems.novelty, suffixes.novelty];
    for (let end = 1; end <= length; end++) {
      for (let start = Math.max(0, end - LONGEST_MORPH); start < end; start++) {
        const id = this.substrings.idOf(word, from + start, from + end);
        const at = lattice.at(start, end);
        const size = end - start;
        const spelling = this.spellings[id];
        if (start === 0) weights[at + PREFIXES] = parts[PREFIXES].reuse(id);
        if (end === length) weights[at + SUFFIXES] = parts[SUFFIXES].reuse(id);
        weights[at + BASE] = parts[BASE].reuse(id);
        weights[at + ROOT] =
          (stems.reuse(id) + newStem * LENGTHS[STEM][size] * spelling) * (size === 1 ? ONE_LETTER_STEM : 1);
        if (size > LONGEST_AFFIX) continue;
        const penalty = size === 1 ? ONE_LETTER_AFFIX : 1;
        weights[at + OUTER_PREFIX] = weights[at + INNER_PREFIX] =
          (prefixes.reuse(id) + newPrefix * LENGTHS[PREFIX][size] * spelling) * penalty;
        weights[at + OUTER_SUFFIX] = weights[at + INNER_SUFFIX] =
          (suffixes.reuse(id) + newSuffix * LENGTHS[SUFFIX][size] * spelling) * penalty;
      }
    }
    return lattice.sample(this.random);
  }
}

/** The stretch that each part covers, with the part as its state. */
function partsOf(path: readonly Span[]): Span[] {
  const parts: Span[] = [];
  for (const { start, end, state } of path) {
    const begun = parts.at(-1)?.state === PART_OF[state] ? parts.pop() : undefined;
    parts.push({ start: begun?.start ?? start, end, state: PART_OF[state] });
  }
  return parts;
}
