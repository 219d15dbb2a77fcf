/** Where a lemma takes a mark between the parts of a compound, in projects that write one: `vallan#vaihto`. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { graphemes } from "../../../corpus/spelling.ts";
import { keysFor } from "../../../models/glossing/tally.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import { featureSet, Question } from "../ranker.ts";
import { linkedTokens, type Scene } from "../scene.ts";
import { LEMMAS, type Knowledge } from "./candidates.ts";

export const COMPOUND_FEATURES = featureSet("compound", {
  given: 8,
  joint: -5,
  leftIsKnown: 1,
  leftIsWord: 1.5,
  leftBeginsWords: 0.3,
  rightIsKnown: 2.5,
  rightIsWord: 1.5,
  rightBeginsWords: 1.5,
  boundary: 1.5,
  twoTokens: 1,
  length: 0.1,
  trait: 0,
  none: -3,
});
const F = COMPOUND_FEATURES.keys;
const KEY = keysFor("compounds", ["marks", "ofLemma", "parts"]);
const JOINT = /(?<=[\p{L}\p{M}\p{N}])[#+=|_](?=[\p{L}\p{N}])/gu;
const SHORTEST_PART = 3;
const LEXICAL = 0.5;

export function withoutJoints(lemma: string, word: string): string {
  return lemma.replace(JOINT, (mark) => (word.includes(mark) ? mark : ""));
}

export function countCompound({ tally }: Knowledge, plain: string, marked: string, amount: 1 | -1): void {
  if (!tally.add(hashText(plain, KEY.ofLemma), marked, amount) || marked === plain) return;
  tally.add(KEY.marks, marked.match(JOINT)![0], amount);
  for (const part of marked.split(JOINT)) tally.add(KEY.parts, part, amount);
}

/** Undefined in a project that marks no compounds. */
export function askCompound(
  { tally, clues }: Knowledge,
  scene: Scene,
  at: number,
  lemma: string,
): Question<string> | undefined {
  const [mark] = tally.answers(KEY.marks);
  if (!mark || lemma.length > LONGEST_WORD) return undefined;
  const key = hashText(lemma, KEY.ofLemma);
  const question = new Question<string>();
  const given = tally.answers(key);
  for (const marked of new Set([...given, lemma])) {
    question.addShare(F.given, tally, key, hashText(marked));
    question.offer(marked);
  }
  const letters = graphemes(lemma);
  const boundaries = clues.segmenter?.boundaries(scene.words[at].text);
  const isKnown = (part: string): boolean =>
    [KEY.parts, LEMMAS.all].some((known) => tally.count(known, hashText(part)) > 0);
  const beginning = (part: string): number => {
    const [from, to] = clues.words?.beginning(part) ?? [0, 0];
    return to - from;
  };
  for (let cut = SHORTEST_PART; given.length === 0 && cut <= letters.length - SHORTEST_PART; cut++) {
    const [left, right] = [letters.slice(0, cut).join(""), letters.slice(cut).join("")];
    const weight = Math.min(right.length, 6) / 5;
    question.add(F.joint);
    question.add(F.leftIsKnown, isKnown(left));
    question.add(F.leftIsWord, (clues.words?.count(left) ?? 0) > 0);
    question.add(F.leftBeginsWords, Math.log1p(beginning(left) - beginning(left + right[0])));
    question.add(F.rightIsKnown, isKnown(right) && weight);
    question.add(F.rightIsWord, (clues.words?.count(right) ?? 0) > 0 && weight);
    question.add(F.rightBeginsWords, beginning(right.slice(0, Math.max(4, right.length - 2))) > 0 && weight);
    question.add(F.boundary, boundaries?.[cut] ?? 0);
    question.add(
      F.twoTokens,
      linkedTokens(scene, at).filter((token) => /NOUN|ADJ|PROPN/.test(scene.translation[token].tag ?? "")).length > 1,
    );
    question.add(F.length, letters.length - 2 * SHORTEST_PART);
    const traits = [left.slice(-1), left.slice(-2), right[0], right.slice(0, 2), right, lemma.slice(-2)].map((text) =>
      hashText(text),
    );
    question.addEach(
      F.trait,
      [
        ...traits,
        Math.min(cut, 7),
        Math.min(right.length, 7),
        mix(traits[0], traits[2]),
        Number(scene.words[at].isCapitalised && !scene.words[at].isFirst),
      ],
      LEXICAL,
    );
    question.offer(left + mark + right);
  }
  question.add(F.none);
  return question.close();
}
