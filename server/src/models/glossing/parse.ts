/** Finds a word's likeliest analyses under the grammar: beams of suffixes and of prefixes, then each stem between. */
import type { Morpheme } from "../../corpus/morphemes.ts";
import { graphemes } from "../../corpus/spelling.ts";
import type { Grammar } from "./grammar.ts";
import { morph, REDUPLICATION, writeMorphs, type Morph, type Side } from "./morph.ts";

/** Longer words are not parsed, so that none can stall the model. */
export const LONGEST_WORD = 60;
const LONGEST_AFFIX = 10;
const LATEST_INFIX = 3;
const MOST_STEM_CHANGES = 5;
const BEAM = 4;
/** In log probability: how far behind the best of its kind a chain, or a whole parse, may be. */
const CHAIN_MARGIN = 6;
const PARSE_MARGIN = 10;
/** What a stem is expected to cost at least; a new one, for each letter; and a new spelling. They rule out most stems unscored. */
const LEAST_STEM_COST = 4;
const LEAST_LETTER_COST = 2;
const LEAST_CHANGE_COST = 3;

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

const COPIES = { prefix: morph("prefix", "", REDUPLICATION, ""), suffix: morph("suffix", "", REDUPLICATION, "") };
const NOTHING: Chain = { morphs: [], score: 0 };

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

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
  private readonly reduplicates: Readonly<Record<Side, boolean>>;

  constructor(
    private readonly grammar: Grammar,
    private readonly word: string,
  ) {
    for (const letter of graphemes(word)) this.offsets.push(this.offsets.at(-1)! + letter.length);
    this.end = this.offsets.length - 1;
    this.reduplicates = { prefix: grammar.uses(COPIES.prefix) > 0, suffix: grammar.uses(COPIES.suffix) > 0 };
  }

  parses(): Chain[] {
    const [prefixes, suffixes] = [this.chains("prefix"), this.chains("suffix")];
    // Known stems go first: they raise the floor, which spares the scoring of most others.
    for (const add of [this.addSpelt, this.addOthers]) {
      for (let from = 0; from < this.end; from++) {
        const head = bestScore(prefixes[from]) - LEAST_STEM_COST;
        for (let to = this.end; to > from && head > this.floor; to--) {
          const tails = suffixes[this.end - to];
          if (head + bestScore(tails) > this.floor) add.call(this, prefixes[from], this.slice(from, to), tails);
        }
      }
    }
    return this.found;
  }

  /** Stems that have been spelt so. They may have a new affix on either side. */
  private addSpelt(heads: Chains, piece: string, tails: Chains): void {
    const spelt: Morph[] = [];
    for (const [host, infixes] of this.hosts(piece))
      for (const text of this.grammar.stemsSpelt(host)) spelt.push(morph("stem", text, "", host, infixes));
    if (spelt.length === 0) return;
    this.join(heads.known, tails.known, LEAST_STEM_COST, () => spelt);
    if (tails.novel) this.join(heads.known, [tails.novel], LEAST_STEM_COST, () => spelt);
    if (heads.novel) this.join([heads.novel], tails.known, LEAST_STEM_COST, () => spelt);
  }

  /** Known stems in a new spelling, and new stems. A new suffix is only believed after a new stem with no change. */
  private addOthers(heads: Chains, piece: string, tails: Chains): void {
    const { grammar } = this;
    const near = once(() => {
      const spelt = grammar.stemsSpelt(piece);
      const texts = grammar.stemsNear(piece).filter((text) => !spelt.includes(text));
      return texts.map((text) => morph("stem", text, "", piece));
    });
    const unchanged = once(() =>
      this.hosts(piece)
        .map(([host, infixes]) => morph("stem", host, "", host, infixes))
        .filter((stem) => grammar.uses(stem) === 0),
    );
    const newStemCost = LEAST_STEM_COST + LEAST_LETTER_COST * piece.length;
    this.join(heads.known, tails.known, LEAST_STEM_COST + LEAST_CHANGE_COST, near);
    this.join(heads.known, tails.known, newStemCost, (next) => [...unchanged(), ...this.restored(piece, next)]);
    if (tails.novel) this.join(heads.known, [tails.novel], newStemCost, unchanged);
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
    const silent = this.grammar.affixesAt(side, "", 0, 0).known;
    const all: Chains[] = [];
    for (let length = 0; length < this.end; length++) {
      const known = length === 0 ? [NOTHING] : [];
      let novel: Chain | undefined;
      for (let outer = Math.max(length - LONGEST_AFFIX, 0); outer < length; outer++) {
        const before = all[outer];
        if (before.known.length === 0 && !before.novel) continue;
        const start = this.offsets[side === "prefix" ? outer : this.end - length];
        const end = this.offsets[side === "prefix" ? length : this.end - outer];
        const { known: affixes, fresh } = this.grammar.affixesAt(side, this.word, start, end);
        const copy = this.copyAt(side, start, end);
        for (const affix of copy ? [...affixes, copy] : affixes) {
          for (const chain of before.known) known.push(this.extend(chain, affix));
          if (before.novel) novel = this.better(novel, before.novel, affix);
        }
        if (fresh && before.known.length > 0) novel = this.better(novel, before.known[0], fresh);
      }
      const spoken = best(known, BEAM, CHAIN_MARGIN);
      const withSilent = [...spoken];
      for (const chain of spoken) for (const affix of silent) withSilent.push(this.extend(chain, affix));
      all.push({ known: best(withSilent, BEAM, CHAIN_MARGIN), novel });
    }
    return all;
  }

  private better(rival: Chain | undefined, chain: Chain, added: Morph): Chain {
    if (rival && rival.score >= chain.score) return rival;
    const extended = this.extend(chain, added);
    return rival && rival.score >= extended.score ? rival : extended;
  }

  /** These letters as a reduplicant, if they repeat those beside them and the language has any. */
  private copyAt(side: Side, start: number, end: number): Morph | undefined {
    if (!this.reduplicates[side]) return undefined;
    const piece = this.word.slice(start, end);
    const isCopy = side === "prefix" ? this.word.startsWith(piece, end) : this.word.endsWith(piece, start);
    return isCopy ? morph(side, piece, REDUPLICATION, piece) : undefined;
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
    const stems: Morph[] = [];
    for (const { from, to } of this.grammar.changesBefore(next)) {
      if (piece.length <= to.length || !piece.endsWith(to)) continue;
      if (stems.push(morph("stem", piece.slice(0, piece.length - to.length) + from, "", piece)) === MOST_STEM_CHANGES)
        break;
    }
    return stems.filter((stem) => this.grammar.uses(stem) === 0);
  }
}
