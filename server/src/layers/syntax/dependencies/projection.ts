/** Carries the arcs of parsed translations over the word links: Hwa, Resnik, Weinberg, Cabezas and Kolak (2005). */
import type { Sentence } from "../../../corpus/sentence.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Evidence } from "../../task.ts";
import { alignment } from "../../translation/alignment.ts";
import { translationTrees } from "./helpers.ts";
import type { ProjectedArc } from "./scene.ts";

const LEAST_LINK = 0.1;

/** For each word. An arc weighs its own probability times those of the links at its two ends. */
export function projectedArcs(sentence: Sentence, evidence: Evidence): ProjectedArc[][] {
  const [parsed, aligned] = [evidence.use(translationTrees), evidence.use(alignment)];
  const text = evidence.need(corpusText);
  const index = parsed && aligned ? text.indexOf(sentence) : -1;
  if (index < 0) return [];
  const arcs = sentence.words.map((): ProjectedArc[] => []);
  parsed!.forEach((tree, side) => {
    if (!tree) return;
    const { starts, targets, probabilities } = aligned![side].links;
    const linked = new Map<number, { word: number; strength: number }[]>();
    sentence.words.forEach((_, word) => {
      const token = text.words.starts[index] + word;
      for (let at = starts[token]; at < starts[token + 1]; at++) {
        if (probabilities[at] < LEAST_LINK || tree.probabilities[targets[at]] === 0) continue;
        linked.set(targets[at], [...(linked.get(targets[at]) ?? []), { word, strength: probabilities[at] }]);
      }
    });
    for (const [target, words] of linked) {
      const [above, relation] = [tree.heads[target], tree.names[tree.relations[target]]];
      for (const { word, strength } of words) {
        const heads =
          above === target ? [{ word, strength: 1 }] : linked.get(above)?.filter((end) => end.word !== word);
        for (const end of heads ?? [])
          arcs[word].push({
            head: end.word,
            relation,
            probability: tree.probabilities[target] * strength * end.strength,
          });
      }
    }
  });
  return arcs;
}
