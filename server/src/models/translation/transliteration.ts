/** Learns which letters of another script stand for which of the translation's, from the names and loans they share. */
import { withoutAccents } from "../../corpus/spelling.ts";
import { toText, typeCounts, type Text } from "../../corpus/text.ts";
import type { Run } from "../run.ts";
import { alignByAgreement } from "./agreement.ts";
import { toBitext, type Bitext } from "./bitext.ts";
import { likeness } from "./likeness.ts";
import { likelyTargets, rowTargets, toLinks, typeTranslations, type SparseRows } from "./links.ts";

type WordPair = readonly [source: string, target: string];

const LETTER = /\p{L}/gu;
const SHORTEST_WORD = 3;
const MOST_PAIRS = 3000;
const ROUNDS = 3;
/** Each round keeps this share of the pairs: those that the letters so far explain best. */
const KEPT_SHARE = 0.4;

function lettersOf({ types }: Text): string[] {
  return withoutAccents(types.join(" ")).match(LETTER) ?? [];
}

/** The letters that the translation all but lacks, if they make up most of the source. */
function foreignLetters({ source, target }: Bitext): Set<string> {
  const counts = new Map<string, number>();
  const [own, other] = [lettersOf(source), lettersOf(target)];
  for (const letter of other) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  const foreign = own.filter((letter) => (counts.get(letter) ?? 0) < other.length / 5000);
  return new Set(2 * foreign.length > own.length ? foreign : []);
}

/** The rarest first, since those are most often names. */
function linkedWords({ source, target }: Bitext, links: SparseRows): WordPair[] {
  const counts = typeCounts(source);
  const pairs = new Map<number, WordPair>();
  source.tokens.forEach((type, token) => {
    for (const other of likelyTargets(links, token))
      pairs.set(type, [withoutAccents(source.types[type]), withoutAccents(target.types[target.tokens[other]])]);
  });
  return [...pairs]
    .sort(([a], [b]) => counts[a] - counts[b])
    .map(([, pair]) => pair)
    .filter((pair) => pair.every((word) => word.length >= SHORTEST_WORD))
    .slice(0, MOST_PAIRS);
}

/** Aligns the letters of the pairs as if they were the words of sentences. */
function learnLetters(pairs: readonly WordPair[], foreign: ReadonlySet<string>, run: Run): (word: string) => string {
  const [source, target] = [0, 1].map((side) => toText(pairs.map((pair) => [...pair[side]])));
  const bitext = toBitext(source, target);
  const rows = typeTranslations(toLinks(bitext, alignByAgreement(bitext, {}, run)), source, target);
  const counterparts = new Map(
    source.types.map((letter, type) => [letter, target.types.at(rowTargets(rows, type).at(0) ?? Infinity)]),
  );
  return (word) => word.replace(LETTER, (letter) => (foreign.has(letter) && counterparts.get(letter)) || letter);
}

/** Respells source words, which have lost their accents, in the translation's script. */
export function learnTransliteration(bitext: Bitext, posteriors: Float32Array, run: Run): (word: string) => string {
  const foreign = foreignLetters(bitext);
  if (foreign.size === 0) return (word) => word;
  const all = linkedWords(bitext, toLinks(bitext, posteriors));
  let respell = learnLetters(all, foreign, run);
  for (let round = 1; round < ROUNDS; round++) {
    const ranked = all
      .map((pair) => ({ pair, fit: likeness(respell(pair[0]), pair[1]) }))
      .sort((a, b) => b.fit - a.fit);
    respell = learnLetters(
      ranked.slice(0, all.length * KEPT_SHARE ** round).map(({ pair }) => pair),
      foreign,
      run,
    );
  }
  return respell;
}
