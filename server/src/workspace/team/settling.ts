import { conflictsOf, rivalryOf, withConflictSettled, withRivalry } from "../../corpus/conflicts.ts";
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import type { Action } from "../../layers/layer.ts";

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
  return conflictsOf(sentence.words[word])
    .slice(0, 1)
    .flatMap(({ field, values }) =>
      values.map((value, side) => ({
        id: `conflict.${side === 0 ? "ours" : "theirs"}`,
        title: `Take ${side === 0 ? "ours" : "theirs"}: ${value || `no ${field}`}`,
        scope: "sentence",
        run: (current) => withConflictSettled(withValue(current, word, field, value || undefined), word, field),
      })),
    );
}
