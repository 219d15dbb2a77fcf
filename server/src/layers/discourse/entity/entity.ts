/** The layer of coreference. */
import { ENTITY_DECLARATION } from "../../../corpus/mentions.ts";
import { filledValue, withValue, type Sentence } from "../../../corpus/sentence.ts";
import type { Adviser, Choice, Group, Layer, Section, Suggestion, Surroundings } from "../../layer.ts";
import type { Task } from "../../task.ts";
import { documentAround } from "../documents.ts";
import { spell } from "../tree.ts";
import { TREE_FIELDS, trees } from "../trees.ts";
import { actionsFor, innermost } from "./actions.ts";
import { Chains, knotOf, REACH, type Option, type Shown } from "./chains.ts";
import { opinions } from "./opinions.ts";
import { resolutionOf, type Resolution } from "./resolution.ts";
import { readValue, valueAt, withMentions } from "./values.ts";

const NO_MENTION = { value: "_", label: "–", probability: 0.9 };
const MENTIONS_LISTED = 12;

function labelOf({ words }: Sentence, { mention: { first, last }, antecedent }: Option): string {
  return `[${spell(words, first, last)}]${antecedent === undefined ? "" : ` = ${antecedent}`}`;
}

function suggestionAt(sentence: Sentence, open: readonly Shown[], word: number): Suggestion[] {
  const starting = open.filter(({ first }) => first === word);
  if (starting.length === 0)
    return filledValue(sentence.words[word], "entity") === undefined ? [{ word, choices: [NO_MENTION] }] : [];
  const best = knotOf(open, starting).map(({ options }) => options[0]);
  const choiceOf = (options: readonly Option[]): Choice => {
    const here = options.slice(0, starting.length);
    return {
      value: valueAt(
        word,
        options.map(({ mention }) => mention),
      ),
      label: here.map((option) => labelOf(sentence, option)).join(" "),
      probability: here.reduce((product, { probability }) => product * probability, 1),
    };
  };
  const others = starting.flatMap(({ options }, at) =>
    options.slice(1).map((option) => choiceOf(best.with(at, option))),
  );
  return [{ word, choices: [choiceOf(best), ...others.sort((a, b) => b.probability - a.probability)] }];
}

function suggestions(chains: Chains, sentence: Sentence, surroundings: Surroundings): Suggestion[] {
  const shown = chains.knows(sentence, surroundings) && chains.shownIn(sentence, surroundings);
  if (!shown) return [];
  const open = shown.filter(({ options }) => options.length > 0);
  return sentence.words.flatMap((_, word) => suggestionAt(sentence, open, word));
}

function wordsOf({ first, last }: Shown): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function groups(chains: Chains, sentence: Sentence, surroundings: Surroundings): Group[] {
  const document = chains.documentOf(sentence, surroundings);
  return (chains.shownIn(sentence, surroundings) ?? []).map((mention) => ({
    words: wordsOf(mention),
    label: `${spell(sentence.words, mention.first, mention.last)} (${mention.entity})`,
    key: `entity ${document} ${mention.entity}`,
    isDecided: mention.options.length === 0 && sentence.words[mention.first].values.entity !== undefined,
    chain: (reach) =>
      chains
        .mentionsOf(mention.entity, documentAround(sentence, surroundings, reach))
        .map((other) => ({ offset: other.offset, words: wordsOf(other) })),
  }));
}

function describe(chains: Chains, sentence: Sentence, word: number, surroundings: Surroundings): Section[] {
  const mention = innermost(chains.shownIn(sentence, surroundings) ?? [], { first: word, last: word });
  if (!mention) return [];
  const chain = chains.mentionsOf(mention.entity, documentAround(sentence, surroundings, REACH));
  if (chain.length < 2) return [];
  const texts = new Set(chain.map((other) => spell(other.sentence.words, other.first, other.last)));
  const title = `Entity ${mention.entity}: ${chain.length} mentions`;
  return [{ title, lines: [[...texts].slice(0, MENTIONS_LISTED).join(" · ")] }];
}

export const coreference: Task<Resolution, Adviser & { readonly chains: Chains }> = {
  name: "coreference",
  title: "Grouping mentions",
  takesAllSentences: true,
  learnsFrom: ["entity", "rejected"],
  sees: [...TREE_FIELDS, "sent_id", "speaker", ENTITY_DECLARATION.key],
  needs: () => [trees],
  compute: ({ sentences, evidence }, run) => resolutionOf(sentences, sentences.map(evidence.need(trees)), run),
  open(resolution, evidence) {
    const chains = new Chains(resolution);
    const treeOf = evidence.need(trees);
    return {
      chains,
      suggest: (sentence, _, surroundings) => suggestions(chains, sentence, surroundings),
      opinions: (sentence, surroundings) => opinions(chains, sentence, surroundings),
      learn: (sentence) => chains.learn(sentence),
      groups: (sentence, surroundings) => groups(chains, sentence, surroundings),
      describe: (sentence, word, surroundings) => describe(chains, sentence, word, surroundings),
      actions: (sentence, selection, surroundings) =>
        actionsFor({ chains, sentence, surroundings }, treeOf(sentence), selection),
    };
  },
};

export const entity: Layer = {
  name: "entity",
  title: "Coreference",
  model: coreference,
  refersTo: "spans",
  apply(sentence, word, value) {
    const named = readValue(word, value);
    return named ? withMentions(sentence, named) : withValue(sentence, word, "entity", value);
  },
  fault(sentence, word, value) {
    const named = readValue(word, value);
    if (!named) return /^_$|[()]/.test(value) ? undefined : "Write brackets, such as (e1-person-1), or mark the words.";
    const fits = named.every(({ first, last }) => first >= 0 && first <= last && last < sentence.words.length);
    return fits ? undefined : "That reaches outside the sentence.";
  },
};
