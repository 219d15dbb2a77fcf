/**
 * The best guess at UD tags with no labels. Projected tags are noisy evidence of the true ones. A model of spelling
 * and context is trained on them by EM, and so corrects the links that go against the habits of the whole corpus.
 */
import { hashText } from "../../corpus/hash.ts";
import { sentenceCount } from "../../corpus/text.ts";
import { addScaled, normalize, softmax, sum } from "../../models/math/vectors.ts";
import { partOf, type Run } from "../../models/run.ts";
import { projectToken, weakenStrayLinks, type LinkedTags } from "../../models/tagging/projection.ts";
import { UD_TAGS } from "../../models/tagging/universal.ts";
import type { SparseRows } from "../../models/translation/links.ts";
import { corpusText, type CorpusText, type TranslationSide } from "../corpus-text.ts";
import { Items, Learner } from "../learner.ts";
import type { Evidence, Task } from "../task.ts";
import { alignment, roughAlignment } from "../translation/alignment.ts";
import { addFormAndContext, formsOf, wordReader, type ReadWord } from "./reader.ts";
import { translationTags } from "./translation-tags.ts";

export type LinkedSide = LinkedTags & TranslationSide;

interface Guessed {
  /** For each translation, as far as they are trusted. */
  readonly links: readonly SparseRows[];
  /** A row of UD tags for each token; empty if no translation can be tagged. */
  readonly probabilities: Float32Array;
  /** A row for each type: the tags projected to it, summed over its tokens. */
  readonly byType: Float32Array;
}

export interface Guess extends Guessed {
  readonly sides: readonly LinkedSide[];
}

const TAGS = UD_TAGS.length;
const PRIOR = hashText("prior");

/** The share of links that say nothing about the tag. */
const NOISE = 0.2;
/** How much likelier a sound link makes its tag. */
const LINK_ODDS = 1.5;
/** A link to a rare tag says more. */
const RARITY_POWER = 0.7;
/** Links cannot easily raise a tag whose prior is below this. */
const UNTHINKABLE = 0.005;
/** A word's other tokens count for half when there are this many. */
const HALF_TRUST_COUNT = 1;
const TYPE_SMOOTHING = 0.1;
/** The share of a token's own link that the word's other tokens can stand in for. */
const LINK_OVERLAP = 0.4;
/** The model is trained on its own verdicts, so without this it would grow ever surer of the commonest tags. */
const MODEL_POWER = 0.85;
const PRIOR_TRUST = 0.5;
const RATE = 0.2;
const MOST_ROUNDS = 3;
/** A large corpus gets fewer rounds, since its links need less correcting. */
const WORDS_IN_ALL_ROUNDS = 300_000;
const MOST_TRAINING_WORDS = 60_000;

function row(table: Float32Array, index: number): Float32Array {
  return table.subarray(index * TAGS, (index + 1) * TAGS);
}

class Guesser {
  readonly probabilities: Float32Array;
  readonly byType: Float32Array;
  /** How much likelier a link makes each tag. */
  private readonly odds: Float32Array;
  private readonly shares = new Float32Array(TAGS);
  private readonly likelihoods = new Float32Array(TAGS);
  /** From 0 to 1: whether the token or its type has links to learn from. */
  private readonly support: Float32Array;

  constructor(
    private readonly text: CorpusText,
    private readonly sentences: readonly (readonly ReadWord[])[],
    private readonly sides: readonly LinkedTags[],
  ) {
    const { tokens, types } = text.words;
    this.probabilities = new Float32Array(tokens.length * TAGS);
    this.support = new Float32Array(tokens.length);
    this.byType = new Float32Array(types.length * TAGS);
    const overall = new Float32Array(TAGS).fill(1);
    this.eachWord((word, token) => {
      const shares = this.project(word, token);
      addScaled(row(this.byType, word.type), shares, 1);
      addScaled(overall, shares, 1);
    });
    normalize(overall);
    this.odds = overall.map((share) => LINK_ODDS / share ** RARITY_POWER);
    this.eachWord((word, token) => this.start(word, token));
  }

  private eachWord(visit: (word: ReadWord, token: number) => void): void {
    let token = 0;
    for (const sentence of this.sentences) for (const word of sentence) visit(word, token++);
  }

  private project({ isMark }: ReadWord, token: number): Float32Array {
    if (isMark) return this.shares.fill(0);
    projectToken(this.sides, token, this.shares);
    return this.shares;
  }

  /** For each tag, the likelihood of the token's links. A table of these would double the memory needed. */
  private likelihoodsOf(word: ReadWord, token: number): Float32Array {
    const { likelihoods, odds } = this;
    const shares = this.project(word, token);
    const mass = sum(shares);
    for (let tag = 0; tag < TAGS; tag++) likelihoods[tag] = 1 + (1 - NOISE) * (odds[tag] * shares[tag] - mass);
    return likelihoods;
  }

  /** Makes a first guess, and notes the support for it. */
  private start(word: ReadWord, token: number): void {
    const { prior, type } = word;
    const likelihoods = this.likelihoodsOf(word, token);
    const { shares } = this;
    const [byType, first] = [row(this.byType, type), row(this.probabilities, token)];
    for (let tag = 0; tag < TAGS; tag++) {
      const elsewhere = Math.max(byType[tag] - shares[tag], 0) * Math.min(prior[tag] / UNTHINKABLE, 1);
      first[tag] = (prior[tag] + elsewhere) * likelihoods[tag];
    }
    normalize(first);
    this.support[token] = Math.min((sum(shares) + sum(byType)) / 2, 1);
  }

  /** One round of EM. The model has no feature for the whole word, so it cannot just copy the links of a rare one. */
  retrain(run: Run): void {
    const { probabilities, sentences } = this;
    const { starts } = this.text.words;
    const learner = new Learner({ width: TAGS });
    learner.setPrior(PRIOR, PRIOR_TRUST);
    let words = 0;
    for (const s of run.random.permutation(sentences.length)) {
      if ((words += sentences[s].length) > MOST_TRAINING_WORDS) break;
      const loss = (scores: Float64Array): number => this.crossEntropy(scores, starts[s]);
      learner.step(learner.lessonOf({ items: itemsOf(sentences[s]), loss }), RATE);
    }
    sentences.forEach((sentence, s) => {
      run.report(s / sentences.length);
      const scores = learner.score(itemsOf(sentence));
      for (let at = 0; at < scores.length; at++) scores[at] *= MODEL_POWER;
      for (let at = 0; at < scores.length; at += TAGS) softmax(scores, at, at + TAGS);
      probabilities.set(scores, starts[s] * TAGS);
      sentence.forEach(({ isMark, prior }, at) => isMark && probabilities.set(prior, (starts[s] + at) * TAGS));
    });
    this.weighLinks();
  }

  /** Only the gradient is needed. */
  private crossEntropy(scores: Float64Array, firstToken: number): number {
    for (let at = 0, token = firstToken; at < scores.length; at += TAGS, token++) {
      softmax(scores, at, at + TAGS);
      for (let tag = 0; tag < TAGS; tag++)
        scores[at + tag] = this.support[token] * (scores[at + tag] - this.probabilities[token * TAGS + tag]);
    }
    return 0;
  }

  /** Turns each token's expected tags into its likely ones, given its own links and those of the word elsewhere. */
  private weighLinks(): void {
    const { probabilities, likelihoods } = this;
    const alone = new Float32Array(TAGS);
    const weighAlone = (word: ReadWord, token: number): void => {
      this.likelihoodsOf(word, token);
      for (let tag = 0; tag < TAGS; tag++) alone[tag] = probabilities[token * TAGS + tag] * likelihoods[tag];
      normalize(alone);
    };
    const totals = new Float32Array(this.byType.length);
    this.eachWord((word, token) => {
      weighAlone(word, token);
      addScaled(row(totals, word.type), alone, 1);
    });
    this.eachWord((word, token) => {
      const trust = (word.count - 1) / (word.count - 1 + HALF_TRUST_COUNT);
      weighAlone(word, token);
      // Most tags have no link, and so the same likelihood.
      for (let tag = 0, likelihood = 1, own = 1; tag < TAGS; tag++) {
        if (likelihoods[tag] !== likelihood) own = (likelihood = likelihoods[tag]) ** (1 - LINK_OVERLAP * trust);
        const elsewhere = Math.max(totals[word.type * TAGS + tag] - alone[tag], 0) + TYPE_SMOOTHING;
        probabilities[token * TAGS + tag] *= own * Math.exp(trust * Math.log(elsewhere));
      }
      normalize(probabilities, token * TAGS, (token + 1) * TAGS);
    });
  }
}

function itemsOf(words: readonly ReadWord[]): Items {
  const items = new Items();
  const priors = new Float32Array(words.length * TAGS);
  words.forEach(({ prior }, at) => {
    addFormAndContext(items, words, at);
    items.endItem();
    for (let tag = 0; tag < TAGS; tag++) priors[at * TAGS + tag] = Math.log(prior[tag]);
  });
  items.addOpinion(PRIOR, priors);
  return items;
}

function linkedSides(evidence: Evidence, links: readonly SparseRows[]): LinkedSide[] {
  return evidence.need(corpusText).translations.flatMap((side, at) => {
    const tagged = evidence.need(translationTags)[at];
    return tagged ? { ...side, tags: tagged.tags, kinds: tagged.kinds, links: links[at] } : [];
  });
}

function guessTask(name: string, aligner: typeof alignment, mostRounds: number): Task<Guessed, Guess> {
  return {
    name,
    title: "Carrying tags over from the translations",
    needs: () => [corpusText, wordReader, aligner, translationTags],
    compute({ evidence }, run) {
      const [text, reader] = [evidence.need(corpusText), evidence.need(wordReader)];
      const links = evidence.need(aligner).map((side, at) => weakenStrayLinks(side.links, text.translations[at].words));
      const sides = linkedSides(evidence, links);
      if (sides.length === 0) return { links, probabilities: new Float32Array(0), byType: new Float32Array(0) };
      const sentences = Array.from({ length: sentenceCount(text.words) }, (_, s) => reader.read(formsOf(text, s)));
      const guesser = new Guesser(text, sentences, sides);
      const rounds = Math.min(mostRounds, Math.ceil(WORDS_IN_ALL_ROUNDS / text.words.tokens.length));
      for (let round = 0; round < rounds; round++) guesser.retrain(partOf(run, round / rounds, (round + 1) / rounds));
      return { links, probabilities: guesser.probabilities, byType: guesser.byType };
    },
    open: (guessed, evidence) => ({ ...guessed, sides: linkedSides(evidence, guessed.links) }),
  };
}

/** For the first hints. */
export const roughGuess: Task<Guessed, Guess> = {
  ...guessTask("rough-tag-guess", roughAlignment, 0),
  goesFirst: true,
  isStopgap: true,
};
export const guess = guessTask("tag-guess", alignment, MOST_ROUNDS);
