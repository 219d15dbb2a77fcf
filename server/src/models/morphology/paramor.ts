/**
 * ParaMor (Monson, Carbonell, Lavie and Levin 2007, 2008): a greedy search for schemes, which are sets of suffixes with
 * the stems that take them all; clustering of the schemes into paradigms; and filters on size and on letter entropy.
 */
import { graphemes } from "../../corpus/spelling.ts";
import type { Run } from "../run.ts";
import { Alphabet } from "./alphabet.ts";
import { aroundLongest, ruleSegmenter, spansBetween } from "./lattice-segmenter.ts";
import { clusterSchemes, searchSchemes, type Scheme } from "./schemes.ts";
import type { Segmenter, WordList } from "./segmenter.ts";
import { addTo, listUnder } from "./tallies.ts";

export interface Paradigms {
  readonly alphabet: Int32Array;
  readonly words: ReadonlySet<string>;
  /** The suffixes of each paradigm. */
  readonly paradigms: readonly (readonly string[])[];
}

/** The paper asks for 37 words in a list of 50,000. */
const LARGE_SHARE = 37 / 50_000;
const LEAST_LARGE = 8;
/** In bits. Stems that nearly all end alike have taken the first letter of their suffixes. */
const LEAST_ENTROPY = 0.5;
const SHORTEST_STEM = 3;

export function learnParadigms({ words }: WordList, run: Run): Paradigms {
  const alphabet = new Alphabet();
  const spellings = alphabet.learn(words);
  const large = Math.max(LEAST_LARGE, LARGE_SHARE * spellings.length);
  const paradigms = clusterSchemes(searchSchemes(spellings, SHORTEST_STEM, run), large, run)
    .filter(
      ({ words: licensed, schemes }) =>
        licensed.size >= large && 2 * schemes.filter(isAtBoundary).length > schemes.length,
    )
    .map(({ suffixes }) => [...suffixes]);
  return { alphabet: alphabet.keys(), words: new Set(spellings), paradigms };
}

/** The cut is too far right if the stems end alike, and too far left if the suffixes begin alike. */
function isAtBoundary({ stems, suffixes }: Scheme): boolean {
  const lastLetters = new Map<string, number>();
  for (const stem of stems) addTo(lastLetters, stem.slice(-1), 1 / stems.length);
  const entropy = [...lastLetters.values()].reduce((total, share) => total - share * Math.log2(share), 0);
  return entropy > LEAST_ENTROPY && suffixes.some((suffix) => suffix[0] !== suffixes[0][0]);
}

/**
 * Cuts before every suffix that another of its paradigm can replace to give a word of the list.
 * With `other`, the word is also cut where that segmenter cuts it.
 */
export function paramorSegmenter({ alphabet: keys, words, paradigms }: Paradigms, other?: Segmenter): Segmenter {
  const alphabet = new Alphabet(keys);
  const paradigmsOfSuffix = new Map<string, (readonly string[])[]>();
  for (const paradigm of paradigms) for (const suffix of paradigm) listUnder(paradigmsOfSuffix, suffix, paradigm);
  const alternates = (stem: string, suffix: string): boolean =>
    (paradigmsOfSuffix.get(suffix) ?? []).some((all) => all.some((one) => one !== suffix && words.has(stem + one)));
  return ruleSegmenter((letters, form) => {
    const word = alphabet.spell(letters);
    let end = 0;
    const othersCuts = other?.splits(form)[0].morphs.map(({ text }) => (end += graphemes(text).length));
    const cuts = [...letters.keys()].filter(
      (at) => othersCuts?.includes(at) || (at >= SHORTEST_STEM && alternates(word.slice(0, at), word.slice(at))),
    );
    return aroundLongest(spansBetween(cuts, word.length));
  });
}
