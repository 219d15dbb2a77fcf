/** The default tagger: a chain CRF for any field and any set of tags. */
import { decisions } from "../../corpus/fields.ts";
import { hashText, mix } from "../../corpus/hash.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { isUdTag, UD_MEANINGS, UD_TAGS } from "../../models/tagging/universal.ts";
import { spellingOf } from "../../models/tagging/word-features.ts";
import { addTransitions, chainLoss, chainMarginals, UNDECIDED } from "../chain-learner.ts";
import type { Adviser, Layer, Suggestion } from "../layer.ts";
import { Items, Learner, type Lesson, type Weights } from "../learner.ts";
import type { Task } from "../task.ts";

const [BIAS, NEIGHBOUR, MARK] = ["bias", "neighbour", "mark"].map((name) => hashText(name));
const RATE = 0.5;
const PASSES = 8;
const MOST_CHOICES = 5;

class Tagger implements Adviser {
  constructor(
    private readonly field: string,
    readonly tags: Vocabulary,
    public learner: Learner,
  ) {}

  suggest(sentence: Sentence): Suggestion[] {
    const { size, items: tags } = this.tags;
    if (size === 0) return [];
    const decided = this.decided(sentence);
    const marginals = chainMarginals(this.learner.score(this.itemsOf(sentence)), size, decided);
    return decided.flatMap((tag, word) => {
      const choices = tags.map((value, at) => ({ value, probability: marginals[word * size + at] }));
      choices.sort((a, b) => b.probability - a.probability);
      return tag === UNDECIDED ? { word, choices: choices.slice(0, MOST_CHOICES) } : [];
    });
  }

  learn(sentence: Sentence): void {
    for (const tag of decisions(sentence, this.field)) if (tag !== undefined) this.tags.add(tag);
    if (this.tags.size > this.learner.width) this.learner = this.learner.widened(this.tags.size);
    if (this.tags.size === 0) return;
    const lesson = this.lessonOf(sentence);
    for (let pass = 0; pass < PASSES; pass++) this.learner.step(lesson, RATE);
  }

  vocabulary(): { value: string; meaning?: string }[] {
    return this.tags.items.map((value) => ({ value, meaning: isUdTag(value) ? UD_MEANINGS[value] : undefined }));
  }

  lessonOf(sentence: Sentence): Lesson {
    const loss = chainLoss(this.tags.size, this.decided(sentence));
    return this.learner.lessonOf({ items: this.itemsOf(sentence), loss });
  }

  private decided(sentence: Sentence): number[] {
    return decisions(sentence, this.field).map((tag) => (tag === undefined ? UNDECIDED : this.tags.idOf(tag)));
  }

  private itemsOf({ words }: Sentence): Items {
    const items = new Items();
    const spellings = words.map(({ form }) => spellingOf(form));
    spellings.forEach(({ word, shape, prefixes, suffixes }, at) => {
      for (const key of [BIAS, word, shape, ...prefixes, ...suffixes]) items.add(key);
      for (const offset of [-1, 1]) items.add(mix(NEIGHBOUR + offset, spellings[at + offset]?.word ?? 0));
      if (isPunctuation(words[at].form)) items.add(MARK);
      items.endItem();
    });
    addTransitions(items, this.tags.size);
    return items;
  }
}

function taggerTask(field: string, firstTags: readonly string[]): Task<{ tags: string[]; weights: Weights }, Adviser> {
  return {
    name: field,
    title: "Learning tags",
    learnsFrom: [field],
    uses: () => [],
    compute({ sentences }, run) {
      const tags = new Vocabulary(firstTags);
      for (const sentence of sentences) for (const tag of decisions(sentence, field)) if (tag) tags.add(tag);
      const tagger = new Tagger(field, tags, new Learner({ width: tags.size }));
      if (firstTags.length > 0) tagger.learner.setPrior(MARK, 4, tags.idOf("PUNCT"));
      const lessons = sentences.map((sentence) => tagger.lessonOf(sentence));
      for (let pass = 0; pass < PASSES; pass++) {
        run.report(pass / PASSES);
        for (const lesson of run.random.shuffle(lessons)) tagger.learner.step(lesson, RATE);
      }
      return { tags: tags.items, weights: tagger.learner.toWeights() };
    },
    open: ({ tags, weights }) => new Tagger(field, new Vocabulary(tags), new Learner(weights)),
  };
}

export const upos: Layer = {
  name: "upos",
  title: "Parts of speech",
  model: taggerTask("upos", UD_TAGS),
  showsByDefault: true,
};

export const xpos: Layer = { name: "xpos", title: "The project's own tags", model: taggerTask("xpos", []) };
