/** The layer in which people say which of two events comes first. Its model also makes the event chains. */
import { InputError } from "../../../corpus/problem.ts";
import { filledValue, withValue, type Sentence } from "../../../corpus/sentence.ts";
import type { Run } from "../../../models/run.ts";
import type { Action, Adviser, Layer, Section, Suggestion, Surroundings } from "../../layer.ts";
import { Learner, type Example, type Weights } from "../../learner.ts";
import type { Input, Task } from "../../task.ts";
import { documentAround, documentNumbers, placeKey, Places } from "../documents.ts";
import { coreference } from "../entity/entity.ts";
import { learnAtOnce } from "../passes.ts";
import { verbsOf } from "../roles/valency.ts";
import { isVerb, slotsOf } from "../slots.ts";
import type { Tree } from "../tree.ts";
import { TREE_FIELDS, trees } from "../trees.ts";
import { eventChains, type EventChains } from "./chains.ts";
import { opinions } from "./opinions.ts";
import { chanceOfTextOrder, learnOrder, orderExample, REACH, readOrders, wordNamed, writeOrder } from "./ordering.ts";
import { storiesOf, type Occurrence } from "./stories.ts";

const DECISION_VOTES = 5;
const VERBS_OFFERED = 8;
const SYNTAX = "Write after: or before:, and then an earlier verb as it is spelled, such as after:arrested.";

interface Data extends EventChains {
  readonly keys: Float64Array;
  readonly weights: Weights;
  /** By a sentence's position and a verb's: the form of its protagonist's previous event. */
  readonly previous: ReadonlyMap<string, string>;
}

type Place = Pick<Occurrence, "sentence" | "verb">;
type TreeOf = (sentence: Sentence) => Tree;

function keyOf(...places: Place[]): string {
  return places.map(({ sentence, verb }) => `${sentence} ${verb}`).join(" ");
}

function placeNamed(sentences: readonly Sentence[], from: Place, form: string): Place | undefined {
  const found = wordNamed(form, from.verb, (offset) => sentences[from.sentence + offset]);
  return found && { sentence: from.sentence + found.offset, verb: found.word };
}

function decisionsIn(sentences: readonly Sentence[]): { earlier: Place; later: Place; isAfter: boolean }[] {
  return sentences.flatMap(({ words }, sentence) =>
    words.flatMap(({ values }, verb) =>
      readOrders(values.order).flatMap(({ form, isAfter }) => {
        const earlier = placeNamed(sentences, { sentence, verb }, form);
        return earlier ? { earlier, later: { sentence, verb }, isAfter } : [];
      }),
    ),
  );
}

function train({ sentences, evidence }: Input, run: Run): Data {
  const all = sentences.map(evidence.need(trees));
  const clauseAt = ({ sentence, verb }: Place): { tree: Tree; verb: number } => ({ tree: all[sentence], verb });
  const decisions = decisionsIn(sentences);
  const learner = learnOrder(
    decisions.map(({ earlier, later, isAfter }) => ({ earlier: clauseAt(earlier), later: clauseAt(later), isAfter })),
    run,
  );
  const decided = new Map(decisions.map(({ earlier, later, isAfter }) => [keyOf(earlier, later), isAfter ? 1 : -1]));
  const vote = (earlier: Place, later: Place): number =>
    DECISION_VOTES * (decided.get(keyOf(earlier, later)) ?? 0) ||
    2 * chanceOfTextOrder(learner, clauseAt(earlier), clauseAt(later)) - 1;
  const stories = storiesOf(sentences, all, evidence.need(coreference).chains);
  const previous = stories.flatMap((story) =>
    story.slice(1).flatMap((later, at) => {
      const form = all[story[at].sentence].form(story[at].verb);
      const named = placeNamed(sentences, later, form);
      return named && keyOf(named) === keyOf(story[at]) ? [[keyOf(later), form] as const] : [];
    }),
  );
  const keys = Float64Array.from(sentences, placeKey);
  return {
    ...eventChains(stories, all, documentNumbers(sentences), vote),
    keys,
    weights: learner.toWeights(),
    previous: new Map(previous),
  };
}

function suggestionFor(
  learner: Learner,
  treeAt: (offset: number) => Tree,
  verb: number,
  form: string,
  { offset, word }: { offset: number; word: number },
): Suggestion {
  const tree = treeAt(0);
  const chance = chanceOfTextOrder(learner, { tree: offset === 0 ? tree : treeAt(offset), verb: word }, { tree, verb });
  const choices = [true, false].map((isAfter) => ({
    value: writeOrder({ isAfter, form }),
    label: `(${isAfter ? "after" : "before"} ${form})`,
    probability: isAfter ? chance : 1 - chance,
  }));
  return { word: verb, choices: choices.sort((a, b) => b.probability - a.probability) };
}

/** What the decisions teach that this sentence did not have before. */
function examplesIn(
  treeOf: TreeOf,
  here: Sentence,
  before: Sentence | undefined,
  surroundings?: Surroundings,
): Example[] {
  const sentenceAt = (offset: number): Sentence | undefined => (offset ? surroundings?.neighbour(offset) : here);
  return here.words.flatMap(({ values }, verb) =>
    readOrders(values.order === before?.words.at(verb)?.values.order ? undefined : values.order).flatMap(
      ({ form, isAfter }) => {
        const named = wordNamed(form, verb, sentenceAt);
        if (!named) return [];
        const earlier = { tree: treeOf(sentenceAt(named.offset)!), verb: named.word };
        return orderExample({ earlier, later: { tree: treeOf(here), verb }, isAfter });
      },
    ),
  );
}

function describe({ companions }: Data, tree: Tree, word: number): Section[] {
  const events = isVerb(tree, word) ? slotsOf(tree, word).map(({ sort }) => `${tree.lemma(word)}.${sort}`) : [];
  const lines = events.flatMap((event) => (companions.has(event) ? `${event}: ${companions.get(event)}` : []));
  return lines.length > 0 ? [{ title: "Events with the same protagonist", lines }] : [];
}

function actionsFor(treeOf: TreeOf, here: Sentence, verb: number, surroundings: Surroundings): Action[] {
  if (!isVerb(treeOf(here), verb)) return [];
  const earlier = documentAround(here, surroundings, REACH).flatMap(({ offset, sentence }) => {
    const tree = offset <= 0 && treeOf(sentence);
    return tree ? verbsOf(tree).flatMap((word) => (offset < 0 || word < verb ? tree.form(word) : [])) : [];
  });
  const forms = [...new Set(earlier.reverse())].slice(0, VERBS_OFFERED);
  if (forms.length === 0) return [];
  const choices = forms.flatMap((form) => [true, false].map((isAfter) => writeOrder({ isAfter, form })));
  const run = (sentence: Sentence, answer: string): Sentence => {
    const added = readOrders(answer);
    if (added.length === 0) throw new InputError(SYNTAX);
    const kept = readOrders(filledValue(sentence.words[verb], "order")).filter(({ form }) =>
      added.every((other) => other.form !== form),
    );
    return withValue(sentence, verb, "order", [...kept, ...added].map(writeOrder).join(","));
  };
  const title = `Order "${here.words[verb].form}" against an earlier event…`;
  return [{ id: "order.set", title, ask: { prompt: "When does it happen?", choices }, scope: "sentence", run }];
}

const events: Task<Data, Adviser> = {
  name: "events",
  title: "Finding event chains",
  takesAllSentences: true,
  learnsFrom: ["order"],
  sees: [...TREE_FIELDS, "sent_id"],
  needs: () => [trees, coreference],
  compute: train,
  open(data, evidence) {
    const [treeOf, places, learner] = [evidence.need(trees), new Places(data.keys), new Learner(data.weights)];
    // A decision may name a verb of an earlier sentence, so it is read in the surroundings last seen.
    const seen = new Map<number, Surroundings>();
    return {
      learn(here, before) {
        const surroundings = seen.get(placeKey(here));
        for (const example of examplesIn(treeOf, here, before, surroundings)) learnAtOnce(learner, example);
      },
      suggest(here, _, surroundings) {
        seen.set(placeKey(here), surroundings);
        const sentence = places.indexOf(here, surroundings);
        const sentenceAt = (offset: number): Sentence | undefined => (offset ? surroundings.neighbour(offset) : here);
        return here.words.flatMap((_word, verb) => {
          const form = data.previous.get(keyOf({ sentence, verb }));
          const named = form && wordNamed(form, verb, sentenceAt);
          return named ? suggestionFor(learner, (offset) => treeOf(sentenceAt(offset)!), verb, form, named) : [];
        });
      },
      opinions: (sentence, surroundings) => opinions(learner, treeOf, sentence, surroundings),
      describe: (sentence, word) => describe(data, treeOf(sentence), word),
      actions: (sentence, [word], surroundings) => actionsFor(treeOf, sentence, word, surroundings),
      tables: () => [data.table],
    };
  },
};

export const order: Layer = {
  name: "order",
  title: "Event order",
  model: events,
  refersTo: "words",
  fault: (_sentence, _word, value) => (readOrders(value).length === value.split(",").length ? undefined : SYNTAX),
};
