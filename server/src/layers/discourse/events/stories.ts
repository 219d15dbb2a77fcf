/** The events of each protagonist. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { Vocabulary } from "../../../corpus/text.ts";
import { Narratives } from "../../../models/discourse/narrative.ts";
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

export type Story = readonly Occurrence[];

const PROTAGONISTS = ["subject", "object", "indirect"];
/** A longer document counts as several. */
const SENTENCES_IN_A_TEXT = 100;
/** What a text is worth that has an event's verb, whatever its arguments. */
const VERB_ALONE = 0.1;

/** The events of a sentence, each with its participant's word. */
function eventsIn(tree: Tree): { event: string; verb: number; word: number }[] {
  return verbsOf(tree).flatMap((verb) =>
    slotsOf(tree, verb).flatMap(({ word, sort }) =>
      PROTAGONISTS.includes(sort) ? { event: `${tree.lemma(verb)}.${sort}`, verb, word } : [],
    ),
  );
}

/** In how many texts an event occurs. That foretells a new text better than its count does, as words come in bursts. */
export function spreadIn(trees: readonly Tree[], documents: Int32Array): (event: string) => number {
  const texts = new Map<string, { count: number; last: number }>();
  let [text, start] = [0, 0];
  trees.forEach((tree, sentence) => {
    if (documents[sentence] !== documents[start] || sentence - start === SENTENCES_IN_A_TEXT)
      [text, start] = [text + 1, sentence];
    for (const key of eventsIn(tree).flatMap(({ event, verb }) => [event, tree.lemma(verb)])) {
      const { count = 0, last } = texts.get(key) ?? {};
      if (last !== text) texts.set(key, { count: count + 1, last: text });
    }
  });
  return (event) => texts.get(event)!.count + VERB_ALONE * texts.get(event.slice(0, event.lastIndexOf(".")))!.count;
}

/** The model of these stories, and the numbers that it gives their events. */
export function narrativesOf(
  stories: readonly Story[],
  spreadOf: (event: string) => number,
): { narratives: Narratives; events: Vocabulary } {
  const events = new Vocabulary();
  const numbered = stories.map((story) => story.map(({ event }) => events.add(event)));
  const positions = events.items.map((event) => PROTAGONISTS.findIndex((position) => event.endsWith(`.${position}`)));
  return { narratives: new Narratives(numbered, positions, events.items.map(spreadOf)), events };
}

/** In text order. An entity with one event has no story. */
export function storiesOf(sentences: readonly Sentence[], trees: readonly Tree[], chains: Chains): Occurrence[][] {
  const { keys, starts, heads, documents } = chains.resolution;
  const stories = new Map<string, Occurrence[]>();
  trees.forEach((tree, sentence) => {
    if (keys[sentence] !== placeKey(sentences[sentence])) return;
    const here = heads.subarray(starts[sentence], starts[sentence + 1]);
    for (const { event, verb, word } of eventsIn(tree)) {
      if (!here.includes(word)) continue;
      const key = `${documents[sentence]} ${chains.entities[starts[sentence] + here.indexOf(word)]}`;
      const occurrence = { event, sentence, verb, protagonist: tree.lemma(word) };
      if (!stories.get(key)?.push(occurrence)) stories.set(key, [occurrence]);
    }
  });
  return [...stories.values()].filter((story) => story.length > 1);
}
