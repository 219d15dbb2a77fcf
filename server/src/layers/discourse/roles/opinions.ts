/** For review: the role of each marked argument. */
import { OPEN_ROLE, propositionOf, writeProposition } from "../../../corpus/roles.ts";
import { withValue } from "../../../corpus/sentence.ts";
import type { Opinion } from "../../layer.ts";
import type { Tree } from "../tree.ts";
import { isFinished, type Labeller } from "./labeller.ts";

function relabelling(verb: number, word: number, role: string): Opinion["corrected"] {
  return (sentence) => {
    const { roleset, args } = propositionOf(sentence.words[verb])!;
    const changed = args.map((argument) => (argument.word === word ? { word, role } : argument));
    return withValue(sentence, verb, "roles", writeProposition({ roleset, args: changed }));
  };
}

export function opinions(labeller: Labeller, tree: Tree): Opinion[] {
  return tree.words.flatMap((predicate, verb) => {
    const proposition = propositionOf(predicate);
    if (predicate.values.roles === undefined || !isFinished(proposition)) return [];
    const open = proposition.args.map(({ word }) => ({ word, role: OPEN_ROLE }));
    return labeller.label(tree, verb, open).flatMap(({ slot: { word, position }, roles }) => {
      const { role } = proposition.args.find((argument) => argument.word === word)!;
      const decided = roles.find(({ candidate }) => candidate === role);
      if (!decided || word === verb) return [];
      const [best] = roles;
      return {
        word: verb,
        subject: `${predicate.form}: ${tree.words[word].form}`,
        decided: { label: role, probability: decided.probability },
        best: { label: best.candidate, probability: best.probability },
        corrected: relabelling(verb, word, best.candidate),
        reasons: () => [`${tree.words[word].form} is the ${position}`],
      };
    });
  });
}
