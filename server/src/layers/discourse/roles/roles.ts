/** The layer of verb roles. A predicate's value holds all its arguments. */
import { InputError } from "../../../corpus/problem.ts";
import {
  NO_PREDICATE,
  OPEN_ROLE,
  propositionOf,
  readProposition,
  writeProposition,
  type Proposition,
} from "../../../corpus/roles.ts";
import { withValue, type Sentence } from "../../../corpus/sentence.ts";
import { tally } from "../../../models/math/tally.ts";
import { partOf, type Run } from "../../../models/run.ts";
import type { Action, Adviser, Choice, Layer, Suggestion } from "../../layer.ts";
import type { Weights } from "../../learner.ts";
import type { Input, Task } from "../../task.ts";
import { learnAtOnce, trainInPasses } from "../passes.ts";
import { isVerb } from "../slots.ts";
import type { Tree } from "../tree.ts";
import { TREE_FIELDS, trees } from "../trees.ts";
import { isFinished, Labeller, labelsFor, NO_ROLE, type Labelled } from "./labeller.ts";
import { describeVerb, lexiconOf, useOf, valencyTable, type Lexicon } from "./lexicon.ts";
import { opinions } from "./opinions.ts";
import { isLikelyPredicate, rolesetOf, rolesetsIn, type Rolesets } from "./predicates.ts";
import { valency, verbsOf } from "./valency.ts";

const MOST_LABELS = 40;
const MOST_LESSONS = 20_000;
const MOST_CHOICES = 6;
const NOTHING = { value: NO_PREDICATE, label: "–", probability: 0.9 };

interface Data {
  readonly labels: readonly string[];
  readonly weights: Weights;
  readonly rolesets: Rolesets;
  readonly lexicon: Lexicon;
}

function choiceOf(tree: Tree, roleset: string, labelled: readonly Labelled[]): Choice {
  const args = labelled
    .map(({ slot, roles }) => ({ word: slot.word, role: roles[0].candidate }))
    .filter(({ role }) => role !== NO_ROLE)
    .sort((a, b) => a.word - b.word);
  return {
    value: writeProposition({ roleset, args }),
    label: args.map(({ word, role }) => `${role}=${tree.words[word].form}`).join(" ") || "no arguments",
    probability: labelled.reduce((product, { roles }) => product * roles[0].probability, 1),
  };
}

function suggestionFor(labeller: Labeller, { rolesets }: Data, tree: Tree, verb: number): Suggestion {
  const given = propositionOf(tree.words[verb]);
  const roleset = given?.roleset ?? rolesetOf(rolesets, tree, verb);
  const labelled = labeller.label(tree, verb, given?.args);
  const others = labelled
    .flatMap(({ slot, roles }, at) => roles.slice(1, 3).map((role) => labelled.with(at, { slot, roles: [role] })))
    .map((changed) => choiceOf(tree, roleset, changed))
    .sort((a, b) => b.probability - a.probability);
  const reasons = (): string[] =>
    labelled
      .filter(({ roles }) => roles[0].candidate !== NO_ROLE)
      .map(({ slot, roles }) => `${tree.words[slot.word].form} is ${roles[0].candidate}, as the ${slot.position}`);
  return { word: verb, choices: [choiceOf(tree, roleset, labelled), ...others].slice(0, MOST_CHOICES), reasons };
}

/** Where arguments are marked to be filled, the predicates have been chosen, and no others are suggested. */
function suggestions(labeller: Labeller, data: Data, tree: Tree): Suggestion[] {
  const given = tree.words.map(propositionOf);
  const open = [...given.keys()].filter((word) => given[word] && !isFinished(given[word]));
  if (open.length > 0) return open.map((verb) => suggestionFor(labeller, data, tree, verb));
  return [...given.keys()]
    .filter((word) => !given[word])
    .map((word) =>
      isLikelyPredicate(data.rolesets, tree, word)
        ? suggestionFor(labeller, data, tree, word)
        : { word, choices: [NOTHING] },
    );
}

/** For each predicate of the sentence, an action that sets or removes the word's role. */
function actionsFor(labeller: Labeller, data: Data, tree: Tree, word: number): Action[] {
  const isPredicate = (verb: number): boolean =>
    verb !== word && (isLikelyPredicate(data.rolesets, tree, verb) || !!propositionOf(tree.words[verb]));
  const predicates = [...tree.words.keys()].filter(isPredicate);
  let above = tree.heads[word];
  while (above >= 0 && !predicates.includes(above)) above = tree.heads[above];
  const nearest = above >= 0 ? above : predicates.at(0);
  return predicates
    .sort((a, b) => Number(b === nearest) - Number(a === nearest))
    .map((verb) => ({
      id: verb === nearest ? "roles.set" : `roles.set.${verb + 1}`,
      title: `Role of "${tree.words[word].form}" for "${tree.words[verb].form}"…`,
      ask: { prompt: "Which role? _ is none.", choices: [...labeller.labels.filter(Boolean), NO_PREDICATE] },
      scope: "sentence",
      run(sentence, answer) {
        const role = answer.trim();
        if (!/^[^\s,]+$/.test(role)) throw new InputError("A role is one word without commas, such as ARG0.");
        const { roleset, args } =
          propositionOf(tree.words[verb]) ??
          readProposition(suggestionFor(labeller, data, tree, verb).choices[0].value);
        const kept = args.filter((argument) => argument.word !== word);
        const changed = role === NO_PREDICATE ? kept : [...kept, { word, role }];
        return withValue(sentence, verb, "roles", writeProposition({ roleset, args: changed }) || undefined);
      },
    }));
}

function marking(labeller: Labeller, data: Data, tree: Tree, word: number): Action[] {
  if (isLikelyPredicate(data.rolesets, tree, word) || propositionOf(tree.words[word])) return [];
  const run = (sentence: Sentence): Sentence =>
    withValue(sentence, word, "roles", suggestionFor(labeller, data, tree, word).choices[0].value);
  return [{ id: "roles.mark", title: `Mark "${tree.words[word].form}" as a predicate`, scope: "sentence", run }];
}

function train({ sentences, evidence }: Input, run: Run): Data {
  const all = sentences.map(evidence.need(trees));
  const given = all.flatMap((tree) =>
    tree.words.flatMap((word, verb) => {
      const proposition = propositionOf(word);
      return proposition ? { tree, verb, proposition } : [];
    }),
  );
  const seen = tally(given.flatMap(({ proposition }) => proposition.args.map(({ role }) => role)));
  const labels = labelsFor(seen.flatMap(([role]) => (role === OPEN_ROLE ? [] : role))).slice(0, MOST_LABELS);
  const labeller = new Labeller(labels, evidence.need(valency));
  const examples = given.slice(-MOST_LESSONS).flatMap(({ tree, verb }) => labeller.example(tree, verb) ?? []);
  const { learner } = labeller;
  trainInPasses(
    learner,
    examples.map((example) => learner.lessonOf(example)),
    partOf(run, 0, 0.6),
  );
  const uses = all.flatMap((tree, at) => {
    run.report(0.6 + (0.4 * at) / all.length);
    return verbsOf(tree).map((verb) => {
      const labelled = labeller.label(tree, verb, propositionOf(tree.words[verb])?.args);
      return [tree.lemma(verb), useOf(tree, labelled)] as const;
    });
  });
  return { labels, weights: learner.toWeights(), rolesets: rolesetsIn(sentences, all), lexicon: lexiconOf(uses) };
}

const verbRoles: Task<Data, Adviser> = {
  name: "roles",
  title: "Learning verb roles",
  takesAllSentences: true,
  learnsFrom: ["roles"],
  sees: TREE_FIELDS,
  needs: () => [trees, valency],
  compute: train,
  open(data, evidence) {
    const treeOf = evidence.need(trees);
    const labeller = new Labeller(data.labels, evidence.need(valency), data.weights);
    return {
      suggest: (sentence) => suggestions(labeller, data, treeOf(sentence)),
      opinions: (sentence) => opinions(labeller, treeOf(sentence)),
      learn(sentence, before) {
        for (const [verb, { values }] of sentence.words.entries()) {
          const isNew = values.roles !== undefined && values.roles !== before?.words[verb]?.values.roles;
          const example = isNew && labeller.example(treeOf(sentence), verb);
          if (example) learnAtOnce(labeller.learner, example);
        }
      },
      describe(sentence, word) {
        const tree = treeOf(sentence);
        return isVerb(tree, word) ? describeVerb(data.lexicon, tree.lemma(word)) : [];
      },
      actions: (sentence, [word]) =>
        [actionsFor, marking].flatMap((offer) => offer(labeller, data, treeOf(sentence), word)),
      tables: () => [valencyTable(data.lexicon)],
    };
  },
};

function faultOf({ words }: Sentence, { roleset, args }: Proposition): string | undefined {
  if (/[\s,:]/.test(roleset ?? "")) return "Write the roleset, then each argument's ID and role: give.01,1:ARG0,3:ARG1";
  if (!args.every(({ word }) => word in words)) return `The IDs of this sentence go from 1 to ${words.length}.`;
  return new Set(args.map(({ word }) => word)).size < args.length ? "A word has one role for a predicate." : undefined;
}

export const roles: Layer = {
  name: "roles",
  title: "Verb roles",
  model: verbRoles,
  refersTo: "words",
  fault: (sentence, _, value) => faultOf(sentence, readProposition(value)),
  renumber(value, moved) {
    const { roleset, args } = readProposition(value);
    const kept = new Map(args.map(({ word, role }) => [moved(word), role] as const).filter(([word]) => word >= 0));
    return writeProposition({ roleset, args: Array.from(kept, ([word, role]) => ({ word, role })) }) || undefined;
  },
};
