/** What a model makes of a sentence's decisions in one layer. */
import { decisions } from "../../corpus/fields.ts";
import type { Layer, Opinion, Suggestion, Verdict } from "../../layers/layer.ts";
import { sum } from "../../models/math/vectors.ts";
import type { Advice } from "../advice.ts";
import { setting } from "./finding.ts";
import { shownValue } from "./labels.ts";

/** For a value that a model does not list: what the list leaves unexplained is shared among this many. */
const UNLISTED_VALUES = 20;

function probabilityIn({ choices, probabilityOf }: Suggestion, value: string): number {
  return (
    probabilityOf?.(value) ??
    choices.find((choice) => choice.value === value)?.probability ??
    (1 - sum(choices.map(({ probability }) => probability))) / UNLISTED_VALUES
  );
}

/**
 * The first look ignored the neighbours' decisions, which may vouch for a doubted one. Every other word is asked about
 * at once, so that each keeps both its neighbours, and a long sentence takes no more looks than a short one.
 */
function secondLooks(advice: Advice, layer: Layer, doubted: readonly number[]): Suggestion[] {
  return [0, 1].flatMap((parity) => {
    const words = doubted.filter((word) => word % 2 === parity);
    return words.length > 0 ? advice.unprompted(layer, words).filter(({ word }) => words.includes(word)) : [];
  });
}

function opinionsByWord(advice: Advice, layer: Layer): Opinion[] {
  const decided = decisions(advice.understood, layer.name);
  const firstLooks = advice.unprompted(layer).filter(({ word }) => decided[word] !== undefined);
  const doubted = firstLooks.flatMap(({ word, choices }) => (choices[0].value === decided[word] ? [] : word));
  const again = new Map(secondLooks(advice, layer, doubted).map((second) => [second.word, second]));
  return firstLooks.map((first) => {
    const { word } = first;
    const [suggestion, value] = [again.get(word) ?? first, decided[word]!];
    const fix = suggestion.choices[0].value;
    const verdictOn = (given: string): Verdict => ({
      label: shownValue(advice.sentence, layer.name, given),
      kind: given,
      probability: probabilityIn(suggestion, given),
    });
    return {
      word,
      subject: advice.sentence.words[word].form,
      decided: verdictOn(value),
      best: verdictOn(fix),
      corrected: setting(layer, word, fix),
      reasons: suggestion.reasons,
    };
  });
}

export function opinionsOn(advice: Advice, layer: Layer): readonly Opinion[] {
  return advice.adviserOf(layer)?.opinions?.(advice.understood, advice.surroundings) ?? opinionsByWord(advice, layer);
}
