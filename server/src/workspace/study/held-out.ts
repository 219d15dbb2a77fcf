/** Second opinions: what the models say about decisions when they are trained without them. */
import { hasDecision } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../../layers/corpus-text.ts";
import type { Layer } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import type { Corpus } from "../corpus.ts";
import { eachInSlices } from "../slices.ts";
import type { Trainer } from "../training/trainer.ts";

const LARGE_CORPUS_SENTENCES = 5000;

export interface Study {
  readonly layers: readonly Layer[];
  readonly methods?: Readonly<Record<string, string>>;
  readonly folds: number;
  /** Further sentences to visit, beside those with a decision. */
  readonly alsoVisits?: (sentence: Sentence) => boolean;
  readonly isCancelled?: () => boolean;
}

/** The corpus, with advice from these very models whatever it trains later. */
function withModelsAsNow(corpus: Corpus, layers: readonly Layer[]): Corpus {
  const models = new Map(layers.map(({ model }) => [model, corpus.trainer!.modelFor(model)]));
  const trainer: Pick<Trainer, "modelFor"> = { modelFor: (model) => models.get(model) };
  return Object.create(corpus, { trainer: { value: trainer } }) as Corpus;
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
  // Repeats of a sentence have one key, so none of them vouches for another.
  const foldOf = (sentence: Sentence): number => sentenceKey(sentence) % folds;
  const trainWithout = async (fold: number): Promise<Corpus | undefined> => {
    if (fold === folds || isCancelled?.()) return undefined;
    copy.withhold((sentence) => foldOf(sentence) === fold);
    await copy.train().whenIdle();
    return withModelsAsNow(copy, layers);
  };
  const visitFold = async (trained: Corpus, fold: number): Promise<void> => {
    for (const [name, file] of trained.files) {
      await eachInSlices(file.passages.entries(), ([index, passage]) => {
        const { sentence } = passage;
        if (!sentence || foldOf(sentence) !== fold || !counted.has(passage)) return;
        if (layers.some((layer) => hasDecision(sentence, layer.name)) || alsoVisits?.(sentence))
          visit(trained.adviceOnce(file, index)!, name);
      });
    }
  };
  // The workers train for the next fold while this thread visits one.
  for (let fold = 0, trained = await trainWithout(0); trained; fold++)
    [trained] = await Promise.all([trainWithout(fold + 1), visitFold(trained, fold)]);
}

/** More folds leave each model more to learn from, which matters most in a small corpus. */
export async function foldsFor(corpus: Corpus): Promise<number> {
  return (await corpus.snapshot()).entries.length > LARGE_CORPUS_SENTENCES ? 2 : 5;
}
