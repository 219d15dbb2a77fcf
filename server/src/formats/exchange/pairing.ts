/** Finds which sentences of a corpus, of its linked file and of their common base are the same ones. */
import { commentOf, type Sentence } from "../../corpus/sentence.ts";
import { formsOf, SOURCE_KEY, TIME_KEY } from "./sentences.ts";

const COUNTED_ID = /^[a-z]*\d+$/;

/**
 * For each of `sentences`, the one of `others` that it is. Identifiers count only with some further likeness, since
 * ELAN may give an old one to a new annotation.
 */
function counterparts(sentences: readonly Sentence[], others: readonly Sentence[]): Map<Sentence, Sentence> {
  const pairs = new Map<Sentence, Sentence>();
  const taken = new Set<Sentence>();
  const id = (sentence: Sentence): string | undefined => commentOf(sentence, SOURCE_KEY);
  const wording = (sentence: Sentence): string => formsOf(sentence).join("");
  const overlaps = (a: Sentence, b: Sentence): boolean =>
    !COUNTED_ID.test(id(a) ?? "") ||
    2 * formsOf(a).filter((form) => formsOf(b).includes(form)).length >= Math.min(a.words.length, b.words.length);
  const pairBy = (keyOf: (sentence: Sentence) => string | undefined, fits?: typeof overlaps): void => {
    const waiting = new Map<string | undefined, Sentence[]>();
    for (const other of others.toReversed())
      if (!taken.has(other) && !waiting.get(keyOf(other))?.push(other)) waiting.set(keyOf(other), [other]);
    for (const sentence of sentences) {
      const other =
        pairs.has(sentence) || keyOf(sentence) === undefined ? undefined : waiting.get(keyOf(sentence))?.pop();
      if (!other || fits?.(sentence, other) === false) continue;
      pairs.set(sentence, other);
      taken.add(other);
    }
  };
  pairBy((sentence) => `${id(sentence)} ${wording(sentence)}`);
  pairBy((sentence) => commentOf(sentence, TIME_KEY) && `${id(sentence)} ${commentOf(sentence, TIME_KEY)}`);
  pairBy(wording);
  pairBy(id, overlaps);
  return pairs;
}

export interface Pairing {
  /** What one of their sentences is in the base, and here. */
  of(theirs: Sentence): { readonly base?: Sentence; readonly ours?: Sentence };
  readonly baseOfOurs: ReadonlyMap<Sentence, Sentence>;
  /** Whether any sentence of theirs is known. */
  readonly isRelated: boolean;
}

export function pairSentences(
  base: readonly Sentence[],
  ours: readonly Sentence[],
  theirs: readonly Sentence[],
): Pairing {
  const [baseOfTheirs, oursOfBase] = [counterparts(theirs, base), counterparts(base, ours)];
  const baseOfOurs = new Map([...oursOfBase].map(([start, our]) => [our, start]));
  const oursOfNew = counterparts(
    theirs.filter((sentence) => !baseOfTheirs.has(sentence)),
    ours.filter((sentence) => !baseOfOurs.has(sentence)),
  );
  return {
    of(their) {
      const start = baseOfTheirs.get(their);
      return { base: start, ours: start ? oursOfBase.get(start) : oursOfNew.get(their) };
    },
    baseOfOurs,
    isRelated: baseOfTheirs.size + oursOfNew.size > 0,
  };
}
