import { decision } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../../layers/corpus-text.ts";
import type { Advice } from "../advice.ts";

/** Compares each decision with the suggestion that was on show before it, which the model made without having seen it. */
export class Scorecard {
  private readonly layers = new Map<string, Map<string, { readonly suggested: string; decided: string }>>();

  /** A value that is accepted and then fixed counts as fixed; one that is undone counts no more. */
  record(shown: Advice, sentence: Sentence): void {
    for (const layer of shown.accepting) {
      const entries = this.layers.get(layer.name) ?? this.layers.set(layer.name, new Map()).get(layer.name)!;
      sentence.words.forEach((_, word) => {
        const key = `${sentenceKey(sentence)} ${word}`;
        const decided = decision(sentence, word, layer.name);
        const suggested = entries.get(key)?.suggested ?? shown.alreadySuggested(layer, word);
        if (decided === undefined) entries.delete(key);
        else if (suggested !== undefined) entries.set(key, { suggested, decided });
      });
    }
  }

  /** For each decision in order, whether its suggestion needed a fix. */
  fixes(layer: string): boolean[] {
    return Array.from(this.layers.get(layer)?.values() ?? [], ({ suggested, decided }) => suggested !== decided);
  }
}
