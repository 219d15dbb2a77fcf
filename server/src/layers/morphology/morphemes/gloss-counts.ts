/** What has been decided about the labels of morphemes, glosses and categories alike. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { REDUPLICATION, type Morph } from "../../../models/glossing/morph.ts";
import { keysFor } from "../../../models/glossing/tally.ts";
import type { Scene } from "../scene.ts";
import { asLabel, infixMorph } from "./lexicon.ts";
import type { Memory } from "./memory.ts";

export const LABELS = keysFor("labels", [
  "all",
  "ofMorph",
  "ofText",
  "ofRole",
  "inContext",
  "withWord",
  "morphsOf",
  "ofWholeWord",
]);

/** One morpheme of a word, about to be labelled. */
export interface Site {
  readonly scene: Scene;
  readonly word: number;
  readonly morphs: readonly Morph[];
  /** The morphs, and each infix after its host. */
  readonly slots: readonly Morph[];
  readonly at: number;
  /** This word's labels so far. */
  readonly labels: readonly string[];
  /** The glosses of the sentence's words: those before this one, and for a category this one's too. */
  readonly glosses: readonly (readonly string[] | undefined)[];
  /** The tokens of the translation that each word's stem seems to stand for, or -1. */
  readonly claims: readonly number[];
}

export function slotsOf(morphs: readonly Morph[]): readonly Morph[] {
  if (!morphs.some(({ infixes }) => infixes)) return morphs;
  return morphs.flatMap((morph) => [morph, ...(morph.infixes ?? []).map(({ text }) => infixMorph(text))]);
}

export function labelsKey(field: string, { id }: Morph): number {
  return hashText(field, mix(LABELS.ofMorph, id));
}

/** For the same letters in any role, since a stem is not always told from its affixes in the same way. */
export function textKey(field: string, { text, mark }: Morph): number {
  return hashText(field, hashText(mark === REDUPLICATION ? mark : text, LABELS.ofText));
}

export function roleKey(field: string, { role }: Morph): number {
  return hashText(field, hashText(role, LABELS.ofRole));
}

/** The glosses that a morpheme has been given, and then those in the lexicon. */
export function glossesOf({ tally, lexicon }: Memory, morph: Morph): readonly string[] {
  const given = tally.answers(labelsKey("mgloss", morph));
  const listed = lexicon.sensesOf(morph).map(({ gloss }) => asLabel(gloss));
  return listed.length === 0 ? given : [...new Set([...given, ...listed.filter(Boolean)])];
}

export const CONTEXTS = [
  "inThisWord",
  "beforeMorph",
  "afterMorph",
  "afterLabel",
  "asSpelt",
  "beforeWord",
  "afterWord",
  "beforePause",
] as const;

/** In the order of `CONTEXTS`. */
export function contextsOf(field: string, { scene, word, slots, at, labels }: Site): number[] {
  const { words } = scene;
  const base = hashText(field, mix(LABELS.inContext, slots[at].id));
  return [
    mix(words[word].hash, at),
    slots[at + 1]?.id ?? 0,
    slots[at - 1]?.id ?? 0,
    hashText(labels[at - 1] ?? ""),
    slots[at].spoken,
    words[word + 1]?.hash ?? 0,
    words[word - 1]?.hash ?? 0,
    words[word].pause,
  ].map((value, kind) => mix(mix(base, kind), value));
}

export function countLabel({ tally }: Memory, field: string, site: Site, label: string, amount: 1 | -1): void {
  const morph = site.slots[site.at];
  if (tally.add(labelsKey(field, morph), label, amount)) {
    tally.add(roleKey(field, morph), label, amount);
    tally.add(hashText(label, hashText(field, LABELS.morphsOf)), morph.name, amount);
  }
  for (const context of [hashText(field, LABELS.all), textKey(field, morph), ...contextsOf(field, site)])
    tally.add(context, label, amount);
}
