/**
 * A chain CRF over any set of tags. Beside its features it weighs opinions: the evidence's, each read through what it
 * has meant in the decisions so far, and its memory of how each word was tagged. It is trained on each sentence with
 * that sentence forgotten, so that it learns how to tag new words, and how far to trust its memory of old ones.
 */
import { hashText, mix } from "../../corpus/hash.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { addScaled, normalize, sum } from "../../models/math/vectors.ts";
import type { Run } from "../../models/run.ts";
import { TagCounts, type CountData } from "../../models/tagging/counts.ts";
import { addTransitions, chainLoss, chainMarginals, transitionKey, UNDECIDED } from "../chain-learner.ts";
import { Items, Learner, type Lesson, type Weights } from "../learner.ts";
import type { ReadWord } from "./reader.ts";

/** Evidence that names tags, which need not be the project's. */
export interface Source {
  readonly key: number;
  readonly labels: readonly string[];
  /** Its weight before there are labels. */
  readonly trust: number;
}

/** All that the evidence says about one sentence. */
export interface Scene {
  readonly words: readonly ReadWord[];
  /** For each source that knows the sentence, a row of probabilities for each word. */
  readonly opinions: ReadonlyMap<Source, Float32Array>;
  addFeatures(items: Items, word: number): void;
}

/** A tag for each word, where one is decided. */
export type Decided = readonly (string | undefined)[];

export interface TagModelData {
  readonly tags: readonly string[];
  readonly weights: Weights;
  readonly counts: CountData;
}

const [MEMORY, IS_KNOWN] = ["memory", "is known"].map((name) => hashText(name));

/** Opinions are scaled down, so that their weights move no faster than those of features. */
const OPINION_SCALE = 0.3;
const MEMORY_TRUST = 1.5;
const MEMORY_SMOOTHING = 0.3;
/** The share of a source's trust that is left for a word that has been tagged before. */
const TRUST_WHEN_KNOWN = 0.65;
const KNOWN_AMOUNT = 0.5;
/** A source's label is taken at its word as firmly as if this many decisions had confirmed it. */
const SAME_NAME_COUNT = 30;
const ANY_NAME_COUNT = 0.5;
const LEAST_PROBABILITY = 0.015;
const NEGLIGIBLE_PROBABILITY = 0.004;
const TRANSITION_AMOUNT = 1;

const CLEAR_WEIGHT = 0.3;

/** A chain takes time in the square of its tags, so rarer tags than these are never suggested. */
export const MOST_TAGS = 250;
/** Words times tags. Sentences beyond this are remembered, but the weights are not trained on them. */
const MOST_SCORES = 1_500_000;

const RATE = 0.4;
const LEAST_PASSES = 3;
const MOST_PASSES = 6;
const WORDS_IN_ALL_PASSES = 60_000;
const STEPS_ON_DECISION = 2;

const DROPOUT = 0;

/** Hides a share of the features, a different one for each seed, so that the model leans on no one of them. */
function withDropout(lesson: Lesson, seed: number): Lesson {
  const { features } = lesson;
  const amounts = lesson.amounts.map((amount, at) =>
    mix(mix(seed, at), features[at]) >>> 0 < DROPOUT * 2 ** 32 ? 0 : amount / (1 - DROPOUT),
  );
  return { ...lesson, amounts };
}

export class TagModel {
  readonly tags: Vocabulary;
  private learner: Learner;
  private readonly counts: TagCounts;
  private readonly meanings = new Map<Source, Float32Array[]>();

  constructor({ tags, weights, counts }: Pick<TagModelData, "tags"> & Partial<TagModelData>) {
    this.tags = new Vocabulary(tags);
    this.learner = new Learner(weights ?? { width: Math.max(tags.length, 1) });
    this.counts = new TagCounts(counts);
  }

  toData(): TagModelData {
    return { tags: this.tags.items, weights: this.learner.toWeights(), counts: this.counts.toData() };
  }

  /** `sceneAt` gives the scene for each entry of `decisions`. */
  train(sources: readonly Source[], decisions: readonly Decided[], sceneAt: (index: number) => Scene, run: Run): void {
    this.learner.setPrior(MEMORY, MEMORY_TRUST / OPINION_SCALE);
    for (const { key, trust } of sources) {
      this.learner.setPrior(mix(key, 0), trust / OPINION_SCALE);
      this.learner.setPrior(mix(key, 1), (TRUST_WHEN_KNOWN * trust) / OPINION_SCALE);
    }
    const studied: [Scene, Decided][] = [];
    let room = MOST_SCORES / this.learner.width;
    for (const index of run.random.permutation(decisions.length)) {
      const [scene, decided] = [sceneAt(index), decisions[index]];
      run.report(0);
      this.remember(scene, decided, 1);
      if (room > 0) studied.push([scene, decided]);
      room -= decided.length;
    }
    const lessons = studied.map(([scene, decided]) => this.lessonOf(scene, decided));
    const words = sum(studied.map(([, decided]) => decided.length));
    const passes = Math.min(Math.max(Math.round(WORDS_IN_ALL_PASSES / words), LEAST_PASSES), MOST_PASSES);
    for (let pass = 0; pass < passes; pass++) {
      run.report(pass / passes);
      for (const lesson of run.random.shuffle(lessons)) this.learner.step(withDropout(lesson, pass), RATE);
    }
  }

  learn(scene: Scene, decided: Decided): void {
    for (const tag of decided) if (tag !== undefined && this.tags.size < MOST_TAGS) this.tags.add(tag);
    if (this.tags.size > this.learner.width) this.learner = this.learner.widened(this.tags.size);
    this.remember(scene, decided, 1);
    const lesson = this.lessonOf(scene, decided);
    for (let step = 0; step < STEPS_ON_DECISION; step++) this.learner.step(withDropout(lesson, step), RATE);
  }

  /** An `amount` of -1 forgets. */
  remember(scene: Scene, decided: Decided, amount: number): void {
    const states = this.statesOf(decided);
    this.countWords(scene, states, amount);
    for (const [{ key, labels }, probabilities] of scene.opinions) {
      for (let at = 0; at < probabilities.length; at++) {
        const tag = states[Math.floor(at / labels.length)];
        if (tag !== UNDECIDED && probabilities[at] > NEGLIGIBLE_PROBABILITY)
          this.counts.add(mix(key, at % labels.length), tag, amount * probabilities[at]);
      }
    }
    this.meanings.clear();
  }

  /** Before training: makes each tag likely to go on, by this much in the log. */
  expectRepeats(weight: number): void {
    for (let tag = 0; tag < this.tags.size; tag++) this.learner.setPrior(transitionKey(tag), weight, tag);
  }

  /** How often the word has been given this tag. */
  timesTagged({ word }: ReadWord, tag: string): number {
    return this.counts.count(word, this.tags.idOf(tag));
  }

  /** Whether the labels have made a feature speak clearly for this tag. */
  favours(feature: number, tag: string): boolean {
    return this.learner.weightOf(feature, this.tags.idOf(tag)) > CLEAR_WEIGHT;
  }

  /** A row of `tags` for each word. */
  probabilities(scene: Scene, decided: Decided): Float64Array {
    return chainMarginals(this.learner.score(this.itemsOf(scene)), this.tags.size, this.statesOf(decided));
  }

  private statesOf(decided: Decided): number[] {
    return decided.map((tag) => (tag === undefined ? UNDECIDED : this.tags.idOf(tag)));
  }

  private countWords({ words }: Scene, states: readonly number[], amount: number): void {
    states.forEach((tag, at) => tag !== UNDECIDED && this.counts.add(words[at].word, tag, amount));
  }

  private lessonOf(scene: Scene, decided: Decided): Lesson {
    const states = this.statesOf(decided);
    this.countWords(scene, states, -1);
    const items = this.itemsOf(scene);
    this.countWords(scene, states, 1);
    return this.learner.lessonOf({ items, loss: chainLoss(this.tags.size, states) });
  }

  private itemsOf(scene: Scene): Items {
    const width = this.tags.size;
    const items = new Items();
    const memory = new Float32Array(scene.words.length * width);
    const isKnown = scene.words.map(({ word }, at) => {
      const known = Number(this.counts.count(word) > 0);
      for (let tag = 0; known && tag < width; tag++) {
        const count = this.counts.count(word, tag);
        if (count > 0) memory[at * width + tag] = OPINION_SCALE * Math.log1p(count / MEMORY_SMOOTHING);
      }
      scene.addFeatures(items, at);
      items.add(mix(IS_KNOWN, known), KNOWN_AMOUNT);
      items.endItem();
      return known;
    });
    addTransitions(items, width, TRANSITION_AMOUNT);
    items.addOpinion(MEMORY, memory);
    for (const [source, probabilities] of scene.opinions) this.addOpinion(items, source, probabilities, isKnown);
    return items;
  }

  /** As two opinions, on new words and on known ones. */
  private addOpinion(items: Items, source: Source, probabilities: Float32Array, isKnown: readonly number[]): void {
    const width = this.tags.size;
    const meanings = this.meaningsOf(source);
    const scores = [0, 1].map(() => new Float32Array(isKnown.length * width));
    const chances = new Float32Array(width);
    isKnown.forEach((known, word) => {
      chances.fill(LEAST_PROBABILITY);
      meanings.forEach((meaning, label) => {
        const probability = probabilities[word * meanings.length + label];
        if (probability > NEGLIGIBLE_PROBABILITY) addScaled(chances, meaning, probability);
      });
      for (let tag = 0; tag < width; tag++) scores[known][word * width + tag] = OPINION_SCALE * Math.log(chances[tag]);
    });
    scores.forEach((opinion, known) => items.addOpinion(mix(source.key, known), opinion));
  }

  /** For each label of a source, the chance of each of the project's tags. */
  private meaningsOf(source: Source): Float32Array[] {
    let meanings = this.meanings.get(source);
    if (meanings) return meanings;
    meanings = source.labels.map((name, label) => {
      const meaning = Float32Array.from(this.tags.items, (tagName, tag) => {
        const expected = (tagName === name ? SAME_NAME_COUNT : 0) + ANY_NAME_COUNT / this.tags.size;
        return expected + this.counts.count(mix(source.key, label), tag);
      });
      normalize(meaning);
      return meaning;
    });
    this.meanings.set(source, meanings);
    return meanings;
  }
}
