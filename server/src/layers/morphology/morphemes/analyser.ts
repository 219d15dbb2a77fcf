/** Splits and glosses the words of a sentence together, and learns from the decisions in it. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { isRejected } from "../../../corpus/marks.ts";
import { joinMorphemes } from "../../../corpus/morphemes.ts";
import { filledValue, type Sentence } from "../../../corpus/sentence.ts";
import { stemOf, type Morph } from "../../../models/glossing/morph.ts";
import type { Example, Learner } from "../../learner.ts";
import { Apprentice, type Practice } from "../apprentice.ts";
import type { Question, Ranked } from "../ranker.ts";
import { RecentQuestions } from "../recent.ts";
import { sceneOf, type Scene } from "../scene.ts";
import { isCapitalised, lowered, raised, undressed } from "../writing.ts";
import { askCapital, countCapital } from "./capitals.ts";
import { askCategory, countCategory } from "./category-question.ts";
import { glossesOf, LABELS, slotsOf, type Site } from "./gloss-counts.ts";
import { askGloss, countGloss } from "./gloss-question.ts";
import { morphemesIn, type Memory } from "./memory.ts";
import { unlabelledSplits, type SplitCandidate } from "./split-candidates.ts";
import { analogyContexts, askSplit, endsOf, splitContexts } from "./split-question.ts";
import { tokenFor } from "./translation-match.ts";

/** Stands for a morpheme's label where there is nothing to go on. */
export const UNKNOWN_LABEL = "?";
const isUnknown = (label: string): boolean => /^(\?+|\*{3})$/.test(label);

/** A field with a label for each morpheme. */
interface Tier {
  readonly field: string;
  ask(memory: Memory, site: Site): Question<{ readonly label: string }>;
  count(memory: Memory, site: Site, label: string, amount: 1 | -1): void;
}
const GLOSSES: Tier = { field: "mgloss", ask: askGloss, count: countGloss };
const CATEGORIES: Tier = { field: "mpos", ask: askCategory, count: countCategory };

export interface Split {
  /** As it would be written. */
  readonly value: string;
  readonly morphs: readonly Morph[];
}

export interface Labelling {
  readonly split: Split;
  readonly labels: readonly string[];
}

/** Best first. The first split and the first glosses fit together. */
export interface WordAnalysis {
  readonly splits: readonly Ranked<Split>[];
  readonly glosses: readonly Ranked<Labelling>[];
}

export interface Analysis {
  readonly scene: Scene;
  readonly words: readonly WordAnalysis[];
}

/** In words. Splits cost the most to practise, and their weights settle sooner than those of glosses. */
const MOST_PRACTISED_SPLITS = 8000;
const MOST_SPLITS = 6;
const UNSPLIT_UNSEEN = 0.5;
const UNLABELLED_SPLITS = 3;
const MOST_GLOSSED_SPLITS = 3;
/** Splits that are this much less likely than the best are not glossed. */
const GLOSSED_SHARE = 0.3;
const BEAM = 5;
/** Labellings that are this much less likely than the best are not continued. */
const BEAM_SHARE = 0.1;
/** For a split that does not fit the gloss that the word already has. */
const MISFIT = 0.01;

const byProbability = (a: Ranked<unknown>, b: Ranked<unknown>): number => b.probability - a.probability;

export const LEARNED_FIELDS = ["mseg", "mgloss", "mpos"];

export class Analyser extends Apprentice {
  protected readonly fields = LEARNED_FIELDS;
  private readonly splitQuestions = new RecentQuestions<Question<SplitCandidate>>();

  constructor(
    readonly memory: Memory,
    learner: Learner,
  ) {
    super(memory.tally, learner);
  }

  split(sentence: Sentence): { scene: Scene; splits: Ranked<Split>[][] } {
    const scene = sceneOf(sentence, this.memory.clues);
    return { scene, splits: scene.words.map((_, word) => this.splits(scene, word)) };
  }

  /** Unless `isJoint`, glosses follow the splits and have no say in them. */
  analyse(sentence: Sentence, isJoint = true): Analysis {
    const { scene, splits } = this.split(sentence);
    const claims = this.claims(
      scene,
      splits.map(([best]) => best.candidate.morphs),
    );
    const glosses: (readonly string[])[] = [];
    const words = splits.map((ranked, word) => {
      const analysis = this.withGlosses(ranked, isJoint ? MOST_GLOSSED_SPLITS : 1, (split) =>
        this.labellings(GLOSSES, { scene, word, glosses, claims }, split),
      );
      glosses.push(analysis.glosses[0].candidate.labels);
      return analysis;
    });
    return { scene, words };
  }

  categories({ scene, words }: Analysis): Ranked<Labelling>[][] {
    const glosses = words.map(({ glosses: [best] }) => best.candidate.labels);
    return words.map(({ splits: [best] }, word) =>
      this.labellings(CATEGORIES, { scene, word, glosses, claims: [] }, best.candidate).map(
        ({ candidate, probability }) => ({
          candidate,
          probability: probability * best.probability,
        }),
      ),
    );
  }

  /** Glosses that were given to the word as a whole, since they did not match its split or it had none. */
  wholeGlosses({ hash }: { readonly hash: number }): Ranked<string>[] {
    const key = mix(LABELS.ofWholeWord, hash);
    const times = Math.max(this.tally.total(key), this.tally.total(this.memory.splitsKey({ hash })));
    return this.tally
      .answers(key)
      .map((gloss) => ({ candidate: gloss, probability: this.tally.count(key, hashText(gloss)) / (times + 0.5) }));
  }

  protected examples(sentence: Sentence, { wordsLeft, isNew }: Practice): Example[] {
    const { memory } = this;
    const scene = sceneOf(sentence, memory.clues);
    const examples: Example[] = [];
    const morphs = this.decidedMorphs(scene);
    morphs.forEach((decided, word) => {
      if (!decided || !isNew(word) || wordsLeft >= MOST_PRACTISED_SPLITS) return;
      const split = memory.decided(scene, word, "mseg")!;
      examples.push(this.askSplit(scene, word).example((candidate) => candidate.split === lowered(split)));
      if (!scene.words[word].isPunctuation)
        examples.push(
          askCapital(memory, scene, word, decided).example((hasCapital) => hasCapital === isCapitalised(split)),
        );
    });
    this.eachLabel(scene, morphs, this.claims(scene, morphs), (tier, site, decided) => {
      if (isNew(site.word)) examples.push(tier.ask(memory, site).example(({ label }) => label === decided));
    });
    return examples;
  }

  protected count(sentence: Sentence, amount: 1 | -1): void {
    const { memory } = this;
    this.splitQuestions.clear();
    const scene = sceneOf(sentence, {});
    const morphs = this.decidedMorphs(scene);
    for (const field of LEARNED_FIELDS) memory.countMarks(scene, field, amount);
    scene.words.forEach((word, at) => {
      const [split, gloss] = [memory.decided(scene, at, "mseg"), memory.decided(scene, at, "mgloss")];
      for (const field of LEARNED_FIELDS) memory.countPunctuation(scene, at, field, amount);
      if (gloss && !(morphs[at] && labelsIn(gloss, morphs[at])))
        this.tally.add(mix(LABELS.ofWholeWord, word.hash), gloss, amount);
      if (!split) return;
      const counted = memory.countSplit(word, split, gloss, amount);
      if (counted) {
        const ends = endsOf(counted);
        analogyContexts(word).forEach((contexts, side) => {
          for (const context of contexts) this.tally.add(context, ends[side], amount);
        });
      }
      this.tally.add(memory.paradigmKey(stemOf(morphs[at]!)), [word.text, lowered(split), gloss].join("\t"), amount);
      for (const context of splitContexts(scene, at)) this.tally.add(context, lowered(split), amount);
      if (!word.isPunctuation) countCapital(memory, scene, at, morphs[at]!, isCapitalised(split), amount);
    });
    this.eachLabel(scene, morphs, [], (tier, site, label) => tier.count(memory, site, label, amount));
  }

  private askSplit(scene: Scene, at: number): Question<SplitCandidate> {
    return this.splitQuestions.about(scene, at, "", () => askSplit(this.memory, scene, at));
  }

  private decidedMorphs(scene: Scene): (readonly Morph[] | undefined)[] {
    return scene.words.map((word, at) => {
      const split = this.memory.decided(scene, at, "mseg");
      return split ? this.memory.morphsOf(word, split, this.memory.decided(scene, at, "mgloss")) : undefined;
    });
  }

  private eachLabel(
    scene: Scene,
    decided: readonly (readonly Morph[] | undefined)[],
    claims: readonly number[],
    visit: (tier: Tier, site: Site, label: string) => void,
  ): void {
    const labelsOf = ({ field }: Tier): (string[] | undefined)[] =>
      decided.map((morphs, word) => morphs && labelsIn(this.memory.decided(scene, word, field), morphs));
    const glosses = labelsOf(GLOSSES);
    for (const tier of [GLOSSES, CATEGORIES]) {
      labelsOf(tier).forEach((labels, word) => {
        const morphs = decided[word];
        if (!morphs || !labels) return;
        const slots = slotsOf(morphs);
        labels.forEach((label, at) => {
          if (!isUnknown(label) || label === slots[at].text)
            visit(tier, { scene, word, morphs, slots, at, labels, glosses, claims }, label);
        });
      });
    }
  }

  private claims(scene: Scene, morphs: readonly (readonly Morph[] | undefined)[]): number[] {
    return morphs.map((word) => {
      const tokens = word ? glossesOf(this.memory, stemOf(word)).map((gloss) => tokenFor(scene, gloss)) : [];
      return tokens.find((token) => token >= 0) ?? -1;
    });
  }

  /** What the file holds for a word, decided or automatic. The other fields must fit it. */
  private filled(scene: Scene, at: number, field: string): string | undefined {
    const value = filledValue(scene.sentence.words[at], field);
    return value ? undressed(value, scene.words[at]) : this.memory.decided(scene, at, field);
  }

  private splits(scene: Scene, at: number): Ranked<Split>[] {
    const { memory, learner } = this;
    const word = scene.words[at];
    const [filled, gloss] = [this.filled(scene, at, "mseg"), this.filled(scene, at, "mgloss")];
    if (filled)
      return [
        {
          candidate: { value: memory.dressed(filled, word, "mseg"), morphs: memory.morphsOf(word, filled, gloss) },
          probability: 1,
        },
      ];
    const unlabelled = memory.isBlank || memory.method ? unlabelledSplits(memory, word, UNLABELLED_SPLITS) : [];
    if (unlabelled.length > 0)
      return unlabelled.map(({ candidate: { split, morphs }, probability }) => ({
        candidate: { value: word.isCapitalised ? raised(split, word.core) : split, morphs },
        probability,
      }));
    // Until the first evidence arrives there is nothing to weigh, and that is when the editor is busiest.
    if (memory.isBlank && !word.isPunctuation)
      return [
        {
          candidate: { value: word.core, morphs: memory.morphsOf(word, word.core, gloss) },
          probability: UNSPLIT_UNSEEN,
        },
      ];
    const splits = this.askSplit(scene, at)
      .rank(learner)
      .slice(0, gloss ? Infinity : MOST_SPLITS)
      .map(({ candidate: { split, morphs }, probability }) => {
        const [capital] = word.isPunctuation
          ? [{ candidate: false, probability: 1 }]
          : askCapital(memory, scene, at, morphs).rank(learner);
        const value = memory.dressed(capital.candidate ? raised(split, word.core) : split, word, "mseg");
        const fits = !isRejected(scene.sentence.words[at], "mseg", value) && (!gloss || labelsIn(gloss, morphs));
        return { candidate: { value, morphs }, probability: probability * capital.probability * (fits ? 1 : MISFIT) };
      });
    return splits.sort(byProbability).slice(0, MOST_SPLITS);
  }

  /** Puts first the split that is expected to leave the fewest corrections in both tiers together. */
  private withGlosses(
    splits: readonly Ranked<Split>[],
    most: number,
    labellings: (split: Split) => Ranked<Labelling>[],
  ): WordAnalysis {
    const glossed = splits
      .slice(0, most)
      .filter(({ probability }) => probability >= GLOSSED_SHARE * splits[0].probability)
      .map((split) => ({
        split,
        glosses: labellings(split.candidate).map(({ candidate, probability }) => ({
          candidate,
          probability: probability * split.probability,
        })),
      }));
    const gain = ({ split, glosses }: (typeof glossed)[number]): number => split.probability + glosses[0].probability;
    const best = glossed.reduce((best, other) => (gain(other) > gain(best) ? other : best));
    const others = glossed.flatMap(({ glosses }) => glosses).filter((glosses) => glosses !== best.glosses[0]);
    return {
      splits: [best.split, ...splits.filter((split) => split !== best.split)],
      glosses: [best.glosses[0], ...others.sort(byProbability)],
    };
  }

  /** A beam search from left to right through the word. */
  private labellings(
    tier: Tier,
    { scene, word, glosses, claims }: Pick<Site, "scene" | "word" | "glosses" | "claims">,
    split: Split,
  ): Ranked<Labelling>[] {
    const { morphs } = split;
    const filled = labelsIn(this.filled(scene, word, tier.field), morphs);
    if (filled) return [{ candidate: { split, labels: filled }, probability: 1 }];
    const slots = slotsOf(morphs);
    let beam: Ranked<readonly string[]>[] = [{ candidate: [], probability: 1 }];
    slots.forEach((slot, at) => {
      // A stem's candidates are many, and its gloss hardly depends on the label before it.
      let shared: Ranked<{ readonly label: string }>[] | undefined;
      const least = BEAM_SHARE * beam[0].probability;
      const extended: typeof beam = [];
      for (const { candidate: labels, probability } of beam) {
        if (probability < least) break;
        const site = { scene, word, morphs, slots, at, labels, glosses, claims };
        const ranked = shared ?? tier.ask(this.memory, site).rank(this.learner).slice(0, BEAM);
        if (slot.role === "stem") shared = ranked;
        if (ranked.length === 0) extended.push({ candidate: [...labels, UNKNOWN_LABEL], probability: 0 });
        for (const next of ranked)
          extended.push({ candidate: [...labels, next.candidate.label], probability: probability * next.probability });
      }
      beam = extended.sort(byProbability).slice(0, BEAM);
    });
    return beam.map(({ candidate: labels, probability }) => ({ candidate: { split, labels }, probability }));
  }
}

/** Labels joined with the marks of their split. An infix's label goes before its host's. */
export function writeLabels({ split, labels }: Labelling): string {
  return joinMorphemes(
    morphemesIn(split.value).map(({ mark, infixAt }, at) => ({
      text: labels[at],
      mark,
      infixAt: infixAt === undefined ? undefined : 0,
    })),
  );
}

/** One label for each morpheme, if the value has as many. */
export function labelsIn(value: string | undefined, morphs: readonly Morph[]): string[] | undefined {
  if (!value) return undefined;
  const slots = slotsOf(morphs).length;
  const labels = morphemesIn(value).map(({ text }) => text);
  return labels.length === slots ? labels : undefined;
}
