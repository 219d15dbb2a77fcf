/** The expressions that people accepted, and where their words meet again. */
import type { Expression } from "../../corpus/expressions.ts";
import type { Occurrence } from "../../models/phrases/trie.ts";
import { keyOf } from "./units.ts";

export interface Use {
  /** Its units as they stood, with the gaps. */
  readonly spelling: string;
  readonly tags: string;
  readonly category?: string;
}

export interface Entry {
  readonly key: string;
  /** The longest first. */
  readonly units: readonly string[];
  /** One for each accepted occurrence. */
  readonly uses: Use[];
  /** How often its words met in a decided place without being this expression. */
  refusals: number;
}

export interface Meeting {
  readonly entry: Entry;
  readonly words: Occurrence;
}

/** How far from an expression's longest word the others are looked for. */
const REACH = 20;
const NEAREST_TRIED = 2;
const MOST_MEETINGS = 8;
/** Where there are no lemmas, words that start with the same few letters may be forms of one word. */
const STEM_LENGTH = 4;
const LONGEST_PARTICLE = 12;

function stemOf(unit: string): string {
  return unit.slice(0, STEM_LENGTH);
}

export class Lexicon {
  readonly entries = new Map<string, Entry>();
  private readonly byStem = new Map<string, Entry[]>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.insert({ ...entry, uses: [...entry.uses] });
  }

  add(units: readonly string[], { words }: Expression, use: Use): void {
    const key = keyOf(units, words);
    const own = words.map((word) => units[word]).sort((a, b) => b.length - a.length);
    (this.entries.get(key) ?? this.insert({ key, units: own, uses: [], refusals: 0 })).uses.push(use);
  }

  remove(units: readonly string[], { words }: Expression, { spelling, category }: Use): void {
    const uses = this.entries.get(keyOf(units, words))?.uses ?? [];
    const at = uses.findIndex((use) => use.spelling === spelling && use.category === category);
    if (at >= 0) uses.splice(at, 1);
  }

  /** The places where all the words of an entry are near each other, in any order. */
  meetings(units: readonly string[], areLemmas: readonly boolean[]): Meeting[] {
    const stems = units.map(stemOf);
    const fits = (at: number, unit: string, stem: string): boolean =>
      areLemmas[at] ? units[at] === unit : stems[at] === stem;
    return stems.flatMap((anchorStem, anchor) =>
      (this.byStem.get(anchorStem) ?? []).flatMap((entry) => {
        if (entry.uses.length === 0 || !fits(anchor, entry.units[0], anchorStem)) return [];
        let partial = [[anchor]];
        for (let nth = 1; nth < entry.units.length && partial.length > 0; nth++) {
          const [unit, stem] = [entry.units[nth], stemOf(entry.units[nth])];
          const places = nearest(anchor, units.length, (at) => fits(at, unit, stem));
          partial = partial.flatMap((words) => extensions(words, places)).slice(0, MOST_MEETINGS);
        }
        return partial.map((words) => ({ entry, words: words.sort((a, b) => a - b) }));
      }),
    );
  }

  /** Whether two words are known when written as one, or one word when written as two, as particle verbs are. */
  hasOtherSpelling([first, second, ...others]: readonly string[]): boolean {
    if (second !== undefined)
      return others.length === 0 && (this.entries.has(first + second) || this.entries.has(second + first));
    for (let cut = 1; cut < Math.min(first.length, LONGEST_PARTICLE); cut++)
      if (this.entries.has(keyOf([first.slice(0, cut), first.slice(cut)], [0, 1]))) return true;
    return false;
  }

  private insert(entry: Entry): Entry {
    const stem = stemOf(entry.units[0]);
    this.entries.set(entry.key, entry);
    if (!this.byStem.get(stem)?.push(entry)) this.byStem.set(stem, [entry]);
    return entry;
  }
}

function nearest(anchor: number, length: number, fits: (at: number) => boolean): number[] {
  const places: number[] = [];
  for (let distance = 1; distance <= REACH; distance++) {
    if (anchor + distance < length && fits(anchor + distance)) places.push(anchor + distance);
    if (anchor - distance >= 0 && fits(anchor - distance)) places.push(anchor - distance);
  }
  return places;
}

function extensions(words: readonly number[], places: readonly number[]): number[][] {
  const free = places.filter((at) => !words.includes(at));
  return free.slice(0, NEAREST_TRIED).map((at) => [...words, at]);
}
