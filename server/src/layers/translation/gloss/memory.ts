/** The counts that are kept of decided glosses. */
import { LRUCache } from "lru-cache";
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { fold, isPunctuation, withoutAccents } from "../../../corpus/spelling.ts";
import { keysFor, type Tally } from "../../../models/glossing/tally.ts";
import { partsOf, UNGLOSSED } from "./parts.ts";

export const CONTEXTS = keysFor("gloss counts", [
  "meaning",
  "meaningAfter",
  "meaningBefore",
  "meaningOfPiece",
  "anyMeaning",
  "formsOfMeaning",
  "meaningNear",
  "sentencesWith",
  "frameOfMeaning",
  "frameOfForm",
  "frameByShape",
  "anyFrame",
]);

const LONGEST_FORM = 30;
const PIECE_LETTERS = 3;

/** The hashes by which one word is looked up. */
export class Keys {
  readonly form: string;
  readonly word: number;
  readonly previous: number;
  readonly next: number;
  /** Letter triples, which related forms share. */
  readonly pieces: readonly number[];
  /** Beginnings, endings and neighbours, which tell the frame. */
  readonly shapes: readonly number[];

  constructor({ words }: Sentence, at: number) {
    this.form = fold(words[at].form);
    this.word = hashText(this.form);
    [this.previous, this.next] = [at - 1, at + 1].map((other) => hashText(fold(words[other]?.form ?? "")));
    const plain = ` ${plainSpelling(this.form)} `;
    this.pieces = Array.from({ length: Math.max(0, plain.length - PIECE_LETTERS + 1) }, (_, start) =>
      hashText(plain, CONTEXTS.meaningOfPiece, start, start + PIECE_LETTERS),
    );
    const edges = [1, 2, 3].flatMap((letters) => [this.form.slice(0, letters), this.form.slice(-letters)]);
    this.shapes = [...edges.map((edge) => hashText(edge)), this.previous, this.next].map((shape, kind) =>
      mix(mix(CONTEXTS.frameByShape, kind), shape),
    );
  }
}

const plainSpellings = new LRUCache<string, string>({
  max: 20_000,
  memoMethod: (form) => withoutAccents(form.slice(0, LONGEST_FORM)).replace(/[ː:]/g, ""),
});

/** Without accents and length marks, which often alternate within a paradigm. */
export function plainSpelling(form: string): string {
  return plainSpellings.memo(form);
}

/** Punctuation counts as left unglossed on purpose once every word around it has a gloss. */
export function decidedGlosses({ words }: Sentence): (string | undefined)[] {
  const isComplete = words.every(({ form, values }) => values.gloss !== undefined || isPunctuation(form));
  return words.map(({ values }) => values.gloss ?? (isComplete ? UNGLOSSED : undefined));
}

export function countGlosses(tally: Tally, sentence: Sentence, lemmas: ReadonlySet<string>, amount: 1 | -1): void {
  const meanings = new Set<string>();
  decidedGlosses(sentence).forEach((gloss, at) => {
    if (gloss === undefined) return;
    const { meaning, frame } = partsOf(gloss);
    const keys = new Keys(sentence, at);
    meanings.add(meaning);
    tally.add(mix(mix(CONTEXTS.meaningAfter, keys.word), keys.previous), meaning, amount);
    tally.add(mix(mix(CONTEXTS.meaningBefore, keys.word), keys.next), meaning, amount);
    if (tally.add(mix(CONTEXTS.meaning, keys.word), meaning, amount)) {
      for (const piece of keys.pieces) tally.add(piece, meaning, amount);
      tally.add(hashText(meaning, CONTEXTS.formsOfMeaning), keys.form, amount);
      tally.add(CONTEXTS.anyMeaning, meaning, amount);
    }
    if (tally.add(hashText(meaning, mix(CONTEXTS.frameOfForm, keys.word)), frame, amount)) {
      for (const context of [...keys.shapes, hashText(meaning, CONTEXTS.frameOfMeaning), CONTEXTS.anyFrame])
        tally.add(context, frame, amount);
    }
  });
  for (const lemma of lemmas) {
    tally.add(CONTEXTS.sentencesWith, lemma, amount);
    for (const meaning of meanings) tally.add(hashText(lemma, CONTEXTS.meaningNear), meaning, amount);
  }
}
