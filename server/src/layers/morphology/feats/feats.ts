/** The layer of morphological features. */
import { decisions } from "../../../corpus/fields.ts";
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import type { Adviser, Layer, Suggestion } from "../../layer.ts";
import { Learner, type Example, type Items } from "../../learner.ts";
import { wordClasses } from "../../tagging/methods/word-classes.ts";
import type { Evidence, Task } from "../../task.ts";
import { Apprentice, type Practice, type Trained } from "../apprentice.ts";
import { choicesOf, featureSet, learnerWithPriors, Question } from "../ranker.ts";
import { cluesFrom, sceneOf, type Scene } from "../scene.ts";
import { tagsOf, WORD_CLUE_TASKS } from "../tags.ts";
import { adviserOf } from "../word-adviser.ts";
import { counted } from "../wording.ts";
import { nameOf, singleFeatures, withShape } from "./bundle.ts";
import { profiles } from "./profiles.ts";
import { FeatureScorer, type ScoredBundle, type ScorerData } from "./scorer.ts";
import { FEATS, traitsOf, type FeatureClues, type Place } from "./traits.ts";

const FEATURES = featureSet("feats", {
  scorer: 0.8,
  given: 1,
  givenShare: 1.3,
  inContext: 0.7,
  featuresOfWord: 0.5,
  ending: 0.5,
  frequency: 0.1,
  unseen: -1,
  agrees: 0.1,
  bundle: 0,
  shape: 0,
  none: -1.5,
});
const F = FEATURES.keys;
const MOST_BUNDLES = 8;
/** Before so many last words, a refit only teaches the first round, and rehearses nothing. */
const LATE_WORDS = 8000;
const BEYOND_THE_EDGE = "edge";
const NEIGHBOURS = [-2, -1, 1, 2];
const ENDINGS = [2, 3, 4];
const LEAST_LOG_PROBABILITY = -10;

function wordContexts({ words }: Scene, at: number): number[] {
  return [words[at - 1]?.hash ?? 0, words[at + 1]?.hash ?? 0].map((value, kind) =>
    mix(mix(mix(FEATS.context, kind), value), words[at].hash),
  );
}

function endingContexts({ words }: Scene, at: number): number[] {
  return ENDINGS.map((length) => hashText(words[at].text.slice(-length), mix(FEATS.ending, length)));
}

const shapeOf = (bundle: string): number => hashText(withShape(bundle).at(-1)!);

interface Guess extends Place {
  readonly traits: Items;
  readonly given: readonly string[];
  readonly bundles: readonly ScoredBundle[];
  /** Of each single feature. */
  readonly chances: ReadonlyMap<string, number>;
}

class FeatureModel extends Apprentice {
  protected readonly fields = ["feats"];
  private readonly clues: FeatureClues;

  private readonly tags: (sentence: Sentence) => string[];

  constructor(
    tally: Tally,
    learner: Learner,
    readonly scorer: FeatureScorer,
    evidence: Evidence,
  ) {
    super(tally, learner);
    this.clues = { ...cluesFrom(evidence), profiles: evidence.use(profiles), classes: evidence.use(wordClasses) };
    this.tags = tagsOf(evidence);
  }

  suggest(sentence: Sentence): Suggestion[] {
    const decided = decisions(sentence, "feats");
    const guesses = this.guesses(sentence, decided);
    return decided.flatMap((bundle, word) => {
      if (bundle !== undefined) return [];
      const choices = choicesOf(this.ask(guesses, word).rank(this.learner));
      return { word, choices, reasons: () => this.reasons(guesses[word], choices[0].value) };
    });
  }

  private reasons({ scene, at }: Place, bundle: string): string[] {
    const { tally } = this;
    const { hash, text } = scene.words[at];
    const [key, answer] = [mix(FEATS.ofWord, hash), hashText(bundle)];
    if (tally.count(key, answer) > 0)
      return [`This word had these features ${tally.count(key, answer)} of ${counted(tally.total(key), "time")}`];
    if (tally.count(FEATS.all, answer) === 0)
      return ["Each of these features fits the word, though no word has had them together"];
    const endings = endingContexts(scene, at);
    const longest = endings.findLastIndex((context) => tally.count(context, answer) > 0);
    if (longest < 0) return ["Words of this kind have these features in such contexts"];
    const [alike, all] = [tally.count(endings[longest], answer), tally.total(endings[longest])];
    return [`So had ${alike} of ${counted(all, "word")} that end in -${text.slice(-ENDINGS[longest])}`];
  }

  /** The first round: each word by itself. */
  private guesses(sentence: Sentence, decided: readonly (string | undefined)[]): Guess[] {
    const { tally } = this;
    const [scene, tags] = [sceneOf(sentence, this.clues, false), this.tags(sentence)];
    return scene.words.map(({ hash }, at) => {
      const place = { scene, at, tags };
      const traits = traitsOf(tally, this.clues, place);

      const given = tally.answers(mix(FEATS.ofWord, hash));
      const wanted = [...given.slice(0, MOST_BUNDLES), ...tally.answers(endingContexts(scene, at)[1]).slice(0, 1)];
      const bundle = decided[at];
      const bundles =
        bundle === undefined ? this.scorer.best(traits, MOST_BUNDLES, wanted) : [{ bundle, logProbability: 0 }];
      const chances = new Map<string, number>();
      for (const { bundle, logProbability } of bundles)
        for (const feature of singleFeatures(bundle))
          chances.set(feature, (chances.get(feature) ?? 0) + Math.min(Math.exp(logProbability), 1));
      return { ...place, traits, given, bundles, chances };
    });
  }

  /** The second round weighs the first against memory, and against agreement with the words around. */
  private ask(guesses: readonly Guess[], at: number): Question<string> {
    const { scene, tags, given, bundles } = guesses[at];
    const { tally } = this;
    const key = mix(FEATS.ofWord, scene.words[at].hash);

    const endings = endingContexts(scene, at);
    const ofWord = new Set(given.flatMap(singleFeatures));
    const contexts = wordContexts(scene, at);
    const pairs = NEIGHBOURS.map((offset) => {
      const between = Math.abs(offset) > 1 ? tags[at + offset / 2] : "";
      return { offset, pair: hashText(`${tags[at]} ${tags[at + offset]} ${between}`, mix(F.agrees, offset)) };
    });

    const around = [-1, 1].map((offset) => shapeOf(guesses[at + offset]?.bundles[0]?.bundle ?? BEYOND_THE_EDGE));
    const question = new Question<string>();
    for (const { bundle, logProbability } of bundles) {
      const answer = hashText(bundle);
      const features = singleFeatures(bundle);
      question.add(F.scorer, Math.max(logProbability, LEAST_LOG_PROBABILITY));
      question.add(F.given, given.includes(bundle));
      question.addShare(F.givenShare, tally, key, answer);
      for (const context of contexts) question.addShare(F.inContext, tally, context, answer);
      for (const context of endings) question.addShare(F.ending, tally, context, answer);
      question.add(
        F.featuresOfWord,
        features.length > 0 && features.filter((feature) => ofWord.has(feature)).length / features.length,
      );
      question.add(F.frequency, Math.log1p(tally.count(FEATS.all, answer)));
      question.add(F.unseen, tally.count(FEATS.all, answer) === 0);
      for (const { offset, pair } of pairs) {
        let total = 0;
        for (const feature of features) {
          const chance = guesses[at + offset]?.chances.get(feature) ?? 0;
          total += chance;
          if (Math.abs(offset) === 1) question.add(hashText(nameOf(feature), pair), chance);
        }
        question.add(F.agrees, total / Math.abs(offset));
        question.add(pair, total);
      }
      question.addEach(F.bundle, [answer, hashText(tags[at], answer)], 0.5);
      const shape = shapeOf(bundle);
      question.addEach(F.shape, [shape, ...around.map((other) => mix(shape, other))], 0.5);
      question.offer(bundle);
    }
    question.add(F.none);
    question.addEach(F.none, [Math.min(tally.total(key), 3)], 1);
    return question.close();
  }

  protected *examples(sentence: Sentence, { wordsLeft, isNew }: Practice): Iterable<Example> {
    const isLate = wordsLeft < LATE_WORDS;
    const guesses = isLate ? this.guesses(sentence, []) : undefined;
    const [scene, tags] = [guesses?.[0].scene ?? sceneOf(sentence, this.clues, false), this.tags(sentence)];
    for (const [at, bundle] of decisions(sentence, "feats").entries()) {
      if (bundle === undefined || !isNew(at)) continue;
      if (guesses) yield this.ask(guesses, at).example((candidate) => candidate === bundle);
      this.scorer.learn(guesses?.[at].traits ?? traitsOf(this.tally, this.clues, { scene, at, tags }), bundle, isLate);
    }
  }

  protected count(sentence: Sentence, amount: 1 | -1): void {
    const scene = sceneOf(sentence, {}, false);
    decisions(sentence, "feats").forEach((bundle, at) => {
      if (bundle === undefined) return;
      for (const context of wordContexts(scene, at)) this.tally.add(context, bundle, amount);
      if (!this.tally.add(mix(FEATS.ofWord, scene.words[at].hash), bundle, amount)) return;
      for (const context of [FEATS.all, ...endingContexts(scene, at)]) this.tally.add(context, bundle, amount);
    });
  }
}

const featsModel: Task<Trained & { readonly scorer: ScorerData }, Adviser> = {
  name: "feats",
  title: "Learning features",
  learnsFrom: ["feats"],
  sees: ["upos", "xpos", "lemma", "deprel", "mgloss"],
  uses: () => [...WORD_CLUE_TASKS, profiles, wordClasses],
  compute({ sentences, evidence }, run) {
    const adviser = new FeatureModel(new Tally(), learnerWithPriors([FEATURES]), new FeatureScorer(), evidence);
    return { ...adviser.train(sentences, run), scorer: adviser.scorer.toData() };
  },
  open: ({ tally, weights, scorer }, evidence) =>
    adviserOf(new FeatureModel(new Tally(tally), new Learner(weights), new FeatureScorer(scorer), evidence)),
};

export const feats: Layer = { name: "feats", title: "Features", model: featsModel };
