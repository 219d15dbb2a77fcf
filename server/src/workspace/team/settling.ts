import { conflictsOf, rivalryOf, SIDES, withConflictSettled, withRivalry } from "../../corpus/conflicts.ts";
import { emptyValue } from "../../corpus/fields.ts";
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import type { Action } from "../../layers/layer.ts";
import { shownValue } from "../review/labels.ts";
import { SPAN_FIELDS } from "./merge-sentence.ts";

/** The codes of spans only make sense together, so one side's are taken for the whole sentence. */
function taking(sentence: Sentence, word: number, field: string, side: number): Action {
  const isSpan = SPAN_FIELDS.includes(field);
  const taken = (isSpan ? [...sentence.words.keys()] : [word]).flatMap((at) => {
    const conflict = conflictsOf(sentence.words[at]).find((marked) => marked.field === field);
    return conflict ? { at, value: conflict.values[side] || undefined } : [];
  });
  const shown = taken
    .filter(({ at, value }) => value !== undefined && !(isSpan && value === emptyValue(sentence.words[at], field)))
    .map(({ at, value }) => (isSpan ? `${sentence.words[at].form} ${value}` : shownValue(sentence, field, value!)));
  return {
    id: `conflict.${SIDES[side]}`,
    title: `Take ${SIDES[side]}: ${shown.join(", ") || `no ${field}`}`,
    scope: "sentence",
    run: (current) =>
      taken.reduce(
        (settled, { at, value }) => withConflictSettled(withValue(settled, at, field, value), at, field),
        current,
      ),
  };
}

/** The ways to settle a sentence's rival versions, or else the first conflict on a word. */
export function settlingActions(sentence: Sentence, word: number): Action[] {
  const rivalry = rivalryOf(sentence);
  if (rivalry) {
    const settle = (keepsThis: boolean) => (other: Sentence) => {
      const rival = rivalryOf(other);
      if (rival?.id !== rivalry.id) return other;
      return (rival.side === rivalry.side) === keepsThis ? withRivalry(other, undefined) : [];
    };
    return [
      {
        id: "conflict.keep",
        title: `Keep this version (${rivalry.side}), and drop any other`,
        scope: "corpus",
        run: settle(true),
      },
      { id: "conflict.drop", title: "Drop this version, and keep any other", scope: "corpus", run: settle(false) },
    ];
  }
  const field = conflictsOf(sentence.words[word]).at(0)?.field;
  return field === undefined ? [] : SIDES.map((_, side) => taking(sentence, word, field, side));
}
