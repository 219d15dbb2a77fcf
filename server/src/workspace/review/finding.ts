import { decision } from "../../corpus/fields.ts";
import { hasMark } from "../../corpus/marks.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";

/** A sentence under review, and the name of its file. */
export interface Source {
  readonly name: string;
  readonly passage: Passage;
}

/** A decision that may be wrong. */
export interface Finding extends Source {
  readonly word: number;
  readonly layer: string;
  readonly value: string;
  readonly fix: string;
  /** The evidence against the value, on the scale of log odds. Those of one decision add up. */
  readonly weight: number;
  readonly reasons: readonly string[];
}

/** Whether the sentence still has the value, and nobody has said that it is right. */
export function isOpenIn(sentence: Sentence, { word, layer, value }: Finding): boolean {
  return (
    word in sentence.words &&
    decision(sentence, word, layer) === value &&
    !hasMark(sentence.words[word].values.checked, layer, value)
  );
}

export function headline({ passage, word, layer, value, fix }: Finding): string {
  return `“${passage.sentence!.words[word].form}” has ${layer} ${value}, but ${fix} seems likelier`;
}

export function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
