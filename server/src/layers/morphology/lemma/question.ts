/** The candidate lemmas of a word, and what speaks for each. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { graphemes } from "../../../corpus/spelling.ts";
import { changeText } from "../../../models/glossing/change.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import { Question } from "../ranker.ts";
import { linkedToken, type Scene } from "../scene.ts";
import { endingText, ruleBetween, type Rule } from "./rules.ts";
import { LEMMA_FEATURES } from "./weights.ts";
import {
  LEMMAS,
  MOST_ADDITIONS,
  MOST_RELATIVES,
  type Knowledge,
  wordAt,
  wordContexts,
  taggedContexts,
  candidatesFor,
} from "./candidates.ts";

const F = LEMMA_FEATURES.keys;

const FAMILIAR = 3;
const LEXICAL = 1;
const MOST_CANDIDATES = 14;
// In log probability, for the rough ranking.
const [UNRELATED, OF_WORD, OF_EARLY_CHANGE] = [-20, 5, -3];

export interface LemmaCandidate {
  /** Without a capital, and without marks between the parts of a compound. */
  readonly lemma: string;
  readonly rule: Rule | undefined;
}

export function askLemma(knowledge: Knowledge, scene: Scene, at: number, tag: string): Question<LemmaCandidate> {
  const { tally } = knowledge;
  const word = wordAt(scene, at);
  const key = hashText(word, LEMMAS.ofWord);
  const isSettled = tally.total(key) >= FAMILIAR || scene.words[at].isPunctuation;
  const token = scene.translation[linkedToken(scene, at)];
  const synonyms = token ? tally.answers(mix(LEMMAS.translated, token.hash)).slice(0, MOST_ADDITIONS) : [];
  const root = (!isSettled && knowledge.roots?.rootOf(word)) || word;
  const lemmas = new Set([
    ...tally.answers(key),
    ...(isSettled ? [word] : [...knowledge.shortlists.get(word, () => likeliest(knowledge, word)), ...synonyms, root]),
  ]);
  const question = new Question<LemmaCandidate>();
  const traits = traitsOf(scene, at, tag);
  const boundaries = isSettled || word.length > LONGEST_WORD ? undefined : knowledge.clues.segmenter?.boundaries(word);
  for (const lemma of lemmas) {
    const answer = hashText(lemma);
    const rule = word.length > LONGEST_WORD ? undefined : ruleBetween(word, lemma);
    if (tally.count(key, answer) > 0) {
      question.add(F.given);
      question.addShare(F.givenShare, tally, key, answer);
      for (const context of wordContexts(scene, at, tag)) question.addShare(F.givenInContext, tally, context, answer);
    }
    question.add(F.same, lemma === word);
    question.add(F.alignedRoot, lemma === root && root !== word);
    question.add(F.unrelated, !rule && tally.count(key, answer) === 0);
    if (!isSettled && tally.total(hashText(lemma, LEMMAS.translations)) > 0) {
      const isShared = scene.translation.some(
        ({ hash }) => tally.count(hashText(lemma, LEMMAS.translations), hash) > 0,
      );
      question.add(isShared ? F.sameTranslation : F.otherTranslation);
    }
    if (rule && !isSettled) {
      addRule(question, knowledge, word, rule, traits);
      addLemma(question, knowledge, scene, at, lemma, rule);
      question.add(
        F.boundary,
        rule.removed !== "" && (boundaries?.[graphemes(word.slice(0, -rule.removed.length)).length] ?? 0),
      );
    }
    question.offer({ lemma, rule });
  }
  question.add(F.none);
  question.addEach(F.none, [Math.min(tally.total(key), FAMILIAR), Math.min(word.length >> 2, 3)], 1);
  return question.close();
}

/** A rough ranking, so that only a few of the candidates need all their features. */
function likeliest(knowledge: Knowledge, word: string): string[] {
  const { tally, rules, clues } = knowledge;
  const lemmas = candidatesFor(knowledge, word);
  if (lemmas.size <= MOST_CANDIDATES) return [...lemmas];
  const promiseOf = (lemma: string): number => {
    const rule = ruleBetween(word, lemma);
    if (lemma === word || tally.count(LEMMAS.all, hashText(lemma)) > 0) return 0;
    if (!rule) return UNRELATED;
    const isWord = (clues.words?.count(lemma) ?? 0) > 0;
    return rules.logProbability(word, rule) + (isWord ? OF_WORD : rule.early ? OF_EARLY_CHANGE : 0);
  };
  return Array.from(lemmas, (lemma) => ({ lemma, promise: promiseOf(lemma) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_CANDIDATES)
    .map(({ lemma }) => lemma);
}

/** What hints at the word's part of speech and its inflection. */
function traitsOf(scene: Scene, at: number, tag: string): number[] {
  const { words, translation } = scene;
  const token = translation[linkedToken(scene, at)];
  const inflection = token && `${token.tag} ${token.form === token.lemma ? "" : token.form.slice(-1)}`;
  return [
    hashText(tag),
    hashText(inflection ?? ""),
    words[at].isCapitalised ? Number(words[at].isFirst) : 2,
    words[at - 1]?.hash ?? 0,
    words[at].pause,
  ];
}

function addRule(
  question: Question<LemmaCandidate>,
  { tally, rules }: Knowledge,
  word: string,
  rule: Rule,
  traits: readonly number[],
): void {
  const { removed, added, early } = rule;
  const answer = hashText(endingText(rule));
  const contexts = rules.endingContexts(word);
  question.add(F.ruleProbability, rules.logProbability(word, rule));
  for (const context of contexts.slice(Math.max(removed.length, 1)))
    question.addShare(F.ruleInEnding, tally, context, answer);
  for (const context of taggedContexts(word, traits[0])) question.addShare(F.ruleWithTag, tally, context, answer);
  question.add(F.farFetched, rules.timesRemoved(removed) === 0 && removed.length);
  question.add(F.ruleIsNew, tally.count(contexts[0], answer) === 0);
  question.add(F.removedBefore, removed !== "" && Math.log1p(rules.timesRemoved(removed)));
  question.add(
    F.removedInParts,
    rules.timesRemoved(removed) === 0 &&
      [...removed].some(
        (_, cut) => cut > 0 && rules.timesRemoved(removed.slice(0, cut)) * rules.timesRemoved(removed.slice(cut)) > 0,
      ),
  );
  question.add(
    F.addedProbability,
    Math.log(
      rules
        .addingContexts(word, removed)
        .reduce((chance, context) => tally.probability(context, hashText(added), chance), 0.1 ** added.length),
    ),
  );
  question.add(F.removedLetters, removed.length);
  if (early) {
    question.add(F.early);
    for (const context of rules.earlyContexts(word))
      question.addShare(F.earlyShare, tally, context, hashText(changeText(early)));
  }
  const kept = word.slice(0, word.length - removed.length);
  const lemmaEnd = kept.slice(-3) + added;
  const parts = [
    answer,
    mix(answer, hashText(kept.slice(-1))),
    hashText(removed.slice(0, 1)),
    hashText(removed.slice(0, 2)),
    hashText(added),
    hashText(lemmaEnd.slice(-1)),
    hashText(lemmaEnd.slice(-2)),
    hashText(lemmaEnd.slice(-3)),
    Math.min(kept.length, 8),
    hashText(early ? changeText(early) : ""),
  ];
  question.addEach(F.rule, parts, LEXICAL);
  const isSame = Number(removed === "" && added === "" && !early);
  const [tag, inflection] = traits;
  const withTraits: number[] = [];
  for (const part of [answer, hashText(lemmaEnd.slice(-2)), hashText(added)])
    withTraits.push(mix(part, tag), mix(part, inflection));
  question.addEach(
    F.kind,
    [...traits.map((trait) => mix(isSame, trait)), ...withTraits, mix(answer, traits[2])],
    LEXICAL,
  );
}

/** Whether the lemma itself is plausible: known, a word of the corpus or of the translation, the start of a paradigm. */
function addLemma(
  question: Question<LemmaCandidate>,
  { tally, rules, clues: { words } }: Knowledge,
  scene: Scene,
  at: number,
  lemma: string,
  { removed, added, early }: Rule,
): void {
  const word = wordAt(scene, at);
  question.add(F.knownLemma, tally.count(LEMMAS.all, hashText(lemma)) > 0);
  for (const length of [1, 2, 3]) {
    const context = mix(LEMMAS.lastLetters, length);
    question.add(
      F.endingOfLemma,
      Math.log(tally.probability(context, hashText(lemma.slice(-length)), 0.03 ** length)) / (2 * length),
    );
  }
  const small = lemma.toLowerCase();
  question.add(
    F.inTranslation,
    scene.translation.some(({ form, lemma: other }) => form === small || other === small),
  );
  if (!words || lemma === word) return;
  question.add(F.isWord, words.count(lemma) > 0);
  question.add(F.wordCount, Math.log1p(words.count(lemma)));
  const base = lemma.slice(0, lemma.length - added.length);
  const [from, to] = words.beginning(base);
  const rests = words.words
    .slice(from, Math.min(to, from + MOST_RELATIVES))
    .map((other) => other.slice(base.length))
    .filter((rest) => early || rest !== removed);
  const apart = rests.filter((rest) => rest[0] !== removed[0]);
  question.add(F.branches, Math.log1p(apart.filter((rest) => rules.timesRemoved(rest) > 0).length));
  question.add(F.beginsWords, Math.log1p(apart.length));
  question.add(F.runsOn, rests.length > 0 && apart.length === 0);
}
