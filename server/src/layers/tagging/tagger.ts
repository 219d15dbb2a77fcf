/** The layers that give each word a tag, from any set of tags. */
import { decisions } from "../../corpus/fields.ts";
import { hashText } from "../../corpus/hash.ts";
import { sum } from "../../models/math/vectors.ts";
import { UD_TAGS } from "../../models/tagging/universal.ts";
import { corpusText } from "../corpus-text.ts";
import type { Adviser, Layer } from "../layer.ts";
import type { Evidence, Setup, Task } from "../task.ts";
import { methodAdviser, modelAdviser } from "./advisers.ts";
import { groupings } from "./groupings.ts";
import { guess, roughGuess } from "./guess.ts";
import { taggingMethods, type Methods } from "./methods/methods.ts";
import { wordVectors } from "./methods/word-vectors.ts";
import { wordReader } from "./reader.ts";
import { sourcesOf, sceneOf, type Clues } from "./scene.ts";
import { labelsRunInSpans } from "./spans.ts";
import { MOST_TAGS, TagModel, type Decided, type TagModelData } from "./tag-model.ts";

/** The method that is the default's learner alone, with none of the slower evidence. */
const LEARNER_ALONE = "crf";
/** A project keeps UD's tags on offer until more than this share of its decisions are other tags. */
const MOST_OTHER_TAGS = 0.05;

/** A method whose tags are evidence, once the user has given its input. */
interface Witness {
  readonly method: string;
  readonly reason: string;
  readonly trust: number;
  isGiven(setup: Setup): boolean;
}

const WITNESSES: readonly Witness[] = [
  {
    method: "prototypes",
    isGiven: ({ resources }) => resources.includes("prototypes"),
    reason: "it is used like your prototypes of this tag",
    trust: 1,
  },
  {
    method: "lda",
    isGiven: ({ resources }) => resources.includes("tagDictionary"),
    reason: "your tag dictionary points to this tag",
    trust: 1,
  },
  {
    method: "helpers",
    isGiven: ({ hasHelpers }) => hasHelpers,
    reason: "the tag fits the word order of the helper languages",
    trust: 0.3,
  },
];

/** What a refit settled, which its adviser must follow. */
interface Plan {
  readonly isBare: boolean;
  readonly witnesses: readonly Omit<Witness, "isGiven">[];
  readonly hasSpans: boolean;
}

function cluesFrom(evidence: Evidence, methods: Methods, { isBare, witnesses, hasSpans }: Plan): Clues {
  const reader = evidence.need(wordReader);
  if (isBare) return { reader, hasSpans };
  const guessed = evidence.use(guess) ?? evidence.use(roughGuess);
  return {
    reader,
    hasSpans,
    text: evidence.need(corpusText),
    guess: guessed?.sides.length ? guessed : undefined,
    groupings: evidence.use(groupings),
    vectors: evidence.use(wordVectors),
    methods: witnesses.flatMap(({ method, reason, trust }) => {
      const tags = evidence.use(methods[method]);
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

export function taggerTask(
  field: string,
  standardTags: readonly string[],
  witnesses = WITNESSES,
): Task<Fitted, Adviser> {
  const methods = taggingMethods(field);
  const witnessesIn = (setup: Setup): Plan["witnesses"] =>
    witnesses.filter(({ isGiven }) => isGiven(setup)).map(({ method, reason, trust }) => ({ method, reason, trust }));
  return {
    name: field,
    title: "Learning tags",
    methods: [LEARNER_ALONE, ...Object.keys(methods)],
    learnsFrom: [field],
    needs: () => [corpusText, wordReader],
    uses(setup) {
      const chosen = setup.methods[field];
      if (chosen) return chosen === LEARNER_ALONE ? [] : [methods[chosen]];
      return [roughGuess, guess, groupings, wordVectors, ...witnessesIn(setup).map(({ method }) => methods[method])];
    },
    compute({ setup, sentences, evidence }, run) {
      const chosen = setup.methods[field];
      const isBare = chosen === LEARNER_ALONE;
      if (chosen && !isBare) return { alone: chosen };
      const decided = sentences.map((sentence) => decisions(sentence, field));
      const plan = { isBare, witnesses: witnessesIn(setup), hasSpans: labelsRunInSpans(decided) };
      const clues = cluesFrom(evidence, methods, plan);
      const named = clues.methods?.flatMap(({ labels }) => labels) ?? [];
      const model = new TagModel({ tags: tagSet([...decided.flat(), ...named], standardTags) });
      model.train(sourcesOf(clues), decided, (at) => sceneOf(sentences[at], clues), run);
      return { model: model.toData(), plan };
    },
    open: (fitted, evidence) =>
      "alone" in fitted
        ? methodAdviser(fitted.alone, evidence.use(methods[fitted.alone]))
        : modelAdviser(field, new TagModel(fitted.model), cluesFrom(evidence, methods, fitted.plan)),
  };
}

export const upos: Layer = {
  name: "upos",
  title: "Parts of speech",
  model: taggerTask("upos", UD_TAGS),
};

export const xpos: Layer = { name: "xpos", title: "The project's own tags", model: taggerTask("xpos", []) };
