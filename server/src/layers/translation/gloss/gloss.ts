/** The layer that suggests a gloss for each word in its context. */
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Resources } from "../../../corpus/resources.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { fold } from "../../../corpus/spelling.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Adviser, Choice, Layer, Suggestion } from "../../layer.ts";
import { Learner, type Example } from "../../learner.ts";
import { Apprentice, type Trained } from "../../morphology/apprentice.ts";
import { learnerWithPriors } from "../../morphology/ranker.ts";
import { translationTags } from "../../tagging/translation-tags.ts";
import type { Evidence, Task } from "../../task.ts";
import { alignment, roughAlignment } from "../alignment.ts";
import { bilinguals } from "../bilingual.ts";
import { Clues } from "./clues.ts";
import { CONTEXTS, countGlosses, decidedGlosses } from "./memory.ts";
import { glossOf, partsOf, UNGLOSSED } from "./parts.ts";
import { FRAME_FEATURES, GlossScene, MEANING_FEATURES } from "./questions.ts";

type Dictionary = ReadonlyMap<string, readonly string[]>;

const MOST_MEANINGS = 4;
const MOST_CHOICES = 8;
/** A meaning this unlikely beside the best is not worth a frame. */
const LEAST_ODDS = 0.02;

function glossesByWord(entries: Resources["dictionary"] = []): Dictionary {
  const glosses = new Map<string, string[]>();
  for (const [word, translation] of entries)
    glosses.set(fold(word), [...(glosses.get(fold(word)) ?? []), translation.replaceAll(/[\s|]+/g, "_")]);
  return glosses;
}

class Glosser extends Apprentice {
  protected readonly fields = ["gloss"];
  private readonly cluesOf: (sentence: Sentence) => Clues;

  constructor(
    evidence: Evidence,
    private readonly dictionary: Dictionary,
    trained?: Trained,
  ) {
    super(
      new Tally(trained?.tally),
      trained ? new Learner(trained.weights) : learnerWithPriors([MEANING_FEATURES, FRAME_FEATURES]),
    );
    const main = bilinguals(evidence.need(corpusText), evidence.use(alignment) ?? evidence.use(roughAlignment)).at(0);
    this.cluesOf = (sentence) => new Clues(sentence, main, evidence.use(translationTags)?.at(0));
  }

  suggest(sentence: Sentence): Suggestion[] {
    const scene = this.sceneOf(sentence);
    return sentence.words.flatMap(({ values }, word) => {
      const choices = values.gloss === undefined ? this.choices(scene, word) : [];
      return choices.length === 0 ? [] : { word, choices, reasons: () => this.reasons(scene, word, choices[0].value) };
    });
  }

  protected examples(sentence: Sentence): Example[] {
    const scene = this.sceneOf(sentence);
    return decidedGlosses(sentence).flatMap((gloss, at) => {
      if (gloss === undefined) return [];
      const { meaning, frame } = partsOf(gloss);
      return [
        scene.meaningQuestion(at).example((candidate) => candidate === meaning),
        scene.frameQuestion(at, meaning).example((candidate) => candidate === frame),
      ];
    });
  }

  protected count(sentence: Sentence, amount: 1 | -1): void {
    countGlosses(this.tally, sentence, new Set(this.cluesOf(sentence).words.map(({ lemma }) => lemma)), amount);
  }

  private sceneOf(sentence: Sentence): GlossScene {
    return new GlossScene(sentence, this.cluesOf(sentence), this.tally, this.dictionary);
  }

  private choices(scene: GlossScene, word: number): Choice[] {
    const meanings = scene.meaningQuestion(word).rank(this.learner).slice(0, MOST_MEANINGS);
    if (meanings.at(0)?.candidate === UNGLOSSED) return [];
    return meanings
      .filter(
        ({ candidate, probability }) => candidate !== UNGLOSSED && probability >= LEAST_ODDS * meanings[0].probability,
      )
      .flatMap(({ candidate: meaning, probability }) =>
        scene
          .frameQuestion(word, meaning)
          .rank(this.learner)
          .map((frame) => ({ value: glossOf(meaning, frame.candidate), probability: probability * frame.probability })),
      )
      .sort((a, b) => b.probability - a.probability)
      .slice(0, MOST_CHOICES);
  }

  private reasons(scene: GlossScene, word: number, gloss: string): string[] {
    const { meaning } = partsOf(gloss);
    const { form, word: key } = scene.keys[word];
    const context = mix(CONTEXTS.meaning, key);
    const [times, match, relative] = [
      this.tally.count(context, hashText(meaning)),
      scene.matchOf(word, meaning),
      scene.nearestForm(form, meaning),
    ];
    return [
      times > 0 && `this word was glossed “${meaning}” ${times} of ${this.tally.total(context)} times`,
      times === 0 && relative.likeness >= 0.5 && `it looks like ${relative.form}, which was glossed “${meaning}”`,
      match && `the translation has “${match.form}”`,
      this.dictionary.get(form)?.includes(meaning) && "your dictionary lists it",
    ].filter((reason) => typeof reason === "string");
  }
}

const glosser: Task<{ trained: Trained; dictionary: Dictionary }, Adviser> = {
  name: "gloss",
  title: "Learning glosses",
  learnsFrom: ["gloss"],
  sees: ["links"],
  resources: ["dictionary"],
  needs: () => [corpusText],
  uses: () => [roughAlignment, alignment, translationTags],
  compute({ evidence, sentences, resources }, run) {
    const dictionary = glossesByWord(resources.dictionary);
    return { dictionary, trained: new Glosser(evidence, dictionary).train(sentences, run) };
  },
  open: ({ trained, dictionary }, evidence) => new Glosser(evidence, dictionary, trained),
};

export const gloss: Layer = { name: "gloss", title: "Word glosses", model: glosser };
