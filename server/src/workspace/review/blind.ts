/** Blind mode: a fixed random share of sentences gets no suggestions, so that their sway can be measured. */
import { decision } from "../../corpus/fields.ts";
import type { Layer } from "../../layers/layer.ts";
import type { Corpus } from "../corpus.ts";
import { isBlind } from "../snapshot.ts";
import { eachHeldOut, foldsFor } from "../study/held-out.ts";

interface Tally {
  words: number;
  agreed: number;
}

function described({ words, agreed }: Tally): string {
  if (words === 0) return "no decisions";
  const share = agreed / words;
  return `${(100 * share).toFixed(1)}% ± ${(196 * Math.sqrt((share * (1 - share)) / words)).toFixed(1)} of ${words} decisions`;
}

/** For each layer, how often people agree with a model that has not seen the sentence, without and with its help. */
export async function swayReport(corpus: Corpus, layers: readonly Layer[]): Promise<string[]> {
  const tallies = layers.map(() => [0, 1].map((): Tally => ({ words: 0, agreed: 0 })));
  await eachHeldOut(corpus, { layers, folds: await foldsFor(corpus) }, (advice) => {
    layers.forEach((layer, at) => {
      const tally = tallies[at][Number(!isBlind(advice.sentence, corpus.settings.blind))];
      for (const { word, choices } of advice.unprompted(layer)) {
        const decided = decision(advice.understood, word, layer.name);
        tally.words += Number(decided !== undefined);
        tally.agreed += Number(decided === choices[0].value);
      }
    });
  });
  return layers.map(
    ({ name }, at) =>
      `${name}: blind, ${described(tallies[at][0])} agree with the model; with suggestions, ${described(tallies[at][1])}`,
  );
}
