/** Finding a gloss in a sentence's translation. */
import { fold, withoutAccents } from "../../../corpus/spelling.ts";
import { sharedStart } from "../../../models/glossing/change.ts";
import { memoised } from "../../../models/glossing/memo.ts";
import { editDistance } from "../../../models/sequence/edit-distance.ts";
import { linkedToken, type Scene, type TranslatedWord } from "../scene.ts";
import type { Site } from "./gloss-counts.ts";

/** The words of a gloss that a translation might hold: `go` and `away` in `go.away.PST`. */
export const wordsOfGloss = memoised((gloss): readonly string[] =>
  gloss.split(/[^\p{L}\p{M}]+/u).flatMap((word) => (/[\p{Ll}\p{Lo}]/u.test(word) ? fold(word) : [])),
);

const longestFirst = memoised((gloss) => wordsOfGloss(gloss).toSorted((a, b) => b.length - a.length));
const unaccented = memoised(withoutAccents);

const SHORTEST_SHARED_STEM = 4;
const LONGEST_ENDING = 2;
const EDIT_COST = 1.6;
const tokensOfGloss = new WeakMap<Scene, Map<string, number>>();

/** The first token that has a word of the gloss, the longest word first; or -1. */
export function tokenFor(scene: Scene, gloss: string): number {
  let known = tokensOfGloss.get(scene);
  if (!known) tokensOfGloss.set(scene, (known = new Map<string, number>()));
  let token = known.get(gloss);
  if (token === undefined) {
    token = -1;
    for (const word of longestFirst(gloss)) if (token < 0) token = tokenOfWord(scene.translation, word);
    known.set(gloss, token);
  }
  return token;
}

function tokenOfWord(translation: readonly TranslatedWord[], word: string): number {
  const enough = Math.max(SHORTEST_SHARED_STEM, word.length - LONGEST_ENDING);
  let alike = -1;
  for (let at = 0; at < translation.length; at++) {
    const { form, lemma } = translation[at];
    if (lemma === word || form === word) return at;
    if (alike < 0 && form.length >= enough && sharedStart(form, word) >= enough) alike = at;
  }
  return alike;
}

export function isSpeltOut({ translation }: Scene, gloss: string): boolean {
  return wordsOfGloss(gloss).every((word) => translation.some(({ form, lemma }) => lemma === word || form === word));
}

/** The token that stands for the word that a morpheme is in, or -1. */
export function anchorOf({ scene, word, slots, at, labels, claims }: Site): number {
  const stem = slots.findIndex(({ role }) => role === "stem");
  const token = stem < at ? tokenFor(scene, labels[stem]) : claims[word];
  return token >= 0 ? token : linkedToken(scene, word);
}

/** From 0 to 1, for names and loans. Words that share under half their letters are not alike at all. */
export function likeness(stem: string, { lemma }: TranslatedWord): number {
  const longest = Math.max(stem.length, lemma.length);
  if (longest < 3 || longest > 2 * Math.min(stem.length, lemma.length) || longest > 30) return 0;
  const [own, other] = [unaccented(stem), unaccented(lemma)];
  // Each letter that the other word lacks takes an edit, which mostly settles the matter.
  let lacking = 0;
  for (let at = 0; at < own.length; at++) if (!other.includes(own[at])) lacking++;
  if (EDIT_COST * (lacking + Math.max(other.length - own.length, 0)) >= longest) return 0;
  return Math.max(0, 1 - (EDIT_COST * editDistance(own, other)) / longest);
}
