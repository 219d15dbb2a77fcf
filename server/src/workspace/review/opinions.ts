/** What a model makes of a sentence's decisions in one layer. */
import { decision } from "../../corpus/fields.ts";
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

function opinionsByWord(advice: Advice, layer: Layer): Opinion[] {
  return advice.unprompted(layer).flatMap((first) => {
    const { word } = first;
    const value = decision(advice.understood, word, layer.name);
    if (value === undefined) return [];
    // The first look ignored the neighbours' decisions, which may vouch for this one.
    const suggestion = first.choices[0].value === value ? first : (advice.opinion(layer, word) ?? first);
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
  const { file, index, understood } = advice;
  const { passages } = file;
  const surroundings = { neighbour: (offset: number) => passages[index + offset]?.sentence };
  return advice.adviserOf(layer)?.opinions?.(understood, surroundings) ?? opinionsByWord(advice, layer);
}
