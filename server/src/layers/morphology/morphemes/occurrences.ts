/** Morphemes as a file has them, for finding and renaming. No model is involved. */
import { joinMorphemes, splitMorphemes } from "../../../corpus/morphemes.ts";
import { InputError } from "../../../corpus/problem.ts";
import { filledValue, withEntry, withWord, type Sentence, type Word } from "../../../corpus/sentence.ts";
import { piecesOf } from "../../../models/glossing/morph.ts";
import type { Caret } from "../../layer.ts";
import { inLowerCase, peel, undressed } from "../writing.ts";

/** Homophones are told apart by their glosses. */
export interface Occurrence {
  readonly text: string;
  readonly gloss: string | undefined;
}

const coresOf = (value: string): string[] => splitMorphemes(peel(value).core).map(({ text }) => text);

/** A word that has a gloss and no split is one morpheme. */
export function morphemesOf(word: Word): Occurrence[] {
  const gloss = filledValue(word, "mgloss");
  const split = filledValue(word, "mseg") ?? (gloss && word.form);
  if (!split) return [];
  const [texts, glosses] = [coresOf(split), gloss ? glossesIn(word, gloss) : []];
  return texts.map((text, at) => ({
    text: inLowerCase(text),
    gloss: glosses.length === texts.length ? glosses[at] : undefined,
  }));
}

/** Punctuation around a gloss is its own, unless it repeats the word's. */
function glossesIn({ form }: Word, gloss: string): string[] {
  const { lead, trail } = peel(form);
  return splitMorphemes(undressed(gloss, { lead, trail })).map(({ text }) => text);
}

export function isSame(a: Occurrence, b: Occurrence): boolean {
  return a.text === b.text && (a.gloss === b.gloss || a.gloss === undefined || b.gloss === undefined);
}

export function checkedGloss(typed: string): string {
  const gloss = typed.trim();
  if (gloss === "" || /[\s\-=~<>|]/.test(gloss))
    throw new InputError(
      "A morpheme's gloss is one word, with no space, boundary mark or bar. Join words with a full stop.",
    );
  return gloss;
}

/** An automatic gloss stays automatic. */
export function withGlossRenamed(sentence: Sentence, morpheme: Occurrence, gloss: string): Sentence {
  return sentence.words.reduce((renamed, word, index) => {
    const isTarget = morphemesOf(word).map(
      (found) => found.text === morpheme.text && found.gloss === morpheme.gloss && found.gloss !== undefined,
    );
    if (!isTarget.includes(true)) return renamed;
    const parts = splitMorphemes(filledValue(word, "mgloss")!.normalize("NFC"));
    const value = joinMorphemes(
      parts.map((part, at) =>
        isTarget[at] ? { ...part, text: part.text.replace(morpheme.gloss!, () => gloss) } : part,
      ),
    );
    const holder = word.values.mgloss === undefined ? "automatic" : "values";
    return withWord(renamed, index, { ...word, [holder]: withEntry(word[holder], "mgloss", value) });
  }, sentence);
}

/** Where each morpheme of a value stands in it, in the order of `splitMorphemes`. A host's stretch includes its infixes. */
export function spansOf(value: string): (readonly [start: number, end: number])[] {
  const spans: [number, number][] = [];
  let [host, skipped] = [[0, 0] as [number, number], 0];
  for (const { text, mark, infixAt } of splitMorphemes(value)) {
    if (infixAt === undefined) {
      spans.push((host = [host[1] + mark.length, host[1] + mark.length + text.length]));
      skipped = 0;
    } else {
      const start = host[0] + infixAt + skipped + 1;
      spans.push([start, start + text.length]);
      skipped += text.length + 2;
      host[1] += text.length + 2;
    }
  }
  return spans;
}

/** The position of the morpheme that the caret is in.  */
export function morphemeAt(word: Word, { field, offset }: Caret): number {
  if (field)
    return Math.max(
      spansOf(filledValue(word, field) ?? "").findLastIndex(([start, end]) => start <= offset && offset <= end),
      0,
    );
  const { lead, core } = peel(word.form);
  const pieces = piecesOf(
    inLowerCase(core),
    morphemesOf(word).map(({ text }) => text),
    0,
  );
  let end = lead.length;
  return Math.max(
    pieces.findIndex((piece, at) => (end += piece.length) > offset || at === pieces.length - 1),
    0,
  );
}
