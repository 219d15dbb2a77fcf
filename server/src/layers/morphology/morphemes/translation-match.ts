/** Finding a gloss in a sentence's translation, and a stem's likely translation in the corpus. */
import { fold } from "../../../corpus/spelling.ts";
import { sentenceCount, sentenceTokens, typeCounts, type Text } from "../../../corpus/text.ts";
import { sharedStart } from "../../../models/glossing/change.ts";
import { stemOf, type Morph } from "../../../models/glossing/morph.ts";
import { linkedToken, type Scene } from "../scene.ts";
import type { Site } from "./gloss-counts.ts";
import { piecesBefore, type Memory } from "./memory.ts";

/** The words of a gloss that a translation might hold: `go` and `away` in `go.away.PST`. */
export function wordsOfGloss(gloss: string): string[] {
  return gloss.split(/[^\p{L}\p{M}]+/u).flatMap((word) => (/[\p{Ll}\p{Lo}]/u.test(word) ? fold(word) : []));
}

const SHORTEST_SHARED_STEM = 4;
const LONGEST_ENDING = 2;
const tokensOfGloss = new WeakMap<Scene, Map<string, number>>();

/** The first token that has a word of the gloss, the longest word first; or -1. */
export function tokenFor(scene: Scene, gloss: string): number {
  let known = tokensOfGloss.get(scene);
  if (!known) tokensOfGloss.set(scene, (known = new Map<string, number>()));
  let token = known.get(gloss);
  if (token === undefined) {
    const found = wordsOfGloss(gloss)
      .sort((a, b) => b.length - a.length)
      .map((word) => {
        const exact = scene.translation.findIndex(({ form, lemma }) => lemma === word || form === word);
        const enough = Math.max(SHORTEST_SHARED_STEM, word.length - LONGEST_ENDING);
        return exact >= 0 ? exact : scene.translation.findIndex(({ form }) => sharedStart(form, word) >= enough);
      });
    known.set(gloss, (token = found.find((at) => at >= 0) ?? -1));
  }
  return token;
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

export interface Association {
  /** The other sentences that seem to have the stem. */
  readonly sentences: number;
  /** For each token of this translation: how many of those have it too, and how many would by chance. */
  readonly shared: readonly number[];
  readonly chance: readonly number[];
}

const MOST_SENTENCES = 40;
const MOST_BEGINNINGS = 8;
const MOST_RELATIVES = 60;
const lemmaCounts = new WeakMap<Text, Int32Array>();

/** How the translations of the stem's other sentences agree with this one, whatever affixes it has there. */
export function associationOf(memory: Memory, scene: Scene, morphs: readonly Morph[]): Association | undefined {
  const lemmas = memory.clues.tagged?.lemmas ?? memory.clues.text?.translations[0]?.words;
  if (!lemmas || scene.index < 0) return undefined;
  let counts = lemmaCounts.get(lemmas);
  if (!counts) lemmaCounts.set(lemmas, (counts = typeCounts(lemmas)));
  const others = [...sentencesWith(memory, morphs)]
    .filter((index) => index !== scene.index)
    .map((index) => sentenceTokens(lemmas, index));
  const tokens = others.reduce((sum, { length }) => sum + length, 0) + lemmas.tokens.length / sentenceCount(lemmas);
  return {
    sentences: others.length,
    shared: scene.translation.map(({ type }) => others.reduce((sum, other) => sum + Number(other.includes(type)), 0)),
    chance: scene.translation.map(({ type }) =>
      Math.min((counts[type] * tokens) / lemmas.tokens.length, others.length + 1),
    ),
  };
}

function sentencesWith(memory: Memory, morphs: readonly Morph[]): Set<number> {
  const { words } = memory.clues;
  const found = new Set<number>();
  if (!words) return found;
  const { piece, text } = stemOf(morphs);
  const before = piecesBefore(morphs);
  const own = morphs
    .map((morph) => morph.piece)
    .join("")
    .toLowerCase();
  const take = (word: number): void => {
    const end = Math.min(words.starts[word + 1], words.starts[word] + MOST_SENTENCES / 2);
    for (let at = words.starts[word]; at < end && found.size < MOST_SENTENCES; at++) found.add(words.sentences[at]);
  };
  if (words.find(own) >= 0) take(words.find(own));
  for (const beginning of new Set([before, ...memory.beginnings().slice(0, MOST_BEGINNINGS)])) {
    for (const stem of new Set([text, piece])) {
      const [from, to] = words.beginning(beginning + stem);
      const isDistinctive = stem.length >= SHORTEST_SHARED_STEM;
      for (let word = from; word < Math.min(to, from + MOST_RELATIVES); word++)
        if (isDistinctive || memory.isEnding(words.words[word].slice(beginning.length + stem.length))) take(word);
    }
  }
  return found;
}
