/** A sentence as the parser sees it. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { filledValue, type Sentence } from "../../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../../corpus/spelling.ts";
import { Forest, UNDECIDED, type Heads } from "../../../models/syntax/dependencies/arcs.ts";
import type { Grammar } from "../../../models/syntax/dependencies/dmv.ts";
import { tagNumber, type Tags, type WordOrder } from "../../../models/syntax/dependencies/preferences.ts";
import { wordOrderOf } from "../../../models/syntax/dependencies/word-order.ts";
import { wordSet } from "../../../models/tagging/universal.ts";
import { headOf, ROOT } from "../../../corpus/edits/tree.ts";
import type { Adviser, Choice } from "../../layer.ts";

/** An arc of the translation, carried over to a word of ours. */
export interface ProjectedArc {
  readonly head: number;
  readonly relation: string;
  readonly probability: number;
}

export interface Token {
  /** Hashes. The tag need not be one of UD's. */
  readonly tag: number;
  readonly form: number;
  readonly ending: number;
  /** The tag, made finer: by the form for a function word, and by a capital for the others. */
  readonly kind: number;
  readonly udTag: number;
  /** Whether it says what part its head plays, as an adposition or a conjunction does. */
  readonly isMarker: boolean;
  readonly projected: readonly ProjectedArc[];
}

export interface Scene {
  readonly tokens: readonly Token[];
  readonly udTags: Tags;
  /** False for a helper language whose words say nothing about ours. */
  readonly isLexical: boolean;
  readonly order: WordOrder;
  readonly grammar?: Grammar;
}

/** What the file says of a sentence's tree. */
export interface Decided {
  /** Always part of a tree. */
  readonly heads: Heads;
  readonly relations: readonly (string | undefined)[];
}

const MARKERS = wordSet("ADP SCONJ CCONJ PART");
const FUNCTION_TAGS = wordSet("ADP SCONJ CCONJ PART AUX DET PRON PUNCT");
const UNKNOWN_ORDER = wordOrderOf([]);
const ENDING_LENGTH = 2;
const NO_NEIGHBOURS = { neighbour: () => undefined };

/** The tags in the file, and the tagger's where it has none. */
export function tagChoices(sentence: Sentence, tagger?: Adviser): Choice[] {
  const isTagged = sentence.words.every((word) => filledValue(word, "upos") !== undefined);
  const suggestions = isTagged ? [] : (tagger?.suggest?.(sentence, "upos", NO_NEIGHBOURS) ?? []);
  const suggested = new Map(suggestions.map(({ word, choices }) => [word, choices.at(0)]));
  return sentence.words.map((word, at) => {
    const value = filledValue(word, "upos");
    if (value !== undefined) return { value, probability: 1 };
    return suggested.get(at) ?? { value: isPunctuation(word.form) ? "PUNCT" : "X", probability: 0 };
  });
}

export function tagsOf(sentence: Sentence, tagger?: Adviser): string[] {
  return tagChoices(sentence, tagger).map(({ value }) => value);
}

export function sceneOf(
  forms: readonly string[],
  tags: readonly string[],
  projected: readonly (readonly ProjectedArc[])[] = [],
): Scene {
  const tokens = forms.map((written, word): Token => {
    const [folded, name] = [fold(written), tags[word]];
    const [tag, form] = [hashText(name), hashText(folded)];
    return {
      tag,
      form,
      ending: hashText(folded.slice(-ENDING_LENGTH), tag),
      kind: mix(tag, FUNCTION_TAGS.has(name) ? form : Number(word > 0 && /^\p{Lu}/u.test(written))),
      udTag: tagNumber(name),
      isMarker: MARKERS.has(name),
      projected: projected.at(word) ?? [],
    };
  });
  return { tokens, udTags: Uint8Array.from(tokens, ({ udTag }) => udTag), isLexical: true, order: UNKNOWN_ORDER };
}

export function formsOf({ words }: Sentence): string[] {
  return words.map(({ form }) => form);
}

/** An arc that closes a cycle or makes a second root is left out. Decisions go before automatic values. */
export function decidedIn({ words }: Sentence): Decided {
  const forest = new Forest(words.length);
  const offer = (word: number): void => {
    const head = headOf(words, word);
    if (head !== undefined && head !== word) forest.offer(word, head === ROOT ? word : head);
  };
  words.forEach(({ values }, word) => values.head !== undefined && offer(word));
  words.forEach((_, word) => offer(word));
  words.forEach(({ values }, word) => values.deprel === "root" && forest.offer(word, word));
  return { heads: forest.heads, relations: words.map(({ values }) => values.deprel) };
}

/** Up to this length a sentence is parsed whole. */
export const LONGEST_WHOLE = 80;
const SHORTEST_PIECE = 10;
/** The time goes with the sentence's length times that of its pieces. */
const MOST_ARCS = LONGEST_WHOLE ** 2;

export interface Piece {
  readonly start: number;
  readonly scene: Scene;
  readonly decided: Decided;
}

/** The sentence itself, or for a long one stretches that end at punctuation where they can. */
export function piecesOf(scene: Scene, decided: Decided): Piece[] {
  const n = scene.tokens.length;
  if (n <= LONGEST_WHOLE) return [{ start: 0, scene, decided }];
  const longest = Math.max(SHORTEST_PIECE, Math.floor(MOST_ARCS / n));
  const pieces: Piece[] = [];
  for (let start = 0; start < n;) {
    const afterMark = scene.udTags.subarray(start, start + longest).lastIndexOf(tagNumber("PUNCT")) + 1;
    const end = Math.min(n, start + (afterMark > longest / 2 && start + longest < n ? afterMark : longest));
    pieces.push(pieceOf(scene, decided, start, end));
    start = end;
  }
  return pieces;
}

function pieceOf(scene: Scene, { heads, relations }: Decided, start: number, end: number): Piece {
  const within = (head: number): number => (head >= start && head < end ? head - start : UNDECIDED);
  const tokens = scene.tokens.slice(start, end).map((token) => ({
    ...token,
    projected: token.projected.flatMap((arc) => (within(arc.head) < 0 ? [] : { ...arc, head: within(arc.head) })),
  }));
  return {
    start,
    scene: { ...scene, tokens, udTags: scene.udTags.slice(start, end) },
    decided: { heads: heads.slice(start, end).map(within), relations: relations.slice(start, end) },
  };
}
