/** Where a stem that has no gloss yet may find one. */
import { hashText } from "../../../corpus/hash.ts";
import { isPunctuation } from "../../../corpus/spelling.ts";
import { changeBetween } from "../../../models/glossing/change.ts";
import { memoised } from "../../../models/glossing/memo.ts";
import { morph, type Morph } from "../../../models/glossing/morph.ts";
import { type TranslatedWord } from "../scene.ts";
import { raised } from "../writing.ts";
import { glossesOf, LABELS, type Site } from "./gloss-counts.ts";
import { asLabel } from "./lexicon.ts";
import { type Memory } from "./memory.ts";

export const MOST_OF_OTHERS = 4;
/** Unless a link speaks for them, these words give no gloss, and those only their dictionary form. */
const SMALL_WORDS = new Set<string | undefined>(["DET", "AUX", "ADP", "PART", "CCONJ"]);
const INFLECTING = new Set<string | undefined>(["NOUN", "VERB"]);
const isMark = memoised(isPunctuation);

export function glossesOfNearStems(memory: Memory, stem: Morph): string[] {
  return memory.grammar
    .stemsNear(stem.text)
    .filter(
      (text) =>
        text !== stem.text && Math.min(text.length, stem.text.length) - changeBetween(text, stem.text).to.length > 2,
    )
    .slice(0, MOST_OF_OTHERS)
    .flatMap((text) => glossesOf(memory, morph("stem", text, "", text)).slice(0, 2));
}

/** Each word in its dictionary form and as it stands, and the project's longer glosses that hold it. */
export function glossesFromTranslation({ tally }: Memory, { scene, word }: Site): Map<string, number> {
  const found = new Map<string, number>();
  const offer = (label: string | undefined, token: number): void => {
    if (label === undefined) return;
    const earlier = found.get(label);
    if (earlier === undefined || scene.link(word, token) > scene.link(word, earlier)) found.set(label, token);
  };
  scene.translation.forEach(({ written, form, lemma, tag }, token) => {
    const isLinked = scene.link(word, token) > 0;
    if (isMark(form) || (!isLinked && SMALL_WORDS.has(tag))) return;
    offer(asLabel(lemma), token);
    if (scene.words[word].isCapitalised && written !== form) offer(written.replace(/['’]s$/, ""), token);
    if (isLinked || !INFLECTING.has(tag)) offer(form, token);
    for (const longer of tally.answers(hashText(lemma, LABELS.withWord)).slice(0, 2)) offer(longer, token);
    offer(phraseAt(scene.translation, token), token);
  });
  return found;
}

/** A verb with its particle, and an adjective as a verb: `run.away`, `be.late`. */
function phraseAt(translation: readonly TranslatedWord[], at: number): string | undefined {
  const [before, token, after] = [translation[at - 1], translation[at], translation[at + 1]];
  if (token.tag === "VERB" && (after?.tag === "ADV" || after?.tag === "ADP")) return `${token.lemma}.${after.form}`;
  return token.tag === "ADJ" && before?.tag === "AUX" ? `${before.lemma}.${token.lemma}` : undefined;
}

export function copyOf({ scene, word, slots, at }: Site): string {
  const { isCapitalised, core } = scene.words[word];
  return isCapitalised ? raised(slots[at].text, core) : slots[at].text;
}
