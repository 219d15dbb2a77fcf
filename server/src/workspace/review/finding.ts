import { decision, emptyValue } from "../../corpus/fields.ts";
import { hasMark } from "../../corpus/marks.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import type { Layer, Opinion } from "../../layers/layer.ts";
import { withTyped } from "../deciding.ts";

/** A sentence under review, and the name of its file. */
export interface Source {
  readonly name: string;
  readonly passage: Passage;
}

/** A decision that may be wrong. */
export interface Finding extends Source {
  readonly word: number;
  readonly layer: string;
  /** What the word's field held. */
  readonly value: string;
  /** The words in question, what was decided for them and what seems likelier, all as people read them. */
  readonly subject: string;
  readonly decided: string;
  readonly fix: string;
  readonly corrected: Opinion["corrected"];
  /** The evidence against the value, on the scale of log odds. Those of one decision add up. */
  readonly weight: number;
  readonly isAmongWorst?: boolean;
  readonly reasons: readonly string[];
}

/** An empty field may be a decision that only the whole file implies. */
export function valueUnderReview(sentence: Sentence, word: number, layer: string): string | undefined {
  return decision(sentence, word, layer) ?? emptyValue(sentence.words[word], layer);
}

/** Whether the sentence still has the value, and nobody has said that it is right. */
export function isOpenIn(sentence: Sentence, { word, layer, value }: Finding): boolean {
  return (
    word in sentence.words &&
    valueUnderReview(sentence, word, layer) === value &&
    !hasMark(sentence.words[word].values.checked, layer, value)
  );
}

export function headline({ subject, layer, decided, fix }: Finding): string {
  return `“${subject}” has ${layer} ${decided}, but ${fix} seems likelier`;
}

/** The correction that sets one word's value. */
export function setting(layer: Layer, word: number, value: string): Opinion["corrected"] {
  return (sentence) => withTyped(sentence, layer, word, value);
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
