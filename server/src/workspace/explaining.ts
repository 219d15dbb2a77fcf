import { decision, emptyValue } from "../corpus/fields.ts";
import { chance } from "../corpus/percent.ts";
import { hasRightToLeft } from "../corpus/spelling.ts";
import type { Choice, Layer, Section } from "../layers/layer.ts";
import type { Advice } from "./advice.ts";

const MOST_ALTERNATIVES = 3;
const LEAST_ALTERNATIVE = 0.02;

/** Otherwise a number after a right-to-left value would be drawn before it. */
function isolated(value: string): string {
  return hasRightToLeft(value) ? `\u2068${value}\u2069` : value;
}

function withShare({ value, label = value, probability }: Choice): string {
  return `${isolated(label)} ${chance(probability)}`;
}

function explainLayer(advice: Advice, layer: Layer, index: number): Section[] {
  const word = advice.sentence.words[index];
  const decided = decision(advice.understood, index, layer.name);
  const opinion = advice.opinion(layer, index);
  const value = decided ?? word.automatic?.[layer.name];
  if (!opinion || (value ?? opinion.choices[0].value) === emptyValue(word, layer.name)) return [];
  const [best] = opinion.choices;
  const state =
    value === undefined
      ? withShare(best)
      : `${value} (${decided === undefined ? "filled in automatically" : "decided"})`;
  const others = opinion.choices.filter(
    (choice) => choice.value !== (value ?? best.value) && choice.probability >= LEAST_ALTERNATIVE,
  );
  const lines = [
    [{ marked: layer.title }, `: ${state}`],
    ...(others.length > 0 ? [`or ${others.slice(0, MOST_ALTERNATIVES).map(withShare).join(", ")}`] : []),
    ...(value === undefined ? (opinion.reasons?.() ?? []).map((reason) => `• ${reason}`) : []),
  ];
  return [{ lines }];
}

/** All that the models know of a word. A hover shows only its top, so the work in hand and the meaning come first. */
export function explain(advice: Advice, word: number): Section[] {
  const { accepting, corpus, sentence } = advice;
  const { note } = sentence.words[word].values;
  const notes = note ? [{ title: "Note", lines: [note] }] : [];
  if (advice.isBlind)
    return [...notes, { lines: ["This sentence is in the blind sample, so it gets no suggestions."] }];
  const explained = (layers: readonly Layer[]): Section[] =>
    layers.flatMap((layer) => explainLayer(advice, layer, word));
  return [
    ...notes,
    ...explained(accepting),
    ...advice.describe(
      word,
      corpus.advisers.filter(({ links }) => links),
    ),
    ...explained(corpus.shown.filter((layer) => !accepting.includes(layer))),
    ...advice.describe(
      word,
      corpus.advisers.filter(({ links }) => !links),
    ),
  ];
}
