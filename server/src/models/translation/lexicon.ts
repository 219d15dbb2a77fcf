/** A dictionary read off the links, from either side. */
import { Vocabulary, type Text } from "../../corpus/text.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { likelyTargets, occurrences, rowEntries, rowTargets, type Rows, type SparseRows } from "./links.ts";

export interface Sense {
  /** One word or several, with `…` for a gap. */
  readonly translation: string;
  readonly probability: number;
  /** How many of the word's tokens it is expected to translate. */
  readonly count: number;
  /** The token with the surest link to it. */
  readonly example: number;
}

/** A common word is judged by this many tokens, spread over the corpus. */
const MOST_TOKENS = 400;
const MOST_RELATIVES = 30;

/** Tokens, in order, as one phrase. */
export function phraseOf(positions: readonly number[], spell: (position: number) => string): string {
  return positions.map((at, k) => (k > 0 && at > positions[k - 1] + 1 ? `… ${spell(at)}` : spell(at))).join(" ");
}

/** A row for each type, listing those of its tokens that have some link, however weak. */
export function linkedTokens(own: Text, links: SparseRows): Rows {
  const unlinked = own.types.length;
  const tokens = own.tokens.map((type, token) => (links.starts[token + 1] > links.starts[token] ? type : unlinked));
  const { starts, targets } = occurrences({ ...own, tokens, types: [...own.types, ""] });
  return { starts, targets };
}

export class Lexicon {
  private readonly types: Vocabulary;

  /** `links` has a row for each token of `own`. */
  constructor(
    readonly own: Text,
    readonly other: Text,
    readonly links: SparseRows,
    private readonly linked = linkedTokens(own, links),
  ) {
    this.types = new Vocabulary(own.types);
  }

  /** The linked tokens of a folded word. */
  tokensOf(word: string): Int32Array {
    const type = this.types.idOf(word);
    return type < 0 ? new Int32Array(0) : rowTargets(this.linked, type);
  }

  /** The words that hold this stem. */
  relativesOf(stem: string): string[] {
    return this.own.types.filter((word) => word.includes(stem)).slice(0, MOST_RELATIVES);
  }

  /** The translations of these words taken together, best first. What their probabilities leave is no translation. */
  senses(...words: string[]): Sense[] {
    const lists = words.map((word) => this.tokensOf(word));
    const count = lists.reduce((total, { length }) => total + length, 0);
    const sample: number[] = [];
    let at = 0;
    for (const tokens of lists) {
      for (; at < tokens.length; at += Math.ceil(count / MOST_TOKENS)) sample.push(tokens[at]);
      at -= tokens.length;
    }
    const found = new Map<string, { amount: number; example: number; surest: number }>();
    for (const token of sample) {
      for (const [translation, weight] of this.readings(token)) {
        const sense = found.get(translation) ?? { amount: 0, example: token, surest: 0 };
        if (weight > sense.surest) [sense.example, sense.surest] = [token, weight];
        sense.amount += weight;
        found.set(translation, sense);
      }
    }
    return Array.from(found, ([translation, { amount, example }]) => ({
      translation,
      example,
      probability: amount / sample.length,
      count: (amount * count) / sample.length,
    })).sort((a, b) => b.probability - a.probability);
  }

  /** One token's likely links make one phrase. A token with none shares itself among its weak links. */
  private readings(token: number): [translation: string, weight: number][] {
    const spell = (at: number): string => this.other.types[this.other.tokens[at]];
    const entries = rowEntries(this.links, token);
    const likely = likelyTargets(this.links, token);
    if (likely.length > 0) return [[phraseOf(likely, spell), Math.max(...entries.map(([, weight]) => weight))]];
    const total = entries.reduce((sum, [, weight]) => sum + weight, 0);
    return entries.map(([at, weight]) => [spell(at), weight / Math.max(1, total)]);
  }
}

export interface Entry {
  readonly source: string;
  readonly target: string;
  readonly score: number;
}

/** Evidence from one token counts for half. */
const DOUBT = 1;
const LEAST_LISTED = 0.1;

/** Every word's translations, most confident first: the score is a probability, lowered where there are few tokens. */
export function allEntries(lexicon: Lexicon): Entry[] {
  const words = lexicon.own.types.filter((word) => !isPunctuation(word));
  const entries = words.flatMap((source) =>
    lexicon
      .senses(source)
      .filter(({ probability }, rank) => rank === 0 || probability >= LEAST_LISTED)
      .map(({ translation, probability, count }) => ({
        source,
        target: translation,
        score: count / (count / probability + DOUBT),
      })),
  );
  return entries.sort((a, b) => b.score - a.score);
}
