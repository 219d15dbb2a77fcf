/** The candidate splits of a word, and what speaks for each. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { graphemes } from "../../../corpus/spelling.ts";
import { changeText } from "../../../models/glossing/change.ts";
import { stemOf, writeMorphs, type Morph } from "../../../models/glossing/morph.ts";
import { Question } from "../ranker.ts";
import { linkedToken, type Scene, type SceneWord } from "../scene.ts";
import { cutsOf } from "./boundaries.ts";
import { glossesOf } from "./gloss-counts.ts";
import { piecesAfter, piecesBefore, type Memory } from "./memory.ts";
import { likeness, tokenFor } from "./translation-match.ts";
import { SPLIT_FEATURES } from "./split-weights.ts";
import { FAMILIAR, type SplitCandidate, candidatesFor, unlabelledSplits } from "./split-candidates.ts";

const F = SPLIT_FEATURES.keys;

const MOST_RELATIVES = 40;
const MOST_BEGINNINGS = 6;
const LEXICAL = 0.8;
/** In log probability. A very long word has none to speak of. */
const WIDEST_GAP = 50;
const SUREST_BOUNDARY = 0.97;

export function splitContexts({ words }: Scene, at: number): number[] {
  const around = [words[at - 1]?.hash ?? 0, words[at + 1]?.hash ?? 0, words[at].pause];
  return around.map((value, kind) => mix(mix(mix(F.givenInContext, kind), value), words[at].hash));
}

const ANALOGY_LENGTHS = [1, 2, 3, 4, 5];

const ANALOGIES = [F.beginsAlike, F.endsAlike];

/** The letters at the start of the word, and those at its end, from one to several. */
export function analogyContexts({ text }: SceneWord): [starts: number[], ends: number[]] {
  const lengths = ANALOGY_LENGTHS.filter((length) => length < text.length);
  return [
    lengths.map((length) => hashText(text, F.beginsAlike, 0, length)),
    lengths.map((length) => hashText(text, F.endsAlike, text.length - length)),
  ];
}

/** What an analysis says about each end of the word. */
export function endsOf(morphs: readonly Morph[]): [beginning: string, ending: string] {
  const stem = stemOf(morphs);
  const at = morphs.indexOf(stem);
  const beginning = writeMorphs(morphs.slice(0, at));
  const ending = (stem.change.site === "end" ? changeText(stem.change) : "") + writeMorphs(morphs.slice(at + 1));
  return [beginning, ending];
}

export function askSplit(memory: Memory, scene: Scene, at: number): Question<SplitCandidate> {
  const { tally } = memory;
  const word = scene.words[at];
  const key = memory.splitsKey(word);
  const given = tally.answers(key);
  const unlabelled = given.length === 0 ? unlabelledSplits(memory, word, 1)[0]?.candidate.morphs : undefined;
  const candidates = candidatesFor(memory, word, given, unlabelled);
  const scores = candidates.map(({ morphs }) => grammarScores(memory, morphs));
  const top = scores.reduce((best, parts) => (total(parts) > total(best) ? parts : best));
  const latest = Math.min(...given.map((split) => tally.age(key, hashText(split))));
  const cuts = unlabelled && cutScores(memory, word);
  const alike = analogyContexts(word);
  const question = new Question<SplitCandidate>();
  candidates.forEach((candidate, rank) => {
    const answer = hashText(candidate.split);
    if (tally.count(key, answer) > 0) {
      question.add(F.given);
      question.addShare(F.givenShare, tally, key, answer);
      question.add(F.givenLately, 1 / (1 + tally.age(key, answer) / 5));
      question.add(F.givenLast, tally.age(key, answer) === latest);
      for (const context of splitContexts(scene, at)) question.addShare(F.givenInContext, tally, context, answer);
    }
    // Of a word that was given before, the grammar knows nothing that the counts do not.
    const trust = given.length > 0 ? 0.2 : 1;
    [F.order, F.identity, F.realisation].forEach((feature, part) =>
      question.add(feature, trust * Math.min(Math.max(scores[rank][part] - top[part], -WIDEST_GAP), WIDEST_GAP)),
    );
    addStem(question, memory, scene, at, candidate.morphs, given.length === 0);
    addAffixes(question, memory, scene, at, candidate.morphs);
    if (given.length === 0)
      endsOf(candidate.morphs).forEach((end, side) => {
        for (const context of alike[side]) question.addShare(ANALOGIES[side], tally, context, hashText(end));
      });
    if (cuts) {
      const isFirst = candidate.split === writeMorphs(unlabelled);
      question.add(
        F.segmenterAgrees,
        cutsOf(candidate.morphs).reduce((sum, cut) => sum + (cuts[cut] ?? 0), 0),
      );
      question.add(F.segmenterFirst, isFirst);
    }
    question.offer(candidate);
  });
  question.add(F.none);
  question.add(F.noneOfGiven, given.length > 0);
  question.addEach(F.none, [Math.min(tally.total(key), FAMILIAR), given.length > 0 ? -1 : word.text.length >> 1], 1);
  return question.close();
}

const total = (parts: readonly number[]): number => parts[0] + parts[1] + parts[2];

/** The segmenter's log odds of a boundary, by offset. */
function cutScores({ clues }: Memory, { text }: SceneWord): number[] {
  const chances = clues.segmenter!.boundaries(text);
  const scores: number[] = [];
  let offset = 0;
  graphemes(text).forEach((letter, at) => {
    const chance = Math.min(Math.max(chances[at], 1 - SUREST_BOUNDARY), SUREST_BOUNDARY);
    if (at > 0) scores[offset] = Math.log(chance / (1 - chance));
    offset += letter.length;
  });
  return scores;
}

function grammarScores({ grammar }: Memory, morphs: readonly Morph[]): number[] {
  const parts = [grammar.order(undefined, morphs[0]), 0, 0];
  morphs.forEach((morph, at) => {
    parts[0] += grammar.order(morph, morphs[at + 1]);
    if (morph.role === "stem") parts[1] += grammar.identity(morph, morphs[at + 1]);
    parts[2] += grammar.realisation(morph, morphs[at + 1]);
  });
  return parts;
}

function addStem(
  question: Question<SplitCandidate>,
  memory: Memory,
  scene: Scene,
  at: number,
  morphs: readonly Morph[],
  isNewWord: boolean,
): void {
  const { grammar, lexicon } = memory;
  const stem = stemOf(morphs);
  const uses = grammar.uses(stem);
  const glosses = glossesOf(memory, stem);
  if (glosses.length > 0 && scene.translation.length > 0)
    question.add(glosses.some((gloss) => tokenFor(scene, gloss) >= 0) ? F.stemTranslated : F.stemUntranslated);
  question.add(
    F.stemLinked,
    glosses.reduce((best, gloss) => Math.max(best, scene.link(at, tokenFor(scene, gloss))), 0),
  );
  question.add(F.stemLately, 1 / (1 + memory.stemAge(stem) / 5));
  question.add(F.stemListed, lexicon.sensesOf(stem).length > 0);
  question.add(F.allListed, isNewWord && morphs.every((morph) => lexicon.sensesOf(morph).length > 0));
  if (!isNewWord) return;
  question.add(F.knownStem, uses > 0);
  question.add(F.stemUses, Math.log1p(uses));
  question.add(F.newSpelling, uses > 0 && stem.text !== stem.piece && grammar.usesAsSpelt(stem) === 0);
  question.add(F.changedStem, uses === 0 && stem.text !== stem.piece);
  question.add(F.unsplit, morphs.length === 1);
  const token = scene.translation[linkedToken(scene, at)];
  const affixes = [
    morphs.length === 1 ? 0 : 1,
    morphs[0].role === "stem" ? 0 : morphs[0].id,
    morphs.at(-1)!.role === "stem" ? 0 : morphs.at(-1)!.id,
  ];
  if (token?.tag)
    question.addEach(
      F.translatedAs,
      affixes.map((affix) => hashText(token.tag!, affix)),
      LEXICAL,
    );
  question.add(F.stemSoundsAlike, token ? likeness(stem.text, token) : 0);
  question.add(F.morphemes, morphs.length - 1);
  if (uses > 0) return;
  const { text } = stem;
  const next = morphs[morphs.indexOf(stem) + 1];
  const last = hashText(text.slice(-1));
  const [change, suffix] = [stem.changeHash, next?.spoken ?? 0];
  const shape = [
    Math.min(text.length, 9),
    last,
    hashText(text.slice(-2)),
    hashText(text.slice(-3)),
    hashText(text[0]),
    hashText(text.slice(0, 2)),
  ];
  question.addEach(F.newStem, [...shape, mix(last, suffix), suffix, change, mix(change, suffix)], LEXICAL);
  addRelatives(question, memory, morphs);
}

/** A real stem turns up with other affixes, and is not merely the start of something longer. */
function addRelatives(question: Question<SplitCandidate>, memory: Memory, morphs: readonly Morph[]): void {
  const { words } = memory.clues;
  if (!words) return;
  const stem = stemOf(morphs);
  const [before, after] = [piecesBefore(morphs), piecesAfter(morphs)];
  const beginnings = new Set([before, ...(before ? memory.beginnings().slice(0, MOST_BEGINNINGS) : [])]);
  let [withEndings, others, runningOn, underlying] = [0, 0, 0, 0];
  for (const beginning of beginnings) {
    const [from, to] = words.beginning(beginning + stem.piece);
    for (let at = from; at < Math.min(to, from + MOST_RELATIVES); at++) {
      const other = words.words[at];
      const rest = beginning.length + stem.piece.length;
      if (beginning === before && other.length === rest + after.length && other.endsWith(after)) continue;
      if (beginning === before && after !== "" && other[rest] === after[0]) runningOn++;
      else if (memory.isEnding(other, rest)) withEndings++;
      else others++;
    }
    const [first, end] = stem.text === stem.piece ? [0, 0] : words.beginning(beginning + stem.text);
    underlying += end - first;
  }
  question.add(F.stemIsWord, after !== "" && words.count(before + stem.text) > 0);
  question.add(F.stemTakesEndings, Math.log1p(withEndings));
  question.add(F.stemBeginsWords, Math.log1p(others));
  question.add(F.stemRunsOn, Math.log1p(runningOn / (1 + withEndings + others)));
  question.add(F.underlyingBeginsWords, Math.log1p(underlying));
}

function addAffixes(
  question: Question<SplitCandidate>,
  memory: Memory,
  scene: Scene,
  at: number,
  morphs: readonly Morph[],
): void {
  const word = scene.words[at];
  let offset = 0;
  morphs.forEach((morph, position) => {
    const [start, end] = [offset, (offset += morph.piece.length)];
    if (morph.role === "stem") return;
    question.add(F.newAffix, memory.grammar.uses(morph) === 0);
    const { spoken, changeHash } = morph;
    question.add(F.newAffixSpelling, memory.grammar.uses(morph) > 0 && memory.grammar.usesAsSpelt(morph) === 0);
    const cut = morph.role === "prefix" ? end : start;
    const inner = hashText(
      morph.role === "prefix" ? word.text.slice(end, end + 1) : word.text.slice(Math.max(start - 1, 0), start),
    );
    const next = morphs[position + 1];
    question.addEach(
      F.affix,
      [spoken, mix(spoken, inner), mix(changeHash, inner), mix(morph.id, next?.role === "stem" ? 1 : (next?.id ?? 0))],
      LEXICAL,
    );
    question.addEach(
      F.boundary,
      [hashText(word.text.slice(Math.max(cut - 2, 0), cut)), hashText(word.text.slice(cut, cut + 2))],
      LEXICAL,
    );
  });
  const ending = morphs.at(-1)!.role === "stem" ? 0 : morphs.at(-1)!.id;
  const isName = word.isCapitalised && !word.isFirst;
  question.addEach(F.context, [mix(ending, word.pause), mix(morphs.length, Number(isName))], LEXICAL);
}
