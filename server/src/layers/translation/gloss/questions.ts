/** The two choices that make a gloss: its meaning, and then its frame. */
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../../corpus/spelling.ts";
import type { Tally } from "../../../models/glossing/tally.ts";
import { likeness } from "../../../models/translation/likeness.ts";
import { featureSet, Question } from "../../morphology/ranker.ts";
import type { Clues, TranslationWord } from "./clues.ts";
import { CONTEXTS, Keys, plainSpelling } from "./memory.ts";
import { partsOf, SLOT, UNGLOSSED } from "./parts.ts";

export const MEANING_FEATURES = featureSet("gloss meaning", {
  share: 5,
  given: 4,
  latest: 1,
  after: 1.5,
  before: 1.5,
  alike: 5,
  pieces: 2,
  known: 0,
  recent: 0.5,
  translated: 1.5,
  tag: 0,
  contentWord: 1,
  linked: 2,
  usuallyLinked: 2,
  distance: -2,
  taken: -2,
  near: 2,
  spelledAlike: 2,
  usuallyGloss: 1,
  listed: 4,
  copy: 0,
  copiedMark: 5,
  none: 3,
  noneIfSeen: 1,
});
export const FRAME_FEATURES = featureSet("gloss frame", {
  ofForm: 6,
  given: 3,
  ofMeaning: 1,
  overall: 0.3,
  shape: 0.25,
  bare: 0,
  tag: 0,
  relative: 2,
  none: -4,
});

const CONTENT_TAGS = new Set(["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"]);
/** A form with this many decisions needs no candidates from its spelling or the translation. */
const WELL_KNOWN = 4;
const MOST_ANSWERS = 8;
const MOST_PER_PIECE = 4;

/** One sentence, as the glosses decided elsewhere explain it. */
export class GlossScene {
  readonly keys: readonly Keys[];
  /** For each meaning, the words that are known to have it. */
  private readonly holders = new Map<string, number[]>();
  private readonly nearness = new Map<string, number>();

  constructor(
    private readonly sentence: Sentence,
    readonly clues: Clues,
    private readonly tally: Tally,
    private readonly dictionary: ReadonlyMap<string, readonly string[]>,
  ) {
    this.keys = sentence.words.map((_, at) => new Keys(sentence, at));
    this.keys.forEach(({ word }, at) => {
      const meaning = tally.answers(mix(CONTEXTS.meaning, word)).at(0);
      if (meaning !== undefined) this.holders.set(meaning, [...(this.holders.get(meaning) ?? []), at]);
    });
  }

  meaningQuestion(at: number): Question<string> {
    const { keys: features } = MEANING_FEATURES;
    const { form } = this.sentence.words[at];
    const question = new Question<string>();
    const links = { here: this.clues.linksOf(at), usual: this.clues.usualLinksOf(at) };
    const listed = this.dictionary.get(this.keys[at].form) ?? [];
    for (const meaning of this.candidates(at, listed)) {
      this.addMemory(question, at, meaning);
      this.addTranslation(question, at, meaning, links);
      question.add(features.listed, listed.includes(meaning));
      question.add(isPunctuation(form) ? features.copiedMark : features.copy, meaning === form);
      question.offer(meaning);
    }
    question.add(features.none);
    question.add(features.noneIfSeen, this.tally.total(mix(CONTEXTS.meaning, this.keys[at].word)) > 0);
    return question.close();
  }

  frameQuestion(at: number, meaning: string): Question<string> {
    const { tally } = this;
    const { keys: features } = FRAME_FEATURES;
    const { word, shapes, form } = this.keys[at];
    const [ofForm, ofMeaning] = [mix(CONTEXTS.frameOfForm, word), CONTEXTS.frameOfMeaning].map((seed) =>
      hashText(meaning, seed),
    );
    const match = this.matchOf(at, meaning);
    const relative = this.nearestForm(form, meaning);
    const ofRelative = hashText(meaning, mix(CONTEXTS.frameOfForm, hashText(relative.form)));
    const contexts = tally.total(ofForm) > 0 ? [ofForm] : [ofMeaning, CONTEXTS.anyFrame];
    const question = new Question<string>();
    for (const frame of new Set([
      SLOT,
      ...contexts.flatMap((context) => tally.answers(context).slice(0, 2 * MOST_ANSWERS)),
    ])) {
      const answer = hashText(frame);
      const overall = tally.probability(CONTEXTS.anyFrame, answer, 0.1);
      question.addShare(features.ofForm, tally, ofForm, answer);
      question.add(features.given, tally.count(ofForm, answer) > 0);
      question.addShare(features.ofMeaning, tally, ofMeaning, answer);
      question.add(features.relative, tally.count(ofRelative, answer) > 0 && relative.likeness ** 2);
      question.add(features.overall, Math.log(overall) / 2);
      shapes.forEach((shape, kind) => {
        const gain = Math.log((tally.count(shape, answer) + 3 * overall) / (tally.total(shape) + 3) / overall);
        question.add(features.shape, gain);
        question.add(mix(features.shape, kind), gain / 3);
      });
      question.add(features.bare, frame === SLOT);
      question.addEach(
        features.tag,
        [hashText(match?.tag ?? "", answer), hashText(match?.tag ?? "", Number(frame === SLOT))],
        1,
      );
      question.offer(frame);
    }
    question.add(features.none);
    return question.close();
  }

  /** The word of the translation with this meaning that lies nearest to where this word does. */
  matchOf(at: number, meaning: string): TranslationWord | undefined {
    const matches = this.clues.words.filter(({ lemma, form }) => lemma === meaning || form === meaning);
    return matches.sort((a, b) => this.distance(at, a) - this.distance(at, b)).at(0);
  }

  /** Among the other forms that were given this meaning. */
  nearestForm(form: string, meaning: string): { form: string; likeness: number } {
    let best = { form: "", likeness: 0 };
    const plain = plainSpelling(form);
    for (const other of this.tally.answers(hashText(meaning, CONTEXTS.formsOfMeaning)).slice(0, 2 * MOST_ANSWERS)) {
      const alike = other === form ? 0 : likeness(plain, plainSpelling(other));
      if (alike > best.likeness) best = { form: other, likeness: alike };
    }
    return best;
  }

  private candidates(at: number, listed: readonly string[]): Set<string> {
    const { tally } = this;
    const { word, pieces, form } = this.keys[at];
    const given = tally.answers(mix(CONTEXTS.meaning, word)).slice(0, MOST_ANSWERS);
    if (isPunctuation(form)) return new Set([...given, UNGLOSSED, form]);
    if (tally.total(mix(CONTEXTS.meaning, word)) >= WELL_KNOWN) return new Set(given);
    const related = pieces.flatMap((piece) => tally.answers(piece).slice(0, MOST_PER_PIECE));
    const lemmas = this.clues.words.map(({ lemma }) => partsOf(lemma).meaning);
    const copied = /\p{N}|^\p{Lu}/u.test(this.sentence.words[at].form) ? [this.sentence.words[at].form] : [];
    return new Set([...given, ...listed, ...lemmas, ...related, ...copied].filter((meaning) => meaning !== UNGLOSSED));
  }

  private addMemory(question: Question<string>, at: number, meaning: string): void {
    const { tally } = this;
    const { keys: features } = MEANING_FEATURES;
    const { word, previous, next, pieces, form } = this.keys[at];
    const [answer, own] = [hashText(meaning), mix(CONTEXTS.meaning, word)];
    if (tally.count(own, answer) > 0) {
      const age = tally.age(own, answer);
      const isLatest = tally.answers(own).every((other) => tally.age(own, hashText(other)) >= age);
      question.add(features.given);
      question.addShare(features.share, tally, own, answer);
      question.add(features.latest, isLatest);
      // Whether punctuation is glossed is a convention, which can change from one text to the next.
      question.add(features.copiedMark, isLatest && isPunctuation(form));
      question.addShare(features.after, tally, mix(mix(CONTEXTS.meaningAfter, word), previous), answer);
      question.addShare(features.before, tally, mix(mix(CONTEXTS.meaningBefore, word), next), answer);
    } else if (tally.count(CONTEXTS.anyMeaning, answer) > 0) {
      const shared = pieces.reduce(
        (total, piece) => total + tally.count(piece, answer) / (tally.total(piece) + 0.5),
        0,
      );
      question.add(features.known);
      question.add(features.alike, Math.max(0, this.nearestForm(form, meaning).likeness - 0.3));
      question.add(features.pieces, Math.sqrt(shared / Math.max(1, pieces.length)));
      question.add(features.recent, 1 / Math.sqrt(1 + tally.age(CONTEXTS.anyMeaning, answer)));
    }
  }

  private addTranslation(
    question: Question<string>,
    at: number,
    meaning: string,
    links: { here: Map<number, number>; usual: Map<string, number> },
  ): void {
    const { keys: features } = MEANING_FEATURES;
    const match = this.matchOf(at, meaning);
    if (!match) return question.add(features.near, this.nearnessOf(meaning));
    const same = this.clues.words.filter(({ lemma }) => lemma === match.lemma);
    const others = this.holders.get(meaning)?.filter((other) => this.keys[other].word !== this.keys[at].word) ?? [];
    question.add(features.translated);
    question.add(hashText(match.tag, features.tag));
    question.add(features.contentWord, CONTENT_TAGS.has(match.tag));
    question.add(features.linked, Math.sqrt(Math.max(...same.map(({ position }) => links.here.get(position) ?? 0))));
    question.add(features.usuallyLinked, links.usual.get(fold(match.form)) ?? 0);
    question.add(features.distance, this.distance(at, match));
    question.add(features.taken, others.length >= same.length);
    question.add(
      features.spelledAlike,
      2 * Math.max(0, likeness(plainSpelling(this.keys[at].form), fold(match.form)) - 0.4),
    );
    const sentences = this.tally.count(CONTEXTS.sentencesWith, hashText(match.lemma));
    const glossed = this.tally.count(hashText(match.lemma, CONTEXTS.meaningNear), hashText(meaning));
    question.add(features.usuallyGloss, Math.log((glossed + 0.5) / (sentences + 1)));
  }

  /** How surely some word of the translation has come with this meaning, as `tell` may with `say`. */
  private nearnessOf(meaning: string): number {
    const { tally } = this;
    let nearness = this.nearness.get(meaning);
    if (nearness === undefined) {
      const answer = hashText(meaning);
      const shares = this.clues.words.map(
        ({ lemma }) =>
          tally.count(hashText(lemma, CONTEXTS.meaningNear), answer) /
          (tally.count(CONTEXTS.sentencesWith, hashText(lemma)) + 1),
      );
      this.nearness.set(meaning, (nearness = Math.max(0, ...shares)));
    }
    return nearness;
  }

  private distance(at: number, { position }: TranslationWord): number {
    return Math.abs((at + 0.5) / this.keys.length - (position + 0.5) / this.clues.length);
  }
}
