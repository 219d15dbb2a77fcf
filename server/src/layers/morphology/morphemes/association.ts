/** What the translations of a stem's other sentences have in common, whatever affixes it has there. */
import { isPunctuation } from "../../../corpus/spelling.ts";
import { sentenceCount, sentenceTokens, typeCounts, type Text } from "../../../corpus/text.ts";
import { stemOf, type Morph } from "../../../models/glossing/morph.ts";
import type { Scene } from "../scene.ts";
import { asLabel } from "./lexicon.ts";
import { piecesBefore, type Memory } from "./memory.ts";

const MOST_SENTENCES = 40;
const MOST_BEGINNINGS = 8;
const MOST_RELATIVES = 60;
/** A shorter stem counts only before an ending that some word has had. */
const SHORTEST_DISTINCTIVE = 4;
const MOST_RECURRING = 3;
const lemmaCounts = new WeakMap<Text, Int32Array>();

export class Association {
  /** The number of other sentences. */
  readonly sentences: number;
  private readonly counts = new Map<number, number>();
  private readonly overall: Int32Array;
  private readonly shareOfTokens: number;

  constructor(
    private readonly lemmas: Text,
    others: readonly number[],
  ) {
    if (!lemmaCounts.has(lemmas)) lemmaCounts.set(lemmas, typeCounts(lemmas));
    this.overall = lemmaCounts.get(lemmas)!;
    this.sentences = others.length;
    let tokens = lemmas.tokens.length / sentenceCount(lemmas);
    for (const index of others) {
      const types = sentenceTokens(lemmas, index);
      tokens += types.length;
      for (let at = 0; at < types.length; at++)
        if (types.indexOf(types[at]) === at) this.counts.set(types[at], this.shared(types[at]) + 1);
    }
    this.shareOfTokens = tokens / lemmas.tokens.length;
  }

  /** How many of their translations have this lemma. */
  shared(type: number): number {
    return this.counts.get(type) ?? 0;
  }

  /** How many would by chance, counting this sentence too. */
  chance(type: number): number {
    return Math.min(this.overall[type] * this.shareOfTokens, this.sentences + 1);
  }

  /** The lemmas that recur most strikingly, each with its type. */
  recurring(): Map<string, number> {
    const strength = (type: number): number => this.shared(type) * Math.log(this.shared(type) / this.chance(type));
    const types = [...this.counts.keys()].filter(
      (type) => this.shared(type) > Math.max(1, 2 * this.chance(type)) && !isPunctuation(this.lemmas.types[type]),
    );
    return new Map(
      types
        .sort((a, b) => strength(b) - strength(a))
        .slice(0, MOST_RECURRING)
        .map((type) => [asLabel(this.lemmas.types[type]), type]),
    );
  }
}

export function associationOf(memory: Memory, scene: Scene, morphs: readonly Morph[]): Association | undefined {
  const lemmas = memory.clues.tagged?.lemmas ?? memory.clues.text?.translations[0]?.words;
  if (!lemmas || scene.index < 0) return undefined;
  return new Association(
    lemmas,
    [...sentencesWith(memory, morphs)].filter((index) => index !== scene.index),
  );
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
      const isDistinctive = stem.length >= SHORTEST_DISTINCTIVE;
      for (let word = from; word < Math.min(to, from + MOST_RELATIVES) && found.size < MOST_SENTENCES; word++)
        if (isDistinctive || memory.isEnding(words.words[word], beginning.length + stem.length)) take(word);
    }
  }
  return found;
}
