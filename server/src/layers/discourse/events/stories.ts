/** The events of each protagonist. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { placeKey } from "../documents.ts";
import type { Chains } from "../entity/chains.ts";
import { verbsOf } from "../roles/valency.ts";
import { slotsOf } from "../slots.ts";
import type { Tree } from "../tree.ts";

export interface Occurrence {
  /** The verb, and the protagonist's position: `arrest.object`. */
  readonly event: string;
  readonly sentence: number;
  readonly verb: number;
  /** The lemma by which the protagonist is mentioned here. */
  readonly protagonist: string;
}

const PROTAGONISTS = ["subject", "object", "indirect"];

/** The protagonist's position in an event, as a number. */
export function positionOf(event: string): number {
  return PROTAGONISTS.findIndex((position) => event.endsWith(`.${position}`));
}

/** In text order. An entity with one event has no story. */
export function storiesOf(sentences: readonly Sentence[], trees: readonly Tree[], chains: Chains): Occurrence[][] {
  const { keys, starts, heads, documents } = chains.resolution;
  const stories = new Map<string, Occurrence[]>();
  trees.forEach((tree, sentence) => {
    if (keys[sentence] !== placeKey(sentences[sentence])) return;
    const here = heads.subarray(starts[sentence], starts[sentence + 1]);
    for (const verb of verbsOf(tree)) {
      for (const { word, sort } of slotsOf(tree, verb)) {
        if (!PROTAGONISTS.includes(sort) || !here.includes(word)) continue;
        const key = `${documents[sentence]} ${chains.entities[starts[sentence] + here.indexOf(word)]}`;
        const occurrence = { event: `${tree.lemma(verb)}.${sort}`, sentence, verb, protagonist: tree.lemma(word) };
        if (!stories.get(key)?.push(occurrence)) stories.set(key, [occurrence]);
      }
    }
  });
  return [...stories.values()].filter((story) => story.length > 1);
}
