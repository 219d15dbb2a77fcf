/**
 * A chain CRF over any set of tags. Beside its features it weighs opinions: the evidence's, each read through what it
 * has meant in the decisions so far, and its memory of how each word was tagged. It is trained on each sentence with
 * that sentence forgotten, so that it learns how to tag new words, and how far to trust its memory of old ones.
 */
import { hashText, mix } from "../../corpus/hash.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { sum } from "../../models/math/vectors.ts";
import type { Run } from "../../models/run.ts";
import { TagCounts, type CountData } from "../../models/tagging/counts.ts";
import { addTransitions, chainLoss, chainMarginals, UNDECIDED } from "../chain-learner.ts";
import { Items, Learner, type Lesson, type Weights } from "../learner.ts";
import { Meanings, type Source } from "./meanings.ts";
import type { ReadWord } from "./reader.ts";
import { SpanHabits, type Gaps } from "./span-habits.ts";

/** All that the evidence says about one sentence. */
export interface Scene {
  readonly words: readonly ReadWord[];
  /** For each source that knows the sentence, a row of probabilities for each word. */
  readonly opinions: ReadonlyMap<Source, Float32Array>;
  /** Only where labels run in spans. */
  readonly gaps?: Gaps;
  addFeatures(items: Items, word: number): void;
}

/** A tag for each word, where one is decided. */
export type Decided = readonly (string | undefined)[];

export interface TagModelData {
  readonly tags: readonly string[];
  readonly weights: Weights;
  readonly counts: CountData;
}

const [MEMORY, IS_KNOWN, ANY_WORD] = ["memory", "is known", "any word"].map((name) => hashText(name));

/** Opinions are scaled down, so that their weights move no faster than those of features. */
const OPINION_SCALE = 0.3;
const MEMORY_SMOOTHING = 0.35;
/** The share of a source's trust that is left for a word that has been tagged before. */
const TRUST_WHEN_KNOWN = 0.55;
const KNOWN_AMOUNT = 0.5;

const CLEAR_WEIGHT = 0.3;

/** A chain takes time in the square of its tags, so rarer tags than these are never suggested. */
export const MOST_TAGS = 250;
/** Words times tags. Sentences beyond this are remembered, but the weights are not trained on them. */
const MOST_SCORES = 1_500_000;

const FOR_WORDS = { memoryTrust: 1.2, transitionAmount: 1.3, rate: 0.33, mostPasses: 6, dropout: 0 };
/** A few spans are fitted at once by a handful of their features, so the model is made to use them all. */
const FOR_SPANS = { memoryTrust: 0.5, transitionAmount: 4, rate: 0.1, mostPasses: 40, dropout: 0.6 };
const LEAST_PASSES = 3;
const WORDS_IN_ALL_PASSES = 60_000;
const STEPS_ON_DECISION = 2;

function regimeOf(scene: Scene | undefined): typeof FOR_WORDS {
  return scene?.gaps ? FOR_SPANS : FOR_WORDS;
}

/** Hides a share of the features, a different one for each seed, so that the model leans on no one of them. */
function withDropout(lesson: Lesson, seed: number, share: number): Lesson {
  if (share === 0) return lesson;
  const { features } = lesson;
  const amounts = lesson.amounts.map((amount, at) =>
    mix(seed, features[at]) >>> 0 < share * 2 ** 32 ? 0 : amount / (1 - share),
  );
  return { ...lesson, amounts };
}

export class TagModel {
  readonly tags: Vocabulary;
  private learner: Learner;
  private readonly counts: TagCounts;
  private readonly meanings: Meanings;
  private readonly spans: SpanHabits;

  constructor({ tags, weights, counts }: Pick<TagModelData, "tags"> & Partial<TagModelData>) {
    this.tags = new Vocabulary(tags);
    this.learner = new Learner(weights ?? { width: Math.max(tags.length, 1) });
    this.counts = new TagCounts(counts);
    this.meanings = new Meanings(this.tags, this.counts);
    this.spans = new SpanHabits(this.counts);
  }

  toData(): TagModelData {
    return { tags: this.tags.items, weights: this.learner.toWeights(), counts: this.counts.toData() };
  }

  /** `sceneAt` gives the scene for each entry of `decisions`. */
  train(sources: readonly Source[], decisions: readonly Decided[], sceneAt: (index: number) => Scene, run: Run): void {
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
    const { memoryTrust, rate, mostPasses, dropout } = regimeOf(studied.at(0)?.[0]);
    this.learner.setPrior(MEMORY, memoryTrust / OPINION_SCALE);
    const passes = Math.min(Math.max(Math.round(WORDS_IN_ALL_PASSES / words), LEAST_PASSES), mostPasses);
    for (let pass = 0; pass < passes; pass++) {
      run.report(pass / passes);
      for (const lesson of run.random.shuffle(lessons))
        this.learner.step(withDropout(lesson, run.random.below(2 ** 31), dropout), rate);
    }
  }

  learn(scene: Scene, decided: Decided): void {
    for (const tag of decided) if (tag !== undefined && this.tags.size < MOST_TAGS) this.tags.add(tag);
    if (this.tags.size > this.learner.width) this.learner = this.learner.widened(this.tags.size);
    this.remember(scene, decided, 1);
    const lesson = this.lessonOf(scene, decided);
    for (let step = 0; step < STEPS_ON_DECISION; step++) this.learner.step(lesson, regimeOf(scene).rate);
  }

  /** An `amount` of -1 forgets. */
  remember(scene: Scene, decided: Decided, amount: number): void {
    const states = this.statesOf(decided);
    this.countWords(scene, states, amount);
    for (const tag of states) if (tag !== UNDECIDED) this.counts.add(ANY_WORD, tag, amount);
    for (const [source, probabilities] of scene.opinions) this.meanings.note(source, probabilities, states, amount);
  }

  /** How often the word has been given this tag. */
  timesTagged({ word }: ReadWord, tag: string): number {
    return this.counts.count(word, this.tags.idOf(tag));
  }

  /** Whether the labels have made a feature speak clearly for this tag. */
  favours(feature: number, tag: string): boolean {
    return this.learner.weightOf(feature, this.tags.idOf(tag)) > CLEAR_WEIGHT;
  }

  /** While a project is still bringing in tags of its own, the right one may be none so far (Witten and Bell). */
  chanceOfKnownTag(sources: readonly Source[]): number {
    const own = this.tags.items.filter((tag) => !sources.some(({ labels }) => labels.includes(tag))).length;
    return 1 - own / (1 + own + this.counts.count(ANY_WORD));
  }

  /** A row of `tags` for each word. */
  probabilities(scene: Scene, decided: Decided): Float64Array {
    const scores = this.learner.score(this.itemsOf(scene));
    const stickiness = scene.gaps && this.spans.stickiness(scene.gaps);
    return chainMarginals(scores, this.tags.size, this.statesOf(decided), stickiness);
  }

  private statesOf(decided: Decided): number[] {
    return decided.map((tag) => (tag === undefined ? UNDECIDED : this.tags.idOf(tag)));
  }

  private countWords({ words, gaps }: Scene, states: readonly number[], amount: number): void {
    states.forEach((tag, at) => tag !== UNDECIDED && this.counts.add(words[at].word, tag, amount));
    if (gaps) this.spans.note(gaps, states, amount);
  }

  private lessonOf(scene: Scene, decided: Decided): Lesson {
    const states = this.statesOf(decided);
    this.countWords(scene, states, -1);
    const [items, stickiness] = [this.itemsOf(scene), scene.gaps && this.spans.stickiness(scene.gaps)];
    this.countWords(scene, states, 1);
    return this.learner.lessonOf({ items, loss: chainLoss(this.tags.size, states, stickiness) });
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
    addTransitions(items, width, regimeOf(scene).transitionAmount);
    items.addOpinion(MEMORY, memory);
    for (const [source, probabilities] of scene.opinions) this.addOpinion(items, scene, source, probabilities, isKnown);
    return items;
  }

  /** As two opinions, on new words and on known ones. */
  private addOpinion(
    items: Items,
    { words }: Scene,
    source: Source,
    probabilities: Float32Array,
    isKnown: readonly number[],
  ): void {
    const width = this.tags.size;
    const size = isKnown.length * width;
    const scores = new Float32Array(2 * size);
    isKnown.forEach((known, word) => {
      const chances = this.meanings.chancesOf(source, probabilities, word, words[word].isMark);
      for (let tag = 0, at = known * size + word * width; tag < width; tag++, at++)
        scores[at] = OPINION_SCALE * Math.log(chances[tag]);
    });
    items.addOpinion(mix(source.key, 0), scores.subarray(0, size));
    items.addOpinion(mix(source.key, 1), scores.subarray(size));
  }
}
