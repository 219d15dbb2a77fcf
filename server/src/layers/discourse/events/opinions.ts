/** For review: each decision that an event comes before or after an earlier one. */
import { withValue, type Sentence } from "../../../corpus/sentence.ts";
import type { Opinion, Surroundings, Verdict } from "../../layer.ts";
import type { Learner } from "../../learner.ts";
import type { Tree } from "../tree.ts";
import { chanceOfTextOrder, readOrders, wordNamed, writeOrder } from "./ordering.ts";

function reversing(verb: number, form: string): Opinion["corrected"] {
  return (sentence) => {
    const orders = readOrders(sentence.words[verb].values.order);
    const changed = orders.map((order) => (order.form === form ? { form, isAfter: !order.isAfter } : order));
    return withValue(sentence, verb, "order", changed.map(writeOrder).join(","));
  };
}

export function opinions(
  learner: Learner,
  treeOf: (sentence: Sentence) => Tree,
  here: Sentence,
  surroundings: Surroundings,
): Opinion[] {
  const sentenceAt = (offset: number): Sentence | undefined => (offset ? surroundings.neighbour(offset) : here);
  return here.words.flatMap(({ form: subject, values }, verb) =>
    readOrders(values.order).flatMap(({ form, isAfter }) => {
      const named = wordNamed(form, verb, sentenceAt);
      if (!named) return [];
      const earlier = { tree: treeOf(sentenceAt(named.offset)!), verb: named.word };
      const chance = chanceOfTextOrder(learner, earlier, { tree: treeOf(here), verb });
      const verdict = (after: boolean): Verdict => {
        const kind = after ? "after" : "before";
        return { label: `${kind} “${form}”`, kind, probability: after ? chance : 1 - chance };
      };
      const [decided, best] = [verdict(isAfter), verdict(chance >= 0.5)];
      return { word: verb, subject, decided, best, corrected: reversing(verb, form) };
    }),
  );
}
