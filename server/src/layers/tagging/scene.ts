/** The features of a word that the tagger learns from, given whichever evidence is ready. */
import { hashText, mix } from "../../corpus/hash.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { sum } from "../../models/math/vectors.ts";
import { vectorOf, type WordVectors } from "../../models/tagging/methods/vectors.ts";
import { projectToken, strongestLink } from "../../models/tagging/projection.ts";
import { UD_TAGS } from "../../models/tagging/universal.ts";
import type { CorpusText } from "../corpus-text.ts";
import type { Items } from "../learner.ts";
import { COMPANY_WIDTH, type Groupings } from "./groupings.ts";
import type { Guess } from "./guess.ts";
import type { Source } from "./meanings.ts";
import type { MethodTags } from "./methods/view.ts";
import { addFormAndContext, type Reader, type ReadWord } from "./reader.ts";
import { addSpanFeatures, gapsOf } from "./spans.ts";
import type { Scene } from "./tag-model.ts";

export interface Clues {
  readonly reader: Reader;
  readonly text?: CorpusText;
  readonly guess?: Guess;
  readonly groupings?: Groupings;
  readonly vectors?: WordVectors;
  readonly hasSpans?: boolean;
  /** What comes of the user's prototypes, tag dictionary and helper files. */
  readonly methods?: readonly (Source & MethodTags & { readonly reason: string })[];
}

const TAGS = UD_TAGS.length;

const [FAR_NEIGHBOUR, PAIR] = ["far neighbour", "pair"].map((name) => hashText(name));
const [CLASS, NEIGHBOUR_CLASS, COMPANY, VECTOR] = ["class", "neighbour's class", "company", "vector"].map((name) =>
  hashText(name),
);
const [BY_TOKEN, BY_TYPE, UNLINKED, GUESS] = ["by token", "by type", "unlinked", "guess"].map((name) => hashText(name));
const [LINKED_WORD, LINKED_KIND] = ["linked word", "linked kind"].map((name) => hashText(name));

const UD_GUESS: Source = { key: hashText("UD guess"), labels: UD_TAGS, trust: 0.8 };
const UD_LINKS: Source = { key: hashText("UD links"), labels: UD_TAGS, trust: 0.2 };

/** A feature with a larger amount is learned from fewer examples. */
const AMOUNT = {
  word: 0.6,
  piece: 0.35,
  pair: 0.4,
  farNeighbour: 0.3,
  class: 0.4,
  neighbourClass: 0.4,
  company: 0.8,
  linkedKind: 0.5,
  vector: 0.6,
  byToken: 0.7,
  byType: 0.7,
  guess: 0.7,
  neighbourGuess: 0.3,
  linkedWord: 0.4,
};
/** A word that begins like its translation is likely a name or a loan. */
const COPIED_LETTERS = 5;
const LEAST_SHARE = 0.1;

export function sourcesOf({ methods = [] }: Clues): Source[] {
  return [UD_GUESS, UD_LINKS, ...methods];
}

/** One feature for each tag that has a fair share in a row of the table. */
function addShares(
  items: Items,
  key: number,
  table: Float32Array,
  start: number,
  size: number,
  amount: number,
  total = 1,
): void {
  for (let tag = 0; tag < size; tag++) {
    const share = table[start + tag] / total;
    if (share > LEAST_SHARE) items.add(mix(key, tag), amount * share);
  }
}

function addGroupings(items: Items, words: readonly ReadWord[], at: number, { classes, company }: Groupings): void {
  const { type } = words[at];
  for (let k = 0; k < classes.length; k++) items.add(mix(CLASS + k, classes[k][type]), AMOUNT.class);
  for (let side = 0; side < 2; side++) {
    addShares(items, COMPANY + side, company[side], type * COMPANY_WIDTH, COMPANY_WIDTH, AMOUNT.company);
    items.add(mix(NEIGHBOUR_CLASS + side, classes[0][words[at + 2 * side - 1]?.type] ?? -1), AMOUNT.neighbourClass);
  }
}

function addWord(items: Items, words: readonly ReadWord[], at: number, { groupings, vectors }: Clues): void {
  const { word, pieces, type } = words[at];
  addFormAndContext(items, words, at);
  items.add(word, AMOUNT.word);
  for (const piece of pieces) items.add(piece, AMOUNT.piece);
  for (let offset = -2; offset <= 2; offset += 4)
    items.add(mix(FAR_NEIGHBOUR + offset, words[at + offset]?.word ?? 0), AMOUNT.farNeighbour);
  for (let offset = -1; offset <= 1; offset += 2)
    items.add(mix(mix(PAIR + offset, word), words[at + offset]?.word ?? 0), AMOUNT.pair);
  if (type < 0) return;
  if (groupings) addGroupings(items, words, at, groupings);
  if (vectors) vectorOf(vectors, type).forEach((value, axis) => items.add(mix(VECTOR, axis), AMOUNT.vector * value));
}

const shares = new Float32Array(TAGS);

function addLinks(items: Items, { sides }: Guess, token: number, { form, casing }: ReadWord): void {
  const mass = projectToken(sides, token, shares);
  addShares(items, BY_TOKEN, shares, 0, TAGS, AMOUNT.byToken);
  items.add(UNLINKED, AMOUNT.byToken * (1 - mass));
  const link = strongestLink(sides, token);
  if (!link) return;
  const { side, target, probability } = link;
  items.add(hashText(side.words.types[side.words.tokens[target]], LINKED_WORD), AMOUNT.linkedWord * probability);
  const isCopied =
    side.forms.types[side.forms.tokens[target]].slice(0, COPIED_LETTERS) === form.slice(0, COPIED_LETTERS);
  items.add(mix(mix(LINKED_KIND + Number(isCopied), side.kinds[target]), casing), AMOUNT.linkedKind * probability);
}

/** The tags that the links alone point to, which tempers a guess that is too sure. What is unlinked is spread evenly. */
function linkedTags({ sides, byType }: Guess, firstToken: number, words: readonly ReadWord[]): Float32Array {
  const probabilities = new Float32Array(words.length * TAGS);
  words.forEach(({ type, count, isMark }, at) => {
    projectToken(sides, firstToken + at, shares);
    for (let tag = 0; tag < TAGS; tag++)
      shares[tag] = isMark ? 0 : (shares[tag] + byType[type * TAGS + tag] / count) / 2;
    const unlinked = 1 - sum(shares);
    for (let tag = 0; tag < TAGS; tag++) probabilities[at * TAGS + tag] = shares[tag] + unlinked / TAGS;
  });
  return probabilities;
}

/** The position of the sentence's first word among the corpus's tokens, or -1 if the evidence does not have it. */
export function firstTokenOf(sentence: Sentence, { text }: Clues): number {
  return text?.words.starts[text.indexOf(sentence)] ?? -1;
}

export function sceneOf(sentence: Sentence, clues: Clues): Scene {
  const { reader, guess, methods = [] } = clues;
  const words = reader.read(sentence.words.map(({ form }) => form));
  const first = firstTokenOf(sentence, clues);
  const rowsOf = (table: Float32Array, width: number): Float32Array =>
    table.subarray(first * width, (first + words.length) * width);
  const isGuessed = guess !== undefined && first >= 0;
  const guessed = isGuessed ? rowsOf(guess.probabilities, TAGS) : new Float32Array(words.length * TAGS);
  if (!isGuessed) words.forEach(({ prior }, at) => guessed.set(prior, at * TAGS));
  // A part of speech says little of the field that a word is in.
  const opinions = new Map(clues.hasSpans ? [] : [[UD_GUESS, guessed]]);
  if (isGuessed) opinions.set(UD_LINKS, linkedTags(guess, first, words));
  if (first >= 0)
    for (const method of methods) opinions.set(method, rowsOf(method.probabilities, method.labels.length));
  return {
    words,
    opinions,
    gaps: clues.hasSpans ? gapsOf(words) : undefined,
    addFeatures(items, at) {
      const { type, count } = words[at];
      addWord(items, words, at, clues);
      if (clues.hasSpans) addSpanFeatures(items, words, at);
      if (guess && type >= 0) addShares(items, BY_TYPE, guess.byType, type * TAGS, TAGS, AMOUNT.byType, count + 0.5);
      if (!isGuessed) return;
      addLinks(items, guess, first + at, words[at]);
      for (let near = Math.max(at - 1, 0); near <= at + 1 && near < words.length; near++) {
        const amount = near === at ? AMOUNT.guess : AMOUNT.neighbourGuess;
        addShares(items, GUESS + near - at, guessed, near * TAGS, TAGS, amount);
      }
    },
  };
}
