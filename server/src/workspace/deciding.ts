/** The ways in which advice becomes a changed sentence. */
import { isInConflict, withConflictSettled } from "../corpus/conflicts.ts";
import { decision } from "../corpus/fields.ts";
import { withMark } from "../corpus/marks.ts";
import { InputError } from "../corpus/problem.ts";
import { filledValue, withEntry, withValue, type Sentence, type Word } from "../corpus/sentence.ts";
import type { Layer } from "../layers/layer.ts";
import type { Seen } from "../protocol.ts";
import type { Advice } from "./advice.ts";

export function withChoice(sentence: Sentence, layer: Layer, word: number, value: string): Sentence {
  return layer.apply ? layer.apply(sentence, word, value) : withValue(sentence, word, layer.name, value);
}

/** For a value that the user picked or typed. An empty one clears the field. */
export function withTyped(sentence: Sentence, layer: Layer, word: number, typed: string): Sentence {
  const value = typed.trim();
  if (value === "") return withValue(sentence, word, layer.name, undefined);
  const fault = layer.fault?.(sentence, word, value);
  if (fault) throw new InputError(fault);
  return withChoice(withConflictSettled(sentence, word, layer.name), layer, word, value);
}

/** "This is right": review will not bring the value up again. */
export function confirmed({ sentence, understood }: Advice, layer: Layer, word: number): Sentence {
  const value = decision(understood, word, layer.name);
  return value === undefined ? sentence : withMark(sentence, word, "checked", layer.name, value);
}

/** Takes the fix that review found for a word. */
export function corrected({ corpus, sentence }: Advice, layer: Layer, word: number): Sentence {
  const finding = corpus.findings.openIn(sentence).find((open) => open.word === word && open.layer === layer.name);
  if (!finding) throw new InputError("Review has no fix for this word.");
  return finding.corrected(sentence);
}

function withSuggestions(
  advice: Advice,
  layers: readonly Layer[],
  takes: (word: number, probability: number) => boolean,
  seen: Seen = {},
): Sentence {
  let { sentence } = advice;
  for (const layer of layers) {
    for (const { word, choices } of advice.suggestions(layer)) {
      const isOpen =
        decision(sentence, word, layer.name) === undefined && !isInConflict(sentence.words[word], layer.name);
      // Only the first choices of a tree or a span are sure to fit together.
      const shown = layer.refersTo ? undefined : choices.find(({ value }) => value === seen[layer.name]?.[word]);
      const { value, probability } = shown ?? choices[0];
      if (isOpen && takes(word, probability)) sentence = withChoice(sentence, layer, word, value);
    }
  }
  return sentence;
}

/** Takes the suggestions that were seen, or else the best, and confirms automatic values, for one word or for all. */
export function accepted(advice: Advice, layers: readonly Layer[], onlyWord?: number, seen?: Seen): Sentence {
  const takes = (word: number): boolean => onlyWord === undefined || word === onlyWord;
  let sentence = withSuggestions(advice, layers, takes, seen);
  for (const { name } of layers) {
    sentence.words.forEach(({ automatic }, word) => {
      if (takes(word) && automatic?.[name] !== undefined) sentence = withValue(sentence, word, name, automatic[name]);
    });
  }
  return sentence;
}

/** Records that the value on show is wrong, so that the next best shows. */
export function rejected(advice: Advice, layer: Layer, word: number): Sentence {
  const { sentence } = advice;
  const automatic = sentence.words[word].automatic?.[layer.name];
  const value = automatic ?? advice.suggestions(layer).find((suggestion) => suggestion.word === word)?.choices[0].value;
  if (value === undefined) return sentence;
  return withMark(withValue(sentence, word, layer.name, undefined), word, "rejected", layer.name, value);
}

/** Fills the empty values with suggestions at least this likely, marked as automatic. */
export function filled(advice: Advice, layers: readonly Layer[], leastProbability = 0): Sentence {
  const { sentence } = advice;
  const guessed = withSuggestions(advice, layers, (_, probability) => probability >= leastProbability);
  if (guessed === sentence) return sentence;
  const withGuesses = (word: Word, at: number): Word =>
    Object.entries(guessed.words[at].values).reduce(
      (marked, [field, value]) => (value === filledValue(word, field) ? marked : withAutomatic(marked, field, value)),
      word,
    );
  return { ...sentence, words: sentence.words.map(withGuesses) };
}

function withAutomatic(word: Word, field: string, value: string | undefined): Word {
  if (value === undefined) return word;
  return {
    ...word,
    values: withEntry(word.values, field, undefined),
    automatic: withEntry(word.automatic, field, value),
  };
}

/** For the output of another tool, which no person has checked. */
export function asAutomatic(sentence: Sentence, fields: readonly string[]): Sentence {
  const words = sentence.words.map((word) =>
    fields.reduce((marked, field) => withAutomatic(marked, field, word.values[field]), word),
  );
  return words.every((word, at) => word === sentence.words[at]) ? sentence : { ...sentence, words };
}
