/** Turns analyses into what the editor shows. */
import type { Sentence } from "../../../corpus/sentence.ts";
import type { Action, Adviser, Caret, Section, Suggestion, Surroundings, Table } from "../../layer.ts";
import { LONGEST_SENTENCE } from "../apprentice.ts";
import { choicesOf, type Ranked } from "../ranker.ts";
import { Recall } from "../../recall.ts";
import type { Scene } from "../scene.ts";
import { boundaryActions, renamingActions } from "./actions.ts";
import { UNKNOWN_LABEL, writeLabels, type Analyser, type Analysis, type Labelling, type Split } from "./analyser.ts";
import { slotsOf } from "./gloss-counts.ts";
import { inventory, morphemeSections, paradigmSections } from "./inventory.ts";
import { NO_ENTRY, senseName } from "./lexicon.ts";
import { labelReasons, splitReasons } from "./reasons.ts";
import { completions } from "./vocabulary.ts";

const LONGEST_WITHOUT_LABELS = 5000;

export class MorphemeAdviser implements Adviser {
  private readonly analyses = new Recall((sentence) => ({
    analysis: this.analyser.analyse(sentence, this.isGlossing),
    suggestions: {} as Record<string, readonly Suggestion[] | undefined>,
  }));
  private readonly splits = new Recall((sentence) => {
    const { scene, splits } = this.analyser.split(sentence);
    return this.wanted(
      scene,
      "mseg",
      splits.map((ranked, word) => this.splitSuggestion(scene, word, ranked)),
    );
  });

  /** Where nobody glosses, splits are chosen without glossing them. */
  constructor(
    private readonly analyser: Analyser,
    private readonly isGlossing: boolean,
    private readonly paradigms: Adviser | undefined,
  ) {}

  get longestSentence(): number {
    return this.analyser.memory.isBlank ? LONGEST_WITHOUT_LABELS : LONGEST_SENTENCE;
  }

  learn(sentence: Sentence, before: Sentence | undefined): void {
    if (this.analyser.learn(sentence, before))
      for (const recall of [this.analyses, this.splits]) recall.taught(sentence);
  }

  suggest(sentence: Sentence, layer: string, surroundings: Surroundings): readonly Suggestion[] {
    if (layer === "mseg" && !this.isGlossing) return this.splits.get(sentence, surroundings);
    const { analysis, suggestions } = this.analyses.get(sentence, surroundings);
    return (suggestions[layer] ??= this.wanted(analysis.scene, layer, this.suggestionsFrom(analysis, layer)));
  }

  private wanted({ words }: Scene, layer: string, all: Suggestion[]): Suggestion[] {
    return this.analyser.memory.skipsMarks(layer) ? all.filter(({ word }) => !words[word].isPunctuation) : all;
  }

  private suggestionsFrom(analysis: Analysis, layer: string): Suggestion[] {
    const { scene, words } = analysis;
    if (layer === "mseg") return words.map(({ splits }, word) => this.splitSuggestion(scene, word, splits));
    if (layer === "mentry")
      return words.map(({ glosses }, word) => ({ word, choices: choicesOf(this.entries(glosses)) }));
    const labellings = layer === "mpos" ? this.analyser.categories(analysis) : words.map(({ glosses }) => glosses);
    return labellings.map((ranked, word) => this.labelSuggestion(scene, word, layer, ranked));
  }

  describe(sentence: Sentence, word: number, surroundings: Surroundings): Section[] {
    const { memory } = this.analyser;
    const likely = this.paradigms?.describe?.(sentence, word, surroundings) ?? [];
    if (memory.isBlank) return [...likely];
    const { candidate } = this.analyses.get(sentence, surroundings).analysis.words[word].glosses[0];
    const decided = paradigmSections(memory, candidate.split.morphs);
    return [...morphemeSections(memory, candidate), ...(decided.length > 0 ? decided : likely)];
  }

  actions(
    sentence: Sentence,
    [word, ...others]: readonly number[],
    surroundings: Surroundings,
    caret?: Caret,
  ): Action[] {
    if (others.length > 0) return [];
    return [
      ...boundaryActions(this.analyser, this.analyses.get(sentence, surroundings).analysis, word, caret),
      ...renamingActions(sentence, word),
    ];
  }

  vocabulary(layer: string, typed: string): { value: string; meaning?: string }[] {
    return completions(this.analyser.memory, layer, typed);
  }

  tables(): Table[] {
    return [...inventory(this.analyser.memory), ...(this.paradigms?.tables?.() ?? [])];
  }

  private splitSuggestion(scene: Scene, word: number, splits: readonly Ranked<Split>[]): Suggestion {
    return {
      word,
      choices: choicesOf(splits.map(({ candidate, probability }) => ({ candidate: candidate.value, probability }))),
      reasons: () => splitReasons(this.analyser.memory, scene, word, splits[0].candidate.morphs),
    };
  }

  private labelSuggestion(scene: Scene, word: number, field: string, ranked: readonly Ranked<Labelling>[]): Suggestion {
    const { memory } = this.analyser;
    const labelled = ranked.filter(
      ({ candidate, probability }) => probability > 0 || candidate.labels.some((label) => label !== UNKNOWN_LABEL),
    );
    const values = labelled.map(({ candidate, probability }) => ({ candidate: writeLabels(candidate), probability }));
    const whole = field === "mgloss" ? this.analyser.wholeGlosses(scene.words[word]) : [];
    const isWholeFirst = whole.length > 0 && whole[0].probability > (values[0]?.probability ?? 0);
    const all = isWholeFirst ? [...whole, ...values] : [...values, ...whole];
    return {
      word,
      choices: choicesOf(
        all.map(({ candidate, probability }) => ({
          candidate: memory.dressed(candidate, scene.words[word], field),
          probability,
        })),
      ),
      reasons: () =>
        isWholeFirst ? ["This word was glossed so before"] : labelReasons(memory, scene, field, labelled[0].candidate),
    };
  }

  /** Each morpheme's sense is the one with its gloss. Homographs that the gloss does not tell apart share the chance. */
  private entries(glosses: readonly Ranked<Labelling>[]): Ranked<string>[] {
    const { lexicon } = this.analyser.memory;
    return glosses.flatMap(({ candidate: { split, labels }, probability }) => {
      const senses = slotsOf(split.morphs).map((morph, at) => lexicon.sensesFitting(morph, labels[at]));
      if (senses.every(({ length }) => length === 0)) return [];
      const names = senses.map(([sense]) => (sense ? senseName(sense) : NO_ENTRY));
      const rivals = senses.reduce((product, { length }) => product * Math.max(length, 1), 1);
      return { candidate: writeLabels({ split, labels: names }), probability: probability / rivals };
    });
  }
}
