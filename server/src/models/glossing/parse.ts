/** Finds a word's likeliest analyses under the grammar: beams of suffixes and of prefixes, then each stem between. */
import type { Morpheme } from "../../corpus/morphemes.ts";
import { graphemes } from "../../corpus/spelling.ts";
import type { Grammar } from "./grammar.ts";
import { affix, morph, REDUPLICATION, writeMorphs, type Morph } from "./morph.ts";

/** Longer words are not parsed, so that none can stall the model. */
export const LONGEST_WORD = 60;
const LONGEST_AFFIX = 10;
const LONGEST_NEW_AFFIX = 6;
const LATEST_INFIX = 3;
const BEAM = 5;
const MOST_STEM_CHANGES = 6;

interface Chain {
  readonly morphs: readonly Morph[];
  readonly score: number;
  /** Whether it has a morpheme that no analysis has had. A parse may have one such affix. */
  readonly isNovel: boolean;
}

const EMPTY: Chain = { morphs: [], score: 0, isNovel: false };

function best(chains: Chain[], count: number): Chain[] {
  return chains.sort((a, b) => b.score - a.score).slice(0, count);
}

/** Up to `count` analyses with different written forms, the likeliest first. */
export function parseWord(grammar: Grammar, word: string, count: number): (readonly Morph[])[] {
  const parses = new Map<string, readonly Morph[]>();
  if (word.length > LONGEST_WORD) return [];
  for (const { morphs } of best(new Parser(grammar, word).parses(), 2 * count)) {
    const written = writeMorphs(morphs);
    if (parses.size < count && !parses.has(written)) parses.set(written, morphs);
  }
  return [...parses.values()];
}

class Parser {
  /** The offsets between graphemes. Positions below count these. */
  private readonly offsets = [0];
  private readonly end: number;
  private readonly mark: string;

  constructor(
    private readonly grammar: Grammar,
    private readonly word: string,
  ) {
    for (const letter of graphemes(word)) this.offsets.push(this.offsets.at(-1)! + letter.length);
    this.end = this.offsets.length - 1;
    this.mark = grammar.usualMark();
  }

  parses(): Chain[] {
    const { grammar } = this;
    const [prefixes, suffixes] = [this.prefixChains(), this.suffixChains()];
    const parses: Chain[] = [];
    for (let from = 0; from < this.end; from++) {
      if (prefixes[from].length === 0) continue;
      for (let to = from + 1; to <= this.end; to++) {
        if (suffixes[to].length === 0) continue;
        const piece = this.slice(from, to);
        const known = this.knownStems(piece);
        const isPlain = prefixes[from].some(({ isNovel }) => !isNovel);
        if (!isPlain && known.length === 0) continue;
        const tails = suffixes[to].flatMap((tail) =>
          [...known, ...(isPlain ? this.newStems(piece, tail) : [])].map((stem) => this.prepend(stem, tail)),
        );
        for (const tail of best(tails, BEAM)) {
          for (const head of prefixes[from]) {
            if (head.isNovel && (tail.isNovel || grammar.uses(tail.morphs[0]) === 0)) continue;
            const score = head.score + tail.score + grammar.order(head.morphs.at(-1), tail.morphs[0]);
            parses.push({ morphs: [...head.morphs, ...tail.morphs], score, isNovel: head.isNovel || tail.isNovel });
          }
        }
      }
    }
    return parses;
  }

  private slice(from: number, to: number): string {
    return this.word.slice(this.offsets[from], this.offsets[to]);
  }

  private prepend(first: Morph, tail: Chain): Chain {
    const { grammar } = this;
    const next = tail.morphs[0];
    const identity = first.role === "stem" ? grammar.identity(first, next) : 0;
    const score = tail.score + grammar.order(first, next) + identity + grammar.realisation(first, next);
    const isNovel = tail.isNovel || (first.role !== "stem" && grammar.uses(first) === 0);
    return { morphs: [first, ...tail.morphs], score, isNovel };
  }

  /** The link to what follows is scored once that is known. */
  private append(head: Chain, last: Morph): Chain {
    const { grammar } = this;
    const score = head.score + grammar.order(head.morphs.at(-1), last) + grammar.realisation(last, undefined);
    return { morphs: [...head.morphs, last], score, isNovel: head.isNovel || grammar.uses(last) === 0 };
  }

  /** For each position, the best ways to read the rest of the word as suffixes. */
  private suffixChains(): Chain[][] {
    const chains: Chain[][] = [];
    const silent = this.affixes("suffix", 0, 0);
    for (let from = this.end; from > 0; from--) {
      const found = from === this.end ? [EMPTY] : [];
      for (let to = from + 1; to <= Math.min(from + LONGEST_AFFIX, this.end); to++) {
        if (chains[to].length === 0) continue;
        for (const suffix of this.affixes("suffix", from, to)) {
          const isNew = this.grammar.uses(suffix) === 0;
          for (const tail of chains[to]) if (!isNew || !tail.isNovel) found.push(this.prepend(suffix, tail));
        }
      }
      const spoken = best(found, BEAM);
      chains[from] = best(
        [...spoken, ...spoken.flatMap((tail) => silent.map((suffix) => this.prepend(suffix, tail)))],
        BEAM,
      );
    }
    return chains;
  }

  /** For each position, the best ways to read the word so far as prefixes. */
  private prefixChains(): Chain[][] {
    const chains: Chain[][] = [];
    const silent = this.affixes("prefix", 0, 0);
    for (let to = 0; to < this.end; to++) {
      const found = to === 0 ? [EMPTY] : [];
      for (let from = Math.max(to - LONGEST_AFFIX, 0); from < to; from++) {
        if (chains[from].length === 0) continue;
        for (const prefix of this.affixes("prefix", from, to)) {
          const isNew = this.grammar.uses(prefix) === 0;
          for (const head of chains[from]) if (!isNew || !head.isNovel) found.push(this.append(head, prefix));
        }
      }
      const spoken = best(found, BEAM);
      chains[to] = best(
        [...spoken, ...spoken.flatMap((head) => silent.map((prefix) => this.append(head, prefix)))],
        BEAM,
      );
    }
    return chains;
  }

  private affixes(role: "prefix" | "suffix", from: number, to: number): Morph[] {
    const piece = this.slice(from, to);
    const names = this.grammar.realisedBy(role, piece).filter((name) => name !== REDUPLICATION);
    const found = names.map((name) => affix(role, name, piece));
    if (from === to) return found;
    const [start, end] = [this.offsets[from], this.offsets[to]];
    const isCopy = role === "prefix" ? this.word.startsWith(piece, end) : this.word.endsWith(piece, start);
    const copy = isCopy ? morph(role, piece, REDUPLICATION, piece) : undefined;
    if (copy && this.grammar.uses(copy) > 0) found.push(copy);
    if (to - from <= LONGEST_NEW_AFFIX && !found.some(({ text }) => text === piece) && /^[\p{L}\p{M}'’]+$/u.test(piece))
      found.push(morph(role, piece, this.mark, piece));
    return found;
  }

  /** The piece as it is, and without each known infix. */
  private hosts(piece: string): [string, Morpheme[] | undefined][] {
    const hosts: [string, Morpheme[] | undefined][] = [[piece, undefined]];
    for (const text of this.grammar.infixes()) {
      const infixAt = piece.indexOf(text, 1);
      if (infixAt > 0 && infixAt <= LATEST_INFIX && infixAt + text.length < piece.length)
        hosts.push([piece.slice(0, infixAt) + piece.slice(infixAt + text.length), [{ text, mark: "", infixAt }]]);
    }
    return hosts;
  }

  private knownStems(piece: string): Morph[] {
    return this.hosts(piece).flatMap(([host, infixes]) => {
      const texts = new Set([
        ...this.grammar.realisedBy("stem", host),
        ...(infixes ? [] : this.grammar.stemsNear(host)),
      ]);
      return Array.from(texts, (text) => morph("stem", text, "", host, infixes));
    });
  }

  /** The piece itself, and what it would be if it had changed as other stems do before this suffix. */
  private newStems(piece: string, { morphs: [next] }: Chain): Morph[] {
    const restored = this.grammar
      .changesBefore(next)
      .filter(({ to }) => piece.length > to.length && piece.endsWith(to))
      .slice(0, MOST_STEM_CHANGES)
      .map(({ from, to }) => morph("stem", piece.slice(0, piece.length - to.length) + from, "", piece));
    const plain = this.hosts(piece).map(([host, infixes]) => morph("stem", host, "", host, infixes));
    return [...plain, ...restored].filter((stem) => this.grammar.uses(stem) === 0);
  }
}
