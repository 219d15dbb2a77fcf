/** Whether a word's split is written with a capital: a habit of the project, and of each stem. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { stemOf, type Morph } from "../../../models/glossing/morph.ts";
import { featureSet, Question } from "../ranker.ts";
import type { Scene } from "../scene.ts";
import type { Memory } from "./memory.ts";

export const CAPITAL_FEATURES = featureSet("capital", {
  asWritten: 1.5,
  smallInText: -4,
  habit: 5,
  ofStem: 3,
  capitalInside: 1,
  smallElsewhere: -0.5,
  stem: 0,
  none: -20,
});
const F = CAPITAL_FEATURES.keys;

function contexts({ words }: Scene, at: number, morphs: readonly Morph[]): [habit: number, stem: number] {
  const { isCapitalised, isFirst } = words[at];
  return [
    mix(F.habit, isCapitalised ? Number(isFirst) : 2),
    mix(mix(F.ofStem, Number(isCapitalised)), stemOf(morphs).id),
  ];
}

export function countCapital(
  { tally }: Memory,
  scene: Scene,
  at: number,
  morphs: readonly Morph[],
  hasCapital: boolean,
  amount: 1 | -1,
): void {
  for (const context of contexts(scene, at, morphs)) tally.add(context, String(hasCapital), amount);
}

export function askCapital(
  { tally, clues }: Memory,
  scene: Scene,
  at: number,
  morphs: readonly Morph[],
): Question<boolean> {
  const word = scene.words[at];
  const [habit, ofStem] = contexts(scene, at, morphs);
  const question = new Question<boolean>();
  for (const hasCapital of [false, true]) {
    const answer = hashText(String(hasCapital));
    question.addShare(F.habit, tally, habit, answer);
    question.addShare(F.ofStem, tally, ofStem, answer);
    if (hasCapital) question.add(word.isCapitalised ? F.asWritten : F.smallInText);
    if (hasCapital && word.isCapitalised && clues.words) {
      const [from, to] = clues.words.beginning(morphs[0].role === "stem" ? morphs[0].piece : word.text);
      let [capitals, smalls] = [0, 0];
      for (let other = from; other < Math.min(to, from + MOST_RELATIVES); other++) {
        capitals += clues.words.capitals[other];
        smalls += clues.words.smalls[other];
      }
      question.add(F.capitalInside, capitals / (capitals + smalls + 1));
      question.add(F.smallElsewhere, smalls > 0);
    }
    question.offer(hasCapital);
  }
  question.add(F.none);
  return question.close();
}

const MOST_RELATIVES = 30;
