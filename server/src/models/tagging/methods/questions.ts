/** Which words to ask a person about, so that a few answers tag the most text. */
import { typeCounts, type Text } from "../../../corpus/text.ts";
import { typesByFrequency } from "./contexts.ts";

/** The types of each class, the most frequent first. */
export function classMembers(text: Text, classOf: Int32Array): number[][] {
  const members: number[][] = [];
  for (const type of typesByFrequency(text)) (members[classOf[type]] ??= []).push(type);
  return members;
}

/**
 * Best first. An answer settles the word's own tokens and speaks for the rest of its class, though less with each
 * word of that class that has been asked about already.
 */
export function wordsToName(text: Text, members: readonly (readonly number[])[], most: number): number[] {
  const counts = typeCounts(text);
  const candidates = members.flatMap((types) => {
    let rest = types.reduce((total, type) => total + counts[type], 0);
    return types.slice(0, most).map((type, asked) => {
      rest -= counts[type];
      return { type, worth: counts[type] + rest / (asked + 1) ** 2 };
    });
  });
  return candidates
    .sort((a, b) => b.worth - a.worth)
    .slice(0, most)
    .map(({ type }) => type);
}
