/** The layers that give each word a tag, from any set of tags. */
import { decisions } from "../../corpus/fields.ts";
import { hashText } from "../../corpus/hash.ts";
import { sum } from "../../models/math/vectors.ts";
import { isUdTag, UD_MEANINGS, UD_TAGS } from "../../models/tagging/universal.ts";
import { corpusText } from "../corpus-text.ts";
import type { Adviser, Choice, Layer, Suggestion } from "../layer.ts";
import type { Evidence, Setup, Task } from "../task.ts";
import { groupings } from "./groupings.ts";
import { guess, roughGuess } from "./guess.ts";
import { taggingMethods, type Methods } from "./methods/methods.ts";
import type { MethodTags } from "./methods/view.ts";
import { wordVectors } from "./methods/word-vectors.ts";
import { wordReader } from "./reader.ts";
import { reasonsFor } from "./reasons.ts";
import { sceneOf, sourcesOf, type Clues } from "./scene.ts";
import { labelsRunInSpans } from "./spans.ts";
import { MOST_TAGS, TagModel, type Decided, type TagModelData } from "./tag-model.ts";

const MOST_CHOICES = 5;
/** A project keeps UD's tags on offer until more than this share of its decisions are other tags. */
const MOST_OTHER_TAGS = 0.05;

const REPEAT_WEIGHT = 2.5;

/** The methods that turn what the user gave into evidence. */
const GIVEN = [
  {
    method: "prototypes",
    isGiven: ({ resources }: Setup) => resources.includes("prototypes"),
    reason: "it is used like your prototypes of this tag",
    trust: 1,
  },
  {
    method: "lda",
    isGiven: ({ resources }: Setup) => resources.includes("tagDictionary"),
    reason: "your tag dictionary points to this tag",
    trust: 1,
  },
  {
    method: "helpers",
    isGiven: ({ hasHelpers }: Setup) => hasHelpers,
    reason: "the tag fits the word order of the helper languages",
    trust: 0.3,
  },
];

function rankedChoices(labels: readonly string[], probabilities: ArrayLike<number>, word: number): Choice[] {
  const choices: Choice[] = [];
  labels.forEach((value, label) => {
    const probability = probabilities[word * labels.length + label];
    let rank = choices.length;
    while (rank > 0 && choices[rank - 1].probability < probability) rank--;
    if (rank < MOST_CHOICES && probability > 0) choices.splice(rank, 0, { value, probability });
  });
  return choices.slice(0, MOST_CHOICES);
}

function vocabularyOf(tags: readonly string[]): ReturnType<NonNullable<Adviser["vocabulary"]>> {
  return tags.map((value) => ({ value, meaning: isUdTag(value) ? UD_MEANINGS[value] : undefined }));
}

function tagger(field: string, model: TagModel, clues: Clues): Adviser {
  return {
    suggest(sentence) {
      if (model.tags.size === 0) return [];
      const [scene, decided] = [sceneOf(sentence, clues), decisions(sentence, field)];
      const probabilities = model.probabilities(scene, decided);
      return decided.flatMap((decision, word): Suggestion[] => {
        if (decision !== undefined) return [];
        const choices = rankedChoices(model.tags.items, probabilities, word);
        const reasons = (): string[] => reasonsFor({ sentence, scene, word, tag: choices[0].value }, model, clues);
        return [{ word, choices, reasons }];
      });
    },
    learn(sentence, before) {
      const [decided, earlier] = [decisions(sentence, field), before ? decisions(before, field) : []];
      if (decided.join("\t") === earlier.join("\t")) return;
      if (before && earlier.some(Boolean)) model.remember(sceneOf(before, clues), earlier, -1);
      if (decided.some(Boolean)) model.learn(sceneOf(sentence, clues), decided);
    },
    vocabulary: () => vocabularyOf(model.tags.items),
  };
}

/** The suggestions of one method, with nothing added. */
function methodAlone(name: string, tags: MethodTags | undefined): Adviser {
  return {
    suggest(sentence) {
      const probabilities = tags?.inSentence(sentence);
      if (!tags || !probabilities) return [];
      const reasons = (): string[] => [`the method ${name} chose it`];
      return sentence.words.map((_, word) => ({
        word,
        choices: rankedChoices(tags.labels, probabilities, word),
        reasons,
      }));
    },
    vocabulary: () => vocabularyOf(tags?.labels ?? []),
  };
}

/** What a refit settled, which its adviser must follow. */
interface Plan {
  /** The methods of `GIVEN` that have their input. */
  readonly given: readonly string[];
  readonly hasSpans: boolean;
}

function cluesFrom(evidence: Evidence, methods: Methods, { given, hasSpans }: Plan): Clues {
  const guessed = evidence.use(guess) ?? evidence.use(roughGuess);
  return {
    hasSpans,
    reader: evidence.need(wordReader),
    text: evidence.need(corpusText),
    guess: guessed?.sides.length ? guessed : undefined,
    groupings: evidence.use(groupings),
    vectors: evidence.use(wordVectors),
    methods: GIVEN.flatMap(({ method, reason, trust }) => {
      const tags = given.includes(method) ? evidence.use(methods[method]) : undefined;
      return tags?.labels.length ? { ...tags, key: hashText(method), reason, trust } : [];
    }),
  };
}

/** The tags that the user has used or named, and UD's if the field is meant for them and the project agrees. */
function tagSet(uses: Decided, standard: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const tag of uses) if (tag !== undefined) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  const others = sum(ranked.map(([tag, count]) => (standard.includes(tag) ? 0 : count)));
  const offered = others > MOST_OTHER_TAGS * sum([...counts.values()]) ? [] : standard;
  return [...new Set([...offered, ...ranked.map(([tag]) => tag)])].slice(0, MOST_TAGS);
}

type Fitted = { readonly alone: string } | { readonly model: TagModelData; readonly plan: Plan };

function taggerTask(field: string, standardTags: readonly string[]): Task<Fitted, Adviser> {
  const methods = taggingMethods(field);
  const givenIn = (setup: Setup): string[] => GIVEN.filter(({ isGiven }) => isGiven(setup)).map(({ method }) => method);
  return {
    name: field,
    title: "Learning tags",
    methods: Object.keys(methods),
    learnsFrom: [field],
    needs: () => [corpusText, wordReader],
    uses(setup) {
      const alone = setup.methods[field];
      if (alone) return [methods[alone]];
      return [roughGuess, guess, groupings, wordVectors, ...givenIn(setup).map((name) => methods[name])];
    },
    compute({ setup, sentences, evidence }, run) {
      const alone = setup.methods[field];
      if (alone) return { alone };
      const decided = sentences.map((sentence) => decisions(sentence, field));
      const plan = { given: givenIn(setup), hasSpans: labelsRunInSpans(decided) };
      const clues = cluesFrom(evidence, methods, plan);
      const named = clues.methods?.flatMap(({ labels }) => labels) ?? [];
      const model = new TagModel({ tags: tagSet([...decided.flat(), ...named], standardTags) });
      if (plan.hasSpans) model.expectRepeats(REPEAT_WEIGHT);
      model.train(sourcesOf(clues), decided, (at) => sceneOf(sentences[at], clues), run);
      return { model: model.toData(), plan };
    },
    open: (fitted, evidence) =>
      "alone" in fitted
        ? methodAlone(fitted.alone, evidence.use(methods[fitted.alone]))
        : tagger(field, new TagModel(fitted.model), cluesFrom(evidence, methods, fitted.plan)),
  };
}

export const upos: Layer = {
  name: "upos",
  title: "Parts of speech",
  model: taggerTask("upos", UD_TAGS),
  showsByDefault: true,
};

export const xpos: Layer = { name: "xpos", title: "The project's own tags", model: taggerTask("xpos", []) };
