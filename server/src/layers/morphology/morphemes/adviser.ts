/** Turns analyses into what the editor shows. */
import { joinMorphemes, splitMorphemes } from "../../../corpus/morphemes.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import type { Adviser, Choice, Suggestion } from "../../layer.ts";
import type { Ranked } from "../ranker.ts";
import { UNKNOWN_LABEL, type Analyser, type Analysis, type Labelling } from "./analyser.ts";

const MOST_CHOICES = 8;

/** Labels joined with the marks of their split. An infix's label goes before its host's. */
export function writeLabels({ split, labels }: Labelling): string {
  const morphemes = splitMorphemes(split.value);
  return joinMorphemes(
    morphemes.map(({ mark, infixAt }, at) => ({
      text: labels[at],
      mark,
      infixAt: infixAt === undefined ? undefined : 0,
    })),
  );
}

/** Adds up the chances of equal values. The first stays first. */
function choicesOf(ranked: readonly Ranked<string>[]): Choice[] {
  const chances = new Map<string, number>();
  for (const { candidate, probability } of ranked) chances.set(candidate, (chances.get(candidate) ?? 0) + probability);
  return Array.from(chances, ([value, chance]) => ({ value, probability: Math.min(chance, 1) })).slice(0, MOST_CHOICES);
}

export class MorphemeAdviser implements Adviser {
  private analyses = new WeakMap<Sentence, Analysis>();

  constructor(private readonly analyser: Analyser) {}

  learn(sentence: Sentence, before: Sentence | undefined): void {
    if (this.analyser.learn(sentence, before)) this.analyses = new WeakMap();
  }

  suggest(sentence: Sentence, layer: string): Suggestion[] {
    const analysis = this.analysisOf(sentence);
    return this.values(analysis, layer).map((ranked, word) => ({ word, choices: choicesOf(ranked) }));
  }

  private analysisOf(sentence: Sentence): Analysis {
    let analysis = this.analyses.get(sentence);
    if (!analysis) this.analyses.set(sentence, (analysis = this.analyser.analyse(sentence)));
    return analysis;
  }

  private values(analysis: Analysis, layer: string): Ranked<string>[][] {
    const { analyser } = this;
    const { scene, words } = analysis;
    if (layer === "mseg")
      return words.map(({ splits }) =>
        splits.map(({ candidate, probability }) => ({ candidate: candidate.value, probability })),
      );
    const labellings = layer === "mpos" ? analyser.categories(analysis) : words.map(({ glosses }) => glosses);
    return labellings.map((ranked, word) => {
      const values = ranked
        .filter(
          ({ candidate, probability }) => probability > 0 || candidate.labels.some((label) => label !== UNKNOWN_LABEL),
        )
        .map(({ candidate, probability }) => ({ candidate: writeLabels(candidate), probability }));
      const whole = layer === "mgloss" ? analyser.wholeGlosses(scene.words[word]) : [];
      const all = whole[0]?.probability > 0.5 ? [...whole, ...values] : [...values, ...whole];
      return all.map(({ candidate, probability }) => ({
        candidate: analyser.memory.dressed(candidate, scene.words[word], layer),
        probability,
      }));
    });
  }
}
