/** A choice names whole mentions, as `e5-person-2@0:2` with offsets from its word, so that brackets always pair up. */
import { entityOf, withMentionsChanged, type Mention } from "../../../corpus/mentions.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { isSameExtent } from "./spans.ts";

const NAMED_MENTION = /^([^()]+)@(-?\d+):(-?\d+)$/;
const SEPARATOR = " + ";

export function valueAt(word: number, mentions: readonly Mention[]): string {
  return mentions.map(({ parts, first, last }) => `${parts.join("-")}@${first - word}:${last - word}`).join(SEPARATOR);
}

/** Undefined for any other value, such as brackets typed by hand. */
export function readValue(word: number, value: string): Mention[] | undefined {
  const matches = value.split(SEPARATOR).map((item) => NAMED_MENTION.exec(item));
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, parts, first, last]) => ({
    parts: parts.split("-"),
    first: word + Number(first),
    last: word + Number(last),
  }));
}

/** Each takes the place of a mention with the same words, if there is one: first of all, one with no entity yet. */
export function withMentions(sentence: Sentence, added: readonly Mention[]): Sentence {
  return withMentionsChanged(sentence, (mentions) => {
    const kept = [...mentions];
    for (const mention of added) {
      const twins = kept.filter((other) => isSameExtent(other, mention));
      const twin = twins.find((other) => entityOf(other) === undefined) ?? twins.at(0);
      if (twin) kept.splice(kept.indexOf(twin), 1);
    }
    return [...kept, ...added];
  });
}
