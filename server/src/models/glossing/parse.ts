/** Finds a word's likeliest analyses under the grammar: beams of suffixes and of prefixes, then each stem between. */
import type { Morpheme } from "../../corpus/morphemes.ts";
import { graphemes } from "../../corpus/spelling.ts";
import type { Grammar } from "./grammar.ts";
import { morph, REDUPLICATION, writeMorphs, type Morph } from "./morph.ts";

/** Longer words are not parsed, so that none can stall the model. */
export const LONGEST_WORD = 60;
const LONGEST_AFFIX = 10;
const LONGEST_NEW_AFFIX = 6;
const LATEST_INFIX = 3;
const MOST_STEM_CHANGES = 5;
const BEAM = 4;
/** In log probability: how far behind the best of its kind a chain, or a whole parse, may be. */
const CHAIN_MARGIN = 6;
const PARSE_MARGIN = 10;
/** What a stem is expected to cost at least, and a new one for each letter. They rule out most stems unscored. */
const LEAST_STEM_COST = 4;
const LEAST_LETTER_COST = 2;

type Side = "prefix" | "suffix";

interface Chain {
  readonly morphs: readonly Morph[];
  readonly score: number;
}

/** The ways to read one end of a word as affixes. */
interface Chains {
  readonly known: readonly Chain[];
  /** The best way that has one affix that no analysis has had. */
  readonly novel?: Chain;
}

const NOTHING: Chain = { morphs: [], score: 0 };

function bestScore({ known, novel }: Chains): number {
  return Math.max(known[0]?.score ?? -Infinity, novel?.score ?? -Infinity);
}

function best(chains: Chain[], count: number, margin: number): Chain[] {
  if (chains.length < 2) return chains;
  chains.sort((a, b) => b.score - a.score);
  return chains.filter(({ score }, rank) => rank < count && score > chains[0].score - margin);
}

/** Up to `count` analyses with different written forms, the likeliest first. */
export function parseWord(grammar: Grammar, word: string, count: number): (readonly Morph[])[] {
  if (word.length > LONGEST_WORD) return [];
  const parses = new Map<string, readonly Morph[]>();
  for (const { morphs } of best(new Parser(grammar, word).parses(), Infinity, PARSE_MARGIN)) {
    const written = writeMorphs(morphs);
    if (!parses.has(written) && parses.set(written, morphs).size === count) break;
  }
  return [...parses.values()];
}

class Parser {
  /** The offsets between graphemes. Positions below count these. */
  private readonly offsets = [0];
  private readonly end: number;
  private readonly found: Chain[] = [];
  /** A parse that scores less is too far behind the best so far. Scores only fall as morphs are added. */
  private floor = -Infinity;

  constructor(
    private readonly grammar: Grammar,
    private readonly word: string,
  ) {
    for (const letter of graphemes(word)) this.offsets.push(this.offsets.at(-1)! + letter.length);
    this.end = this.offsets.length - 1;
  }

  parses(): Chain[] {
    const [prefixes, suffixes] = [this.chains("prefix"), this.chains("suffix")];
    for (let from = 0; from < this.end; from++) {
      for (let to = this.end; to > from; to--) {
        const [heads, tails] = [prefixes[from], suffixes[this.end - to]];
        if (bestScore(heads) + bestScore(tails) - LEAST_STEM_COST > this.floor)
          this.addParses(heads, this.slice(from, to), tails);
      }
    }
    return this.found;
  }

  /** A new affix is only believed beside a stem that is spelt as it is known, or a new one with no change. */
  private addParses(heads: Chains, piece: string, tails: Chains): void {
    const { grammar } = this;
    const spelt: Morph[] = [];
    const unchanged: Morph[] = [];
    for (const [host, infixes] of this.hosts(piece)) {
      for (const text of grammar.stemsSpelt(host)) spelt.push(morph("stem", text, "", host, infixes));
      const plain = morph("stem", host, "", host, infixes);
      if (grammar.uses(plain) === 0) unchanged.push(plain);
    }
    const newStemCost = LEAST_STEM_COST + LEAST_LETTER_COST * piece.length;
    if (heads.known.length > 0 && tails.known.length > 0) {
      const near = grammar.stemsNear(piece).map((text) => morph("stem", text, "", piece));
      const known = [...spelt, ...near.filter(({ id }) => !spelt.some((stem) => stem.id === id))];
      this.join(heads.known, tails.known, LEAST_STEM_COST, () => known);
      this.join(heads.known, tails.known, newStemCost, (next) => [...unchanged, ...this.restored(piece, next)]);
    }
    if (tails.novel) this.join(heads.known, [tails.novel], LEAST_STEM_COST, () => spelt);
    if (tails.novel) this.join(heads.known, [tails.novel], newStemCost, () => unchanged);
    if (heads.novel) this.join([heads.novel], tails.known, LEAST_STEM_COST, () => spelt);
  }

  private join(
    heads: readonly Chain[],
    tails: readonly Chain[],
    leastCost: number,
    stemsBefore: (next?: Morph) => readonly Morph[],
  ): void {
    for (const tail of tails) {
      if (heads.length === 0 || heads[0].score + tail.score - leastCost <= this.floor) return;
      for (const stem of stemsBefore(tail.morphs[0])) {
        const rest = tail.score + this.step(stem, tail.morphs[0]);
        for (const head of heads) {
          if (head.score + rest <= this.floor) break;
          const score = head.score + rest + this.grammar.order(head.morphs.at(-1), stem);
          if (score > this.floor) this.found.push({ morphs: [...head.morphs, stem, ...tail.morphs], score });
          this.floor = Math.max(this.floor, score - PARSE_MARGIN);
        }
      }
    }
  }

  private slice(from: number, to: number): string {
    return this.word.slice(this.offsets[from], this.offsets[to]);
  }

  /** Adds a morph on the inner side of a chain. A prefix's link to what follows is scored once that is known. */
  private extend({ morphs, score }: Chain, added: Morph): Chain {
    const { grammar } = this;
    if (added.role === "prefix") {
      const step = grammar.order(morphs.at(-1), added) + grammar.realisation(added, undefined);
      return { morphs: [...morphs, added], score: score + step };
    }
    return { morphs: [added, ...morphs], score: score + this.step(added, morphs[0]) };
  }

  /** The log probability of a stem or suffix before the morph that follows it. */
  private step(added: Morph, next: Morph | undefined): number {
    const { grammar } = this;
    const identity = added.role === "stem" ? grammar.identity(added, next) : 0;
    return grammar.order(added, next) + identity + grammar.realisation(added, next);
  }

  /** For each number of letters at one end of the word, the best ways to read them as affixes. */
  private chains(side: Side): Chains[] {
    const silent = this.grammar.affixesSpelt(side, "");
    const all: Chains[] = [];
    for (let length = 0; length < this.end; length++) {
      const [known, novel]: Chain[][] = [length === 0 ? [NOTHING] : [], []];
      for (let outer = Math.max(length - LONGEST_AFFIX, 0); outer < length; outer++) {
        const before = all[outer];
        if (before.known.length === 0 && !before.novel) continue;
        const [from, to] = side === "prefix" ? [outer, length] : [this.end - length, this.end - outer];
        for (const affix of this.knownAffixes(side, from, to)) {
          for (const chain of before.known) known.push(this.extend(chain, affix));
          if (before.novel) novel.push(this.extend(before.novel, affix));
        }
        const fresh =
          before.known.length > 0 &&
          to - from <= LONGEST_NEW_AFFIX &&
          this.grammar.newAffix(side, this.slice(from, to));
        if (fresh) novel.push(this.extend(before.known[0], fresh));
      }
      const spoken = best(known, BEAM, CHAIN_MARGIN);
      const withSilent = [...spoken];
      for (const chain of spoken) for (const affix of silent) withSilent.push(this.extend(chain, affix));
      all.push({ known: best(withSilent, BEAM, CHAIN_MARGIN), novel: best(novel, 1, Infinity)[0] });
    }
    return all;
  }

  private knownAffixes(side: Side, from: number, to: number): readonly Morph[] {
    const piece = this.slice(from, to);
    const found = this.grammar.affixesSpelt(side, piece);
    const isCopy =
      side === "prefix" ? this.word.startsWith(piece, this.offsets[to]) : this.word.endsWith(piece, this.offsets[from]);
    const copy = isCopy && morph(side, piece, REDUPLICATION, piece);
    return copy && this.grammar.uses(copy) > 0 ? [...found, copy] : found;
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

  /** What a new stem would be if it had changed as others do before this suffix. */
  private restored(piece: string, next: Morph | undefined): Morph[] {
    return this.grammar
      .changesBefore(next)
      .filter(({ to }) => piece.length > to.length && piece.endsWith(to))
      .slice(0, MOST_STEM_CHANGES)
      .map(({ from, to }) => morph("stem", piece.slice(0, piece.length - to.length) + from, "", piece))
      .filter((stem) => this.grammar.uses(stem) === 0);
  }
}
