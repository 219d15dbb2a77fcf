/**
 * Goldsmith (2001), "Unsupervised Learning of the Morphology of a Natural Language": heuristics propose stems and
 * suffixes, and repairs are kept where they shorten the description. Prefixes are the suffixes of reversed words.
 */
import { partOf, type Run } from "../run.ts";
import { Alphabet } from "./alphabet.ts";
import { Morphology, type Cut, type Signature } from "./description-length.ts";
import { aroundStem, ruleSegmenter, spansBetween } from "./lattice-segmenter.ts";
import type { Segmenter, WordList } from "./segmenter.ts";
import { addTo, highest, listUnder } from "./tallies.ts";

interface Side {
  readonly stemLengths: ReadonlyMap<string, number>;
  readonly stems: ReadonlySet<string>;
  readonly affixes: ReadonlySet<string>;
  readonly bits: number;
}

export interface Signatures {
  readonly alphabet: Int32Array;
  /** Whether prefixes describe the words better than suffixes do, so that words are read backwards. */
  readonly isMirrored: boolean;
  /** The affixes at the end of the words as they are read, and then those at the other end of the stems. */
  readonly first: Side;
  readonly second: Side;
}

const CANDIDATE_SUFFIXES = 100;
const LONGEST_CANDIDATE = 5;
const SHORTEST_STEM = 3;
const COMMON_SHARE = 0.003;
const PARSING_ROUNDS = 4;
const REPAIR_ROUNDS = 2;
/** Affixes are rarer on the second side, and chance resemblances between stems are many. */
const LEAST_STEMS = { first: 2, second: 8 };

const reversed = (word: string): string => word.split("").reverse().join("");

export function learnSignatures({ words }: WordList, run: Run): Signatures {
  const alphabet = new Alphabet();
  const spellings = alphabet.learn(words);
  const mirrored = spellings.map(reversed);
  const suffixes = learnSide(spellings, LEAST_STEMS.first, partOf(run, 0, 0.4));
  const prefixes = learnSide(mirrored, LEAST_STEMS.first, partOf(run, 0.4, 0.8));
  const isMirrored = prefixes.bits < suffixes.bits;
  const first = isMirrored ? prefixes : suffixes;
  const stems = (isMirrored ? mirrored : spellings).map((word) => reversed(word.slice(0, stemLengths(word, first)[0])));
  const second = learnSide([...new Set(stems)], LEAST_STEMS.second, partOf(run, 0.8, 1));
  return { alphabet: alphabet.keys(), isMirrored, first, second };
}

function learnSide(words: readonly string[], leastStems: number, run: Run): Side {
  const affixes = new Set(
    new Morphology(parse(words, candidateSuffixes(words)))
      .signatures()
      .filter(({ stems, suffixes }) => stems.length >= leastStems && suffixes.length > 1)
      .flatMap(({ suffixes }) => suffixes),
  );
  const stems = stemsTaking(affixes, words);
  const cuts = words.map((word): Cut => [word, knownStemLength(word, stems, affixes)]);
  const morphology = new Morphology(cuts, new Set(cuts.flatMap(([word, cut]) => (cut < word.length ? [word] : []))));
  for (let round = 0; round < REPAIR_ROUNDS; round++) {
    run.report(round / REPAIR_ROUNDS);
    splitCompositeSuffixes(morphology);
    for (const repair of [shiftRight, shiftLeft, triage])
      for (const signature of morphology.signatures()) morphology.attempt(repair(signature));
  }
  fitLoosely(morphology);
  return {
    stemLengths: morphology.stemLengths,
    stems: new Set(morphology.suffixesOfStem.keys()),
    affixes: new Set(morphology.wordsOfSuffix.keys()),
    bits: morphology.length,
  };
}

/** The word endings with the highest weighted mutual information. */
function candidateSuffixes(words: readonly string[]): Set<string> {
  const [letters, endings] = [new Map<string, number>(), new Map<string, number>()];
  let total = words.length;
  for (const word of words) {
    total += word.length;
    for (const letter of word.split("")) addTo(letters, letter);
    for (let size = 1; size <= Math.min(LONGEST_CANDIDATE, word.length - SHORTEST_STEM); size++)
      addTo(endings, word.slice(-size));
  }
  const scores = Array.from(endings, ([ending, count]) => {
    const byChance = ending.split("").reduce((all, letter) => (all * (letters.get(letter) ?? 1)) / total, words.length);
    return [ending, count * Math.log(count / byChance)] as const;
  });
  return new Set(["", ...highest(scores, CANDIDATE_SUFFIXES)]);
}

/** Take all splits: each word takes the cut whose parts are frequent, weighted by their lengths. */
function parse(words: readonly string[], candidates: ReadonlySet<string>): Cut[] {
  const options = words.map((word) =>
    Array.from({ length: LONGEST_CANDIDATE + 1 }, (_, size) => word.length - size).filter(
      (cut) => cut === word.length || (cut >= SHORTEST_STEM && candidates.has(word.slice(cut))),
    ),
  );
  let chosen = options;
  for (let round = 0; round < PARSING_ROUNDS; round++) {
    const [stems, suffixes] = [new Map<string, number>(), new Map<string, number>()];
    words.forEach((word, at) => {
      for (const cut of chosen[at]) {
        addTo(stems, word.slice(0, cut));
        addTo(suffixes, word.slice(cut));
      }
    });
    const merit = (word: string, cut: number): number =>
      cut * Math.log(stems.get(word.slice(0, cut)) ?? 1) +
      (word.length - cut) * Math.log(suffixes.get(word.slice(cut)) ?? 1);
    // A word that is another's stem stays whole unless its own stem is shared too.
    const isShared = (word: string, cut: number): boolean =>
      cut === word.length || (stems.get(word.slice(0, cut)) ?? 0) > Math.max(1, stems.get(word) ?? 0);
    chosen = words.map((word, at) =>
      highest(
        options[at].filter((cut) => isShared(word, cut)).map((cut) => [cut, merit(word, cut)] as const),
        1,
      ),
    );
  }
  return words.map((word, at) => [word, chosen[at][0]]);
}

/** The stems that take two or more of the affixes, of which one may be empty. */
function stemsTaking(affixes: ReadonlySet<string>, words: readonly string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of words)
    for (let cut = SHORTEST_STEM; cut <= word.length; cut++)
      if (affixes.has(word.slice(cut))) addTo(counts, word.slice(0, cut));
  return new Set([...counts.keys()].filter((stem) => counts.get(stem) !== 1));
}

/** A word with no relatives may still end in a common suffix, though one letter is too little to go by. */
function fitLoosely(morphology: Morphology): void {
  const least = COMMON_SHARE * morphology.stemLengths.size;
  const common = [...morphology.wordsOfSuffix].filter(([suffix, words]) => suffix.length > 1 && words >= least);
  for (const [word, suffixes] of [...morphology.suffixesOfStem]) {
    if (suffixes.length > 1 || suffixes[0] !== "") continue;
    for (const [suffix] of common)
      if (word.endsWith(suffix) && word.length - suffix.length >= SHORTEST_STEM)
        morphology.attempt([[word, word.length - suffix.length]]);
  }
}

/** The longest known stem that leaves a known suffix; the word's length if there is none. */
function knownStemLength(word: string, stems: ReadonlySet<string>, affixes: ReadonlySet<string>): number {
  for (let cut = word.length - 1; cut >= SHORTEST_STEM; cut--)
    if (affixes.has(word.slice(cut)) && stems.has(word.slice(0, cut))) return cut;
  return word.length;
}

function recut({ stems, suffixes }: Signature, cutOf: (stem: string, suffix: string) => number): Cut[] {
  return stems.flatMap((stem) => suffixes.map((suffix): Cut => [stem + suffix, cutOf(stem, suffix)]));
}

/** A suffix that is two suffixes in a row, as `ings`, gives its first to the stem. */
function splitCompositeSuffixes(morphology: Morphology): void {
  const wordsOfSuffix = new Map<string, string[]>();
  for (const [word, cut] of morphology.stemLengths) listUnder(wordsOfSuffix, word.slice(cut), word);
  for (const [suffix, words] of wordsOfSuffix) {
    for (let size = 1; size < suffix.length; size++) {
      if (wordsOfSuffix.has(suffix.slice(0, size)) && wordsOfSuffix.has(suffix.slice(size)))
        morphology.attempt(words.map((word) => [word, word.length - suffix.length + size]));
    }
  }
}

/** Suffixes that all begin with one letter, as `te.ting.ts`, give it to the stems. */
function shiftRight(signature: Signature): Cut[] {
  const [first] = signature.suffixes;
  const isShared = first !== "" && signature.suffixes.every((suffix) => suffix[0] === first[0]);
  return isShared ? recut(signature, (stem) => stem.length + 1) : [];
}

/** Stems that all end in one letter give it to the suffixes. */
function shiftLeft(signature: Signature): Cut[] {
  const { stems } = signature;
  const isShared = stems.every((stem) => stem.length > SHORTEST_STEM && stem.at(-1) === stems[0].at(-1));
  return isShared && stems.length > 1 ? recut(signature, (stem) => stem.length - 1) : [];
}

/** A signature that does not pay for itself is dropped, and its words become whole. */
function triage(signature: Signature): Cut[] {
  return recut(signature, (stem, suffix) => stem.length + suffix.length);
}

/** Ascending and ending in the word's length: a stem that is itself a word with a suffix is split in turn. */
function stemLengths(word: string, side: Side): number[] {
  const cuts = [word.length];
  let cut: number | undefined = side.stemLengths.get(word) ?? knownStemLength(word, side.stems, side.affixes);
  for (; cut !== undefined && cut < cuts[0]; cut = side.stemLengths.get(word.slice(0, cut))) cuts.unshift(cut);
  return cuts;
}

export function signatureSegmenter({ alphabet: keys, isMirrored, first, second }: Signatures): Segmenter {
  const alphabet = new Alphabet(keys);
  return ruleSegmenter((letters) => {
    const word = alphabet.spell(isMirrored ? letters.toReversed() : letters);
    const ends = stemLengths(word, first);
    const starts = stemLengths(reversed(word.slice(0, ends[0])), second).map((size) => ends[0] - size);
    const cuts = [...starts.reverse().slice(1), ...ends.slice(0, -1)];
    if (!isMirrored) return aroundStem(spansBetween(cuts, word.length), starts.length - 1);
    return aroundStem(spansBetween(cuts.map((cut) => word.length - cut).reverse(), word.length), ends.length - 1);
  });
}
