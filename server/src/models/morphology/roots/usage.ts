/** How often words are used, and among which other words. */
import { sentenceCount, sentenceTokens, typeCounts, Vocabulary, type Text } from "../../../corpus/text.ts";
import { addTo } from "../tallies.ts";

const WINDOW = 4;
/** Contexts are taken from the start of a longer text. */
const MOST_TOKENS = 1_000_000;
/** The commonest words tell the inflection more than the meaning. */
const FUNCTION_WORD_SHARE = 0.002;

export class Usage {
  private readonly types: Vocabulary;
  private readonly counts: Int32Array;
  private readonly contexts = new Map<number, Map<number, number>>();

  /** Contexts are kept for `words` only. */
  constructor(text: Text, words: readonly string[]) {
    this.types = new Vocabulary(text.types);
    this.counts = typeCounts(text);
    for (const word of words) this.contexts.set(this.types.idOf(word), new Map());
    const most = Math.max(10, FUNCTION_WORD_SHARE * text.tokens.length);
    for (let sentence = 0; sentence < sentenceCount(text) && text.starts[sentence] < MOST_TOKENS; sentence++) {
      sentenceTokens(text, sentence).forEach((type, at, tokens) => {
        const context = this.contexts.get(type);
        for (let near = Math.max(0, at - WINDOW); context && near <= Math.min(tokens.length - 1, at + WINDOW); near++)
          if (near !== at && this.counts[tokens[near]] <= most) addTo(context, tokens[near]);
      });
    }
    for (const context of this.contexts.values()) {
      let squares = 0;
      for (const [type, count] of context) {
        const weight = Math.log1p(count) * Math.log(text.tokens.length / this.counts[type]);
        context.set(type, weight);
        squares += weight ** 2;
      }
      for (const [type, weight] of context) context.set(type, weight / Math.sqrt(squares));
    }
  }

  countOf(word: string): number {
    return this.counts[this.types.idOf(word)] ?? 0;
  }

  /** The cosine of the two words' contexts. */
  similarity(a: string, b: string): number {
    const [one, other] = [a, b].map((word) => this.contexts.get(this.types.idOf(word)));
    if (!one || !other) return 0;
    const [smaller, larger] = one.size < other.size ? [one, other] : [other, one];
    let cosine = 0;
    for (const [type, weight] of smaller) cosine += weight * (larger.get(type) ?? 0);
    return cosine;
  }
}
