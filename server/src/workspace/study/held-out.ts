/** Second opinions: what the models say about decisions when they are trained without them. */
import { hasDecision } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../../layers/corpus-text.ts";
import type { Layer } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import type { Corpus } from "../corpus.ts";
import { eachInSlices } from "../slices.ts";

const LARGE_CORPUS_SENTENCES = 5000;

export interface Study {
  readonly layers: readonly Layer[];
  readonly methods?: Readonly<Record<string, string>>;
  readonly folds: number;
  /** Further sentences to visit, beside those with a decision. */
  readonly alsoVisits?: (sentence: Sentence) => boolean;
  readonly isCancelled?: () => boolean;
}

/** Visits each annotated sentence once, with models that have not seen its labels. `name` is its file's. */
export async function eachHeldOut(
  corpus: Corpus,
  study: Study,
  visit: (advice: Advice, name: string) => void,
): Promise<void> {
  const { layers, methods, folds, alsoVisits, isCancelled } = study;
  const copy = corpus.copy({ layers: layers.map(({ name }) => name), methods: methods ?? corpus.settings.methods });
  const counted = new Set((await copy.snapshot()).entries.map(({ passage }) => passage));
  for (let fold = 0; fold < folds && !isCancelled?.(); fold++) {
    // Repeats of a sentence have one key, so none of them vouches for another.
    const isInFold = (sentence: Sentence): boolean => sentenceKey(sentence) % folds === fold;
    copy.withhold(isInFold);
    await copy.train().whenIdle();
    for (const [name, file] of copy.files) {
      await eachInSlices(file.passages.entries(), ([index, passage]) => {
        const { sentence } = passage;
        if (!sentence || !isInFold(sentence) || !counted.has(passage)) return;
        if (layers.some((layer) => hasDecision(sentence, layer.name)) || alsoVisits?.(sentence))
          visit(copy.adviceOnce(file, index)!, name);
      });
    }
  }
}

/** More folds leave each model more to learn from, which matters most in a small corpus. */
export async function foldsFor(corpus: Corpus): Promise<number> {
  return (await corpus.snapshot()).entries.length > LARGE_CORPUS_SENTENCES ? 2 : 5;
}
