/** An interlinear file spells the gloss `to go` as `to_go`. Its source must get the space back, or see a new gloss. */
import type { Sentence, Values, Word } from "../../corpus/sentence.ts";
import type { Revision } from "./converter.ts";

/** The part of a value that belongs to one morpheme. */
const PIECE = /[^-=~]+/g;

function piecesIn(sentences: readonly Sentence[]): Set<string> {
  const pieces = new Set<string>();
  for (const { form, values, automatic } of sentences.flatMap(({ words }) => words)) {
    for (const value of [form, ...Object.values({ ...automatic, ...values })])
      for (const piece of value?.match(PIECE) ?? []) pieces.add(piece);
  }
  return pieces;
}

/** Puts spaces for underscores wherever the source has the same piece with spaces, and never with underscores. */
export function withSpaces(revisions: readonly Revision[], source: readonly Sentence[]): Revision[] {
  const typed = piecesIn(source);
  const spaced = new Map([...typed].map((piece) => [piece.replaceAll(" ", "_"), piece]));
  const spell = (value: string): string =>
    value.replace(PIECE, (piece) => (typed.has(piece) ? piece : (spaced.get(piece) ?? piece)));
  const spellAll = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).map(([field, value]) => [field, value && spell(value)]));
  const spellWord = (word: Word): Word => ({
    ...word,
    form: spell(word.form),
    values: spellAll(word.values),
    automatic: word.automatic && spellAll(word.automatic),
  });
  const spellSentence = (sentence: Sentence): Sentence => ({ ...sentence, words: sentence.words.map(spellWord) });
  return revisions.map(({ before, after }) =>
    before.words === after.words ? { before, after } : { before: spellSentence(before), after: spellSentence(after) },
  );
}
