/**
 * Yarowsky and Wicentowski (2000), "Minimally Supervised Morphological Analysis by Multimodal Alignment". Words are
 * aligned to roots by weighted edit distance, stem changes, relative frequency, context and the gaps in each root's
 * paradigm, and every model is retrained on the last round's alignment. The paper combines ranks and is given parts of
 * speech and their suffixes; here likelihood ratios are multiplied, and a regular form's last letter stands for its cell.
 */
import { mix } from "../../../corpus/hash.ts";
import { Vocabulary, type Text } from "../../../corpus/text.ts";
import { argmax, normalize } from "../../math/vectors.ts";
import type { Run } from "../../run.ts";
import { Alphabet } from "../alphabet.ts";
import { lettersOf } from "../substrings.ts";
import { addTo } from "../tallies.ts";
import { findVowels } from "../vowels.ts";
import { candidateFinder } from "./candidates.ts";
import { changeOf, WeightedEdits } from "./changes.ts";
import { Usage } from "./usage.ts";

export interface RootChoice {
  /** A position in the list of roots. */
  readonly root: number;
  readonly probability: number;
}

/** The value of one kind of evidence; empty where it says nothing. */
type Clue = number | string;

/** A word with one of its candidate roots. */
interface Pair {
  readonly word: number;
  readonly root: number;
  readonly change: number;
  /** Bins of the ratio of their frequencies, and of the likeness of their contexts. */
  readonly frequency: Clue;
  readonly context: Clue;
  probability: number;
  /** The part of `probability` that a productive change explains. */
  regular: number;
  isHopeless: boolean;
}

const ROUNDS = 6;
/** Until the regular changes are known, every pair looks irregular. */
const ROUNDS_TO_FIND_RULES = 2;
const LONGEST_ROOT_ENDING = 3;
/** How many pairs the estimate from a shorter ending of the root is worth. */
const BACKOFF = 4;
/** A change seen in few other pairs is no rule. */
const RULE_DISCOUNT = 1.5;
const IRREGULAR_WEIGHT = 0.05;
/** How many pairs a likelihood ratio of one is worth. */
const PRIOR_PAIRS = 2;
const LEAST_CELL_SHARE = 0.05;
const NEGLIGIBLE = 0.01;
const HOPELESS = 1e-12;
const NO_WEIGHT = [0, 0] as const;

/** For each word, its best root; undefined if it shares no letter with any. Words and roots are folded and distinct. */
export function alignRoots(
  words: readonly string[],
  roots: readonly string[],
  text: Text,
  run: Run,
): (RootChoice | undefined)[] {
  const alphabet = new Alphabet();
  const vowels = findVowels(alphabet.learn([...words, ...roots]).map((word) => word.split("")));
  const [forms, bases] = [words, roots].map((list) => lettersOf(list).map((letters) => alphabet.spell(letters)));
  const usage = new Usage(text, [...words, ...roots]);
  const candidatesOf = candidateFinder(bases);
  const changes = new Vocabulary();
  const rows = forms.map((form, word) => {
    if (word % 200 === 0) run.report(word / forms.length / 2);
    return (form === "" ? [] : candidatesOf(form)).map((root): Pair => ({
      word,
      root,
      change: changes.add(changeOf(bases[root], form)),
      frequency: frequencyBin(usage, words[word], roots[root]),
      context: contextBin(usage, words[word], roots[root]),
      probability: 0,
      regular: 0,
      isHopeless: false,
    }));
  });

  const pairs = rows.flat();
  let edits = new WeightedEdits(vowels);
  for (let round = 0; round < ROUNDS; round++) {
    run.report((1 + round / ROUNDS) / 2);
    const knowsRules = round >= ROUNDS_TO_FIND_RULES;
    if (knowsRules)
      edits = edits.retrained(
        pairs.filter(isAligned).map((pair) => [bases[pair.root], forms[pair.word], irregularPart(pair)]),
      );
    const weigh = retrain(pairs, forms, bases, edits, knowsRules);
    // Every row is weighed before any changes, since the models read the last alignment.
    const weights = rows.map((row) => row.map(weigh));
    weights.forEach((own, word) => realign(rows[word], own));
  }
  return rows.map((row) => {
    const best = row.at(argmax(row.map(({ probability }) => probability)));
    return best && { root: best.root, probability: best.probability };
  });
}

const isAligned = ({ probability }: Pair): boolean => probability > NEGLIGIBLE;
const irregularPart = ({ probability, regular }: Pair): number => probability - regular;

/** The weight of a pair as a regular form, and as an irregular one. */
type Weigher = (pair: Pair) => readonly [regular: number, irregular: number];

function retrain(
  pairs: readonly Pair[],
  forms: readonly string[],
  roots: readonly string[],
  edits: WeightedEdits,
  knowsRules: boolean,
): Weigher {
  const aligned = pairs.filter(isAligned);
  const ruleChance = stemChanges(aligned, roots);
  const [frequency, context, onset] = [
    (pair: Pair) => pair.frequency,
    (pair: Pair) => pair.context,
    ({ word, root }: Pair) => Number(forms[word][0] === roots[root][0]),
  ].map((clue) => likelihoodRatio(pairs, clue, ({ probability }) => probability));
  const fitsGap = knowsRules ? likelihoodRatio(pairs, filledCells(aligned, forms), irregularPart) : () => 1;
  return (pair) => {
    const rule = ruleChance(pair);
    // Most pairs are hopeless from the first round on, and stay so unless a new rule explains them.
    if (rule === 0 && pair.isHopeless) return NO_WEIGHT;
    const clues = frequency(pair) * context(pair) * onset(pair);
    const likeness = Math.exp(-edits.distance(roots[pair.root], forms[pair.word]));
    return [clues * rule, clues * IRREGULAR_WEIGHT * likeness * fitsGap(pair)];
  };
}

function realign(row: readonly Pair[], weights: readonly ReturnType<Weigher>[]): void {
  const shares = new Float64Array(2 * row.length);
  weights.forEach((pair, at) => shares.set(pair, 2 * at));
  normalize(shares);
  row.forEach((pair, at) => {
    pair.regular = shares[2 * at];
    pair.probability = pair.regular + shares[2 * at + 1];
    pair.isHopeless = pair.probability < HOPELESS;
  });
}

const sizeOf = (count: number): number => Math.round(Math.log1p(count));

function frequencyBin(usage: Usage, word: string, root: string): Clue {
  return word === root ? "" : mix(sizeOf(usage.countOf(word)), sizeOf(usage.countOf(root)));
}

/** Frequent words share contexts by chance, so a cosine is judged among pairs that are as frequent. */
function contextBin(usage: Usage, word: string, root: string): Clue {
  if (word === root) return "";
  const likeness = Math.min(8, Math.ceil(Math.sqrt(usage.similarity(word, root)) * 16));
  return mix(sizeOf(Math.sqrt(usage.countOf(word) * usage.countOf(root))), likeness);
}

/** The chance of a pair's change given the root's last letters, interpolated, and not counting the pair itself. */
function stemChanges(aligned: readonly Pair[], roots: readonly string[]): (pair: Pair) => number {
  const totals = new Map<string, number>();
  const counts = new Map<number, Map<string, number>>();
  const endingsOf = (root: string): string[] =>
    Array.from({ length: Math.min(root.length, LONGEST_ROOT_ENDING) + 1 }, (_, size) => root.slice(root.length - size));
  for (const { root, change, probability } of aligned) {
    const byEnding = counts.get(change) ?? new Map<string, number>();
    counts.set(change, byEnding);
    for (const ending of endingsOf(roots[root])) {
      addTo(totals, ending, probability);
      addTo(byEnding, ending, probability);
    }
  }
  return ({ root, change, probability }) => {
    const byEnding = counts.get(change);
    const own = probability > NEGLIGIBLE ? probability : 0;
    if (!byEnding || (byEnding.get("") ?? 0) - own <= RULE_DISCOUNT) return 0;
    return endingsOf(roots[root]).reduce(
      (shorter, ending) =>
        (Math.max(0, (byEnding.get(ending) ?? 0) - own) + BACKOFF * shorter) /
        ((totals.get(ending) ?? 0) - own + BACKOFF),
      0,
    );
  };
}

/** The cells of a pair's root that other words fill regularly. An irregular form belongs where one is missing. */
function filledCells(aligned: readonly Pair[], forms: readonly string[]): (pair: Pair) => string {
  const regular = aligned.filter((pair) => pair.regular > 0.5);
  const sizes = new Map<string, number>();
  for (const { word } of regular) addTo(sizes, forms[word].slice(-1), 1 / regular.length);
  const members: number[][] = [];
  for (const { word, root } of regular)
    if ((sizes.get(forms[word].slice(-1)) ?? 0) > LEAST_CELL_SHARE) (members[root] ??= []).push(word);
  const cellsOf = (words: readonly number[]): string =>
    [...new Set(words.map((word) => forms[word].slice(-1)))].sort().join("");
  const filled = members.map(cellsOf);
  return ({ word, root }) =>
    members[root]?.includes(word) ? cellsOf(members[root].filter((other) => other !== word)) : (filled[root] ?? "");
}

/** How much more often aligned pairs have a pair's value of some clue than candidates do. */
function likelihoodRatio(
  pairs: readonly Pair[],
  clue: (pair: Pair) => Clue,
  weightOf: (pair: Pair) => number,
): (pair: Pair) => number {
  const [seen, expected] = [new Map<Clue, number>(), new Map<Clue, number>()];
  const rate = pairs.reduce((total, pair) => total + weightOf(pair), 0) / pairs.length;
  for (const pair of pairs) {
    const value = clue(pair);
    addTo(seen, value, weightOf(pair));
    addTo(expected, value, rate);
  }
  return (pair) => {
    const value = clue(pair);
    return value === "" ? 1 : ((seen.get(value) ?? 0) + PRIOR_PAIRS) / ((expected.get(value) ?? 0) + PRIOR_PAIRS);
  };
}
