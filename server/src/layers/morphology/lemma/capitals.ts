/** Whether a lemma is written with a capital. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { featureSet, Question } from "../ranker.ts";
import { linkedToken, type Scene } from "../scene.ts";
import type { Knowledge } from "./candidates.ts";

export const CAPITAL_FEATURES = featureSet("lemma capital", {
  inside: 2,
  first: -1,
  small: -6,
  ofLemma: 4,
  capitalElsewhere: 2,
  smallElsewhere: -2,
  nameInTranslation: 1.5,
  trait: 0,
  none: -20,
});
const F = CAPITAL_FEATURES.keys;
const LEXICAL = 0.7;

function lemmaKey({ words }: Scene, at: number, lemma: string): number {
  return hashText(lemma, mix(F.ofLemma, words[at].isCapitalised ? Number(words[at].isFirst) : 2));
}

export function countCapital(
  { tally }: Knowledge,
  scene: Scene,
  at: number,
  lemma: string,
  hasCapital: boolean,
  amount: 1 | -1,
): void {
  for (const context of [lemmaKey(scene, at, lemma), hashText(lemma, F.ofLemma)])
    tally.add(context, String(hasCapital), amount);
}

export function askCapital(
  { tally, clues }: Knowledge,
  scene: Scene,
  at: number,
  tag: string,
  lemma: string,
): Question<boolean> {
  const { words, translation } = scene;
  const { isCapitalised, isFirst, text } = words[at];
  const question = new Question<boolean>();
  for (const hasCapital of [false, true]) {
    const answer = hashText(String(hasCapital));
    question.addShare(F.ofLemma, tally, lemmaKey(scene, at, lemma), answer);
    if (isCapitalised) question.addShare(F.ofLemma, tally, hashText(lemma, F.ofLemma), answer);
    if (hasCapital) question.add(!isCapitalised ? F.small : isFirst ? F.first : F.inside);
    if (hasCapital && isCapitalised) {
      const listed = [text, lemma].map((word) => clues.words?.find(word) ?? -1);
      question.add(F.capitalElsewhere, isFirst && listed.some((word) => clues.words?.capitals[word]));
      question.add(
        F.smallElsewhere,
        listed.some((word) => clues.words?.smalls[word]),
      );
      question.add(
        F.nameInTranslation,
        translation.some(
          ({ written, form }, token) => form === lemma.toLowerCase() && (written !== form || token === 0),
        ),
      );
      const traits = [
        hashText(tag),
        hashText(translation[linkedToken(scene, at)]?.tag ?? ""),
        hashText(text.slice(-2)),
        Number(words[at + 1]?.isCapitalised ?? false),
        Number(lemma === text),
      ];
      question.addEach(
        F.trait,
        traits.map((trait) => mix(trait, Number(isFirst))),
        LEXICAL,
      );
    }
    question.offer(hasCapital);
  }
  question.add(F.none);
  return question.close();
}
