/** Labelled bracket scoring in the manner of evalb. */
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { bracketsIn } from "../../server/src/layers/brackets/trees.ts";
import { categoryOf, narrowed } from "../../server/src/models/syntax/brackets/notation.ts";
import { f1 } from "../kit.ts";

const IGNORED_TAGS = [",", ":", ".", "SU", "``", "''"];

function scoredBrackets(sentence: Sentence, gold: Sentence): string[] {
  const kept = [...gold.words.keys()].filter((at) => !IGNORED_TAGS.includes(gold.words[at].values.xpos!));
  return narrowed(bracketsIn(sentence), kept)
    .filter(({ label }) => label !== "ROOT")
    .map(({ label, start, end }) => `${categoryOf(label).replace(/^PRT$/, "ADVP")} ${start} ${end}`);
}

export function labelledF1(parsed: readonly Sentence[], gold: readonly Sentence[]): number {
  let [right, found, wanted] = [0, 0, 0];
  gold.forEach((tree, at) => {
    const [ours, theirs] = [scoredBrackets(parsed[at], tree), scoredBrackets(tree, tree)];
    found += ours.length;
    wanted += theirs.length;
    for (const bracket of ours) if (theirs.includes(bracket)) right += theirs.splice(theirs.indexOf(bracket), 1).length;
  });
  return f1(right, found, wanted);
}
