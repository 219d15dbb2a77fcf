/** Chooses roles with the shared learner, which starts out by trusting the unsupervised model. */
import { hashText } from "../../../corpus/hash.ts";
import { OPEN_ROLE, propositionOf, type Argument, type Proposition } from "../../../corpus/roles.ts";
import { ADJUNCT, ROLES, type Linkings } from "../../../models/discourse/linkings.ts";
import { softmax } from "../../../models/math/vectors.ts";
import { choiceLoss, Items, Learner, type Example, type Weights } from "../../learner.ts";
import type { Ranked } from "../../morphology/ranker.ts";
import { slotsOf, withSlotsFor, type Slot } from "../slots.ts";
import type { Tree } from "../tree.ts";
import { instanceOf } from "./valency.ts";

/** The label of a dependent that is no argument. */
export const NO_ROLE = "";
const OPINION = hashText("linkings");
const LEAST_CHANCE = 0.004;
/** An adjunct that is marked as an argument is likelier to be a core one after all. */
const MARKED_ADJUNCT = 0.1;

export interface Labelled {
  readonly slot: Slot;
  /** Best first. */
  readonly roles: readonly Ranked<string>[];
}

/** The model's roles come first, then no role, then the corpus's own. */
export function labelsFor(seen: readonly string[]): string[] {
  return [...new Set([...ROLES, NO_ROLE, ...seen])];
}

export function isFinished(proposition: Proposition | undefined): proposition is Proposition {
  return proposition?.args.every(({ role }) => role !== OPEN_ROLE) ?? false;
}

/** Function words may have a role, as modals do in PropBank, though the unsupervised model gives them none. */
function functionSlots(tree: Tree, verb: number, slots: readonly Slot[]): Slot[] {
  return tree.children[verb]
    .filter((word) => slots.every((slot) => slot.word !== word) && tree.tag(word) !== "PUNCT")
    .map((word) => ({ word, sort: "adverbial", position: "function", path: tree.value(word, "deprel") }));
}

export class Labeller {
  readonly learner: Learner;

  constructor(
    readonly labels: readonly string[],
    private readonly linkings: Linkings,
    weights?: Weights,
  ) {
    this.learner = new Learner(weights ?? { width: labels.length });
    if (!weights) this.learner.setPrior(OPINION, 1);
  }

  /** The roles of the marked arguments, if some are, and else of all the verb's dependents. No core role comes twice. */
  label(tree: Tree, verb: number, marked?: readonly Argument[]): Labelled[] {
    const { labels } = this;
    const words = marked?.map(({ word }) => word).filter((word) => word in tree.words);
    const natural = slotsOf(tree, verb).filter(({ word }) => words?.includes(word) ?? true);
    const linked = withSlotsFor(tree, verb, natural, words ?? []);
    const slots = words ? linked : [...linked, ...functionSlots(tree, verb, linked)];
    const scores = this.learner.score(this.itemsFor(tree, verb, slots, linked.length));
    const labelled = slots.map((slot, at): Labelled => {
      const known = marked?.find(({ word, role }) => word === slot.word && role !== OPEN_ROLE);
      if (known) return { slot, roles: [{ candidate: known.role, probability: 1 }] };
      const own = scores.subarray(at * labels.length, (at + 1) * labels.length);
      if (marked) [own[labels.indexOf(NO_ROLE)], own[ADJUNCT]] = [-Infinity, own[ADJUNCT] + Math.log(MARKED_ADJUNCT)];
      softmax(own);
      const roles = labels.map((candidate, label) => ({ candidate, probability: own[label] }));
      return { slot, roles: roles.sort((a, b) => b.probability - a.probability) };
    });
    return withDistinctCores(labelled);
  }

  /** Undefined unless the word has a finished value. */
  example(tree: Tree, verb: number): Example | undefined {
    const proposition = propositionOf(tree.words[verb]);
    if (!isFinished(proposition) || tree.words[verb].values.roles === undefined) return undefined;
    const { labels } = this;
    const args = proposition.args.filter(({ word }) => word in tree.words && word !== verb);
    const natural = slotsOf(tree, verb);
    const others = functionSlots(tree, verb, natural);
    const far = args.map(({ word }) => word).filter((word) => others.every((slot) => slot.word !== word));
    const linked = withSlotsFor(tree, verb, natural, far);
    const slots = [...linked, ...others];
    const right = slots.map((slot) => labels.indexOf(args.find(({ word }) => word === slot.word)?.role ?? NO_ROLE));
    const loss = (scores: Float64Array): number =>
      right.reduce((total, label, at) => {
        const own = scores.subarray(at * labels.length, (at + 1) * labels.length);
        if (label < 0) own.fill(0);
        return label < 0 ? total : total + choiceLoss(own, [label]);
      }, 0);
    return { items: this.itemsFor(tree, verb, slots, linked.length), loss };
  }

  /** The first `linkedCount` slots are those that the unsupervised model knows. */
  private itemsFor(tree: Tree, verb: number, slots: readonly Slot[], linkedCount: number): Items {
    const { labels } = this;
    const posteriors = this.linkings.posteriors(instanceOf(tree, verb, slots.slice(0, linkedCount)));
    const modelRoles = labels.map((label) => ROLES.indexOf(label.startsWith(ROLES[ADJUNCT]) ? ROLES[ADJUNCT] : label));
    const opinion = new Float32Array(slots.length * labels.length);
    const items = new Items();
    const lemma = tree.lemma(verb);
    const isTransitive = slots.some(({ sort }) => sort === "object");
    slots.forEach(({ word, position, path }, at) => {
      labels.forEach((label, column) => {
        const isExpected = at < linkedCount ? modelRoles[column] >= 0 : label === NO_ROLE;
        const chance = !isExpected ? 0 : at < linkedCount ? posteriors[at * ROLES.length + modelRoles[column]] : 1;
        // A kind of adjunct is less likely than an adjunct of any kind.
        const share = column > ADJUNCT && modelRoles[column] === ADJUNCT ? 0.5 : 1;
        opinion[at * labels.length + column] = Math.log(LEAST_CHANCE + share * chance);
      });
      const head = tree.lemma(word);
      const features = [
        `${position} ${path}`,
        `${position} ${tree.tag(word)} ${word < verb}`,
        `${position} ${head}`,
        `${position} ${lemma}`,
        `${position} ${lemma} ${isTransitive}`,
        `${position} ${isTransitive} ${tree.tag(verb)}`,
        `${path} ${tree.value(word, "feats")}`,
        `${position.split(":")[0]} ${head}`,
      ];
      features.forEach((feature, template) => items.add(hashText(feature, template)));
      items.endItem();
    });
    items.addOpinion(OPINION, opinion);
    return items;
  }
}

/** The surest arguments choose first. */
function withDistinctCores(labelled: readonly Labelled[]): Labelled[] {
  const taken = new Set<string>();
  const chosen = new Map<Labelled, Labelled>();
  for (const each of labelled.toSorted((a, b) => b.roles[0].probability - a.roles[0].probability)) {
    const best =
      each.roles.find(({ candidate, probability }) => !taken.has(candidate) && probability > 0) ?? each.roles[0];
    if (/^(ARG|A)\d$/.test(best.candidate)) taken.add(best.candidate);
    chosen.set(each, { ...each, roles: [best, ...each.roles.filter((role) => role !== best)] });
  }
  return labelled.map((each) => chosen.get(each)!);
}
