/** The unsupervised verb lexicon, as evidence for the learner. */
import { hashText } from "../../../corpus/hash.ts";
import { Linkings, trainLinkings, type Instance, type LinkingCounts } from "../../../models/discourse/linkings.ts";
import type { Task } from "../../task.ts";
import { isVerb, slotsOf, type Slot } from "../slots.ts";
import type { Tree } from "../tree.ts";
import { TREE_FIELDS, trees } from "../trees.ts";

export function instanceOf(tree: Tree, verb: number, slots: readonly Slot[]): Instance {
  const dependents = slots.map(({ sort, position, word }) => ({
    sort,
    position: hashText(position),
    word: hashText(tree.lemma(word)),
  }));
  return { verb: hashText(tree.lemma(verb)), dependents };
}

export function verbsOf(tree: Tree): number[] {
  return [...tree.words.keys()].filter((word) => isVerb(tree, word));
}

export const valency: Task<LinkingCounts, Linkings> = {
  name: "valency",
  title: "Learning verb frames",
  takesAllSentences: true,
  sees: TREE_FIELDS,
  needs: () => [trees],
  compute({ sentences, evidence }, run) {
    const instances = sentences
      .map(evidence.need(trees))
      .flatMap((tree) => verbsOf(tree).map((verb) => instanceOf(tree, verb, slotsOf(tree, verb))));
    return trainLinkings(instances, run).toData();
  },
  open: (counts) => new Linkings(counts),
};
