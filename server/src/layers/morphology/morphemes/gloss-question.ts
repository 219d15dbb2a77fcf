/** The candidate glosses of one morpheme, and what speaks for each. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { stemOf } from "../../../models/glossing/morph.ts";
import { Question } from "../ranker.ts";
import { aroundToken, isContentWord } from "../scene.ts";
import {
  CONTEXTS,
  contextsOf,
  countLabel,
  glossesOf,
  LABELS,
  labelsKey,
  roleKey,
  textKey,
  type Site,
} from "./gloss-counts.ts";
import { associationOf, type Association } from "./association.ts";
import { asLabel } from "./lexicon.ts";
import { isLexical, type Memory } from "./memory.ts";
import { anchorOf, isSpeltOut, likeness, tokenFor, wordsOfGloss } from "./translation-match.ts";
import { GLOSS_FEATURES } from "./gloss-weights.ts";
import { MOST_OF_OTHERS, glossesOfNearStems, glossesFromTranslation, copyOf } from "./gloss-candidates.ts";

const F = GLOSS_FEATURES.keys;
const FIELD = "mgloss";

/** A stem glossed this often takes no new gloss from the translation. */
const FAMILIAR = 6;
const MOST_GIVEN = 12;
const NEARBY_WORDS = 4;
/** In words, so that the work on a huge sentence grows only with its length. */
const REACH = 50;
const LEXICAL = 0.5;
const FAINT = 0.25;

/** Features that are paired with each candidate. */
interface Context {
  readonly near: readonly number[];
  readonly far: readonly number[];
}

interface GlossCandidate {
  readonly label: string;
}

/** The glosses of the affixes that a stem has had, which betray its part of speech. */
function companionsKey({ morphs }: Site): number {
  return mix(F.companion, stemOf(morphs).id);
}

export function countGloss(memory: Memory, site: Site, gloss: string, amount: 1 | -1): void {
  countLabel(memory, FIELD, site, gloss, amount);
  if (site.slots[site.at].role !== "stem") return void memory.tally.add(companionsKey(site), gloss, amount);
  for (const word of wordsOfGloss(gloss)) memory.tally.add(hashText(word, LABELS.withWord), gloss, amount);
}

export function askGloss(memory: Memory, site: Site): Question<GlossCandidate> {
  const { tally } = memory;
  const morph = site.slots[site.at];
  const key = labelsKey(FIELD, morph);
  const times = tally.total(key);
  const known = glossesOf(memory, morph).slice(0, MOST_GIVEN);
  const isOpen = morph.role === "stem" && times < FAMILIAR && !isSettled(site, known);
  const near = isOpen ? glossesOfNearStems(memory, morph) : [];
  const translated = isOpen ? glossesFromTranslation(memory, site) : new Map<string, number>();
  const copy = times === 0 && morph.role === "stem" ? copyOf(site) : undefined;
  const ofOthers =
    times === 0 && morph.role !== "stem" ? tally.answers(roleKey(FIELD, morph)).slice(0, MOST_OF_OTHERS) : [];
  const sameLetters = times < FAMILIAR ? tally.answers(textKey(FIELD, morph)).slice(0, MOST_OF_OTHERS) : [];
  const association = isOpen ? associationOf(memory, site.scene, site.morphs) : undefined;
  const recurring = association?.recurring() ?? new Map<string, number>();
  const labels = new Set([
    ...known,
    ...sameLetters,
    ...near,
    ...translated.keys(),
    ...recurring.keys(),
    ...ofOthers,
    ...(copy ? [copy] : []),
  ]);

  const latest = Math.min(...known.map((label) => tally.age(key, hashText(label))));
  const listed = memory.lexicon.sensesOf(morph).map(({ gloss }) => asLabel(gloss));
  const context = known.length > 1 ? contextOf(memory, site) : undefined;
  const counted = known.length > 0 ? contextsOf(FIELD, site) : [];
  const claimed = translated.size > 0 ? claimedByOthers(site) : [];
  const question = new Question<GlossCandidate>();
  for (const label of labels) {
    const token = translated.get(label) ?? tokenFor(site.scene, label);
    const isKnown = known.includes(label);
    if (isKnown) addGiven(question, memory, key, counted, label, latest);
    if (isKnown && isLexical(label) && site.scene.translation.length > 0)
      question.add(token >= 0 ? F.givenTranslated : F.givenUntranslated);
    question.add(F.spelledOut, token >= 0 && isSpeltOut(site.scene, label));
    question.add(F.givenLinked, isKnown && token >= 0 && site.scene.link(site.word, token));
    if (isKnown && context) addContext(question, context, hashText(label));
    if (!isKnown && translated.has(label)) {
      addFromTranslation(question, memory, site, label, token, association);
      question.add(F.claimed, claimed.includes(site.scene.translation[token].hash));
    }
    if (association && !isKnown && !translated.has(label) && recurring.has(label)) {
      question.add(F.recurring);
      addAssociation(question, association, recurring.get(label)!);
    }
    question.add(F.givenRecurring, isKnown && recurring.has(label));
    question.add(F.listed, listed.includes(label));
    question.add(F.inOtherRole, !isKnown && sameLetters.includes(label));
    if (!isKnown && near.includes(label)) question.add(token >= 0 ? F.ofNearStemTranslated : F.ofNearStem);
    question.add(F.ofOtherAffix, ofOthers.includes(label));
    if (label === copy) addCopy(question, site, label);
    question.offer({ label });
  }
  question.add(F.none);
  question.addEach(
    F.none,
    [
      hashText(morph.role, Math.min(times, FAMILIAR)),
      mix(Math.min(times, 2), Math.min(association?.sentences ?? 0, 3)),
    ],
    1,
  );
  return question.close();
}

/** Whether it is no use to search for another gloss. */
function isSettled({ scene, word }: Site, known: readonly string[]): boolean {
  return (
    scene.words[word].isPunctuation || known.some((gloss) => tokenFor(scene, gloss) >= 0 && isSpeltOut(scene, gloss))
  );
}

function addCopy(question: Question<GlossCandidate>, { scene, word }: Site, label: string): void {
  const { isCapitalised, isFirst } = scene.words[word];
  question.add(F.copy);
  question.add(F.copyOfName, isCapitalised && !isFirst);
  question.add(F.copyOfSign, !/\p{L}/u.test(label));
}

function addGiven(
  question: Question<GlossCandidate>,
  { tally }: Memory,
  key: number,
  contexts: readonly number[],
  label: string,
  latest: number,
): void {
  const answer = hashText(label);
  const count = tally.count(key, answer);
  if (count === 0) return;
  const age = tally.age(key, answer);
  question.add(F.given);
  question.addShare(F.givenShare, tally, key, answer);
  question.add(F.givenLog, Math.log(count));
  question.add(F.givenLast, age === latest);
  question.add(F.givenLately, 1 / (1 + age / 3));
  contexts.forEach((context, kind) => question.addShare(F[CONTEXTS[kind]], tally, context, answer));
}

/** What tells one of a morpheme's glosses from another: the words around it, and those of the translation. */
function contextOf(memory: Memory, site: Site): Context {
  const { scene, word, slots, at, labels, glosses } = site;
  const { words, translation } = scene;
  const around = [
    slots[at].id,
    hashText(labels[at - 1] ?? ""),
    slots[at + 1]?.id ?? 0,
    slots[at - 1]?.id ?? 0,
    slots.find(({ role }) => role === "stem")!.id,
    words[word].pause,
    words[word + 1]?.hash ?? 0,
    words[word - 1]?.hash ?? 0,
    hashText(glosses[word - 1]?.at(-1) ?? ""),
    hashText(words[word + 1]?.text.slice(-2) ?? ""),
    Math.min(words.length - word, 4),
    Number(
      slots[at].role === "suffix" &&
        words.slice(word + 1, word + REACH).some(({ text }) => text.endsWith(slots[at].text)),
    ),
    Number(words[word + 1]?.isCapitalised ?? false),
  ];
  const anchor = anchorOf(site);
  const near = around.map((value, kind) => mix(mix(F.label, kind), value));
  if (anchor >= 0)
    aroundToken(translation, anchor).forEach((value, kind) => near.push(mix(mix(F.anchor, kind), value)));
  for (const other of memory.tally.answers(companionsKey(site)).slice(0, MOST_OF_OTHERS))
    near.push(hashText(other, F.companion));
  const nearby = new Set<string>();
  for (const labels of glosses.slice(Math.max(word - NEARBY_WORDS, 0), word))
    for (const gloss of labels ?? []) nearby.add(gloss);
  for (const gloss of nearby) near.push(hashText(gloss, F.nearby));
  return { near, far: [...new Set(translation.map(({ hash }) => mix(F.inTranslation, hash)))] };
}

function addContext(question: Question<GlossCandidate>, { near, far }: Context, answer: number): void {
  for (const key of near) question.add(mix(key, answer), LEXICAL);
  for (const key of far) question.add(mix(key, answer), FAINT);
}

/** The lemmas of the translation that other words' stems seem to stand for. */
function claimedByOthers({ scene, word, claims }: Site): number[] {
  const rivals = [...claims.slice(Math.max(word - REACH, 0), word), ...claims.slice(word + 1, word + REACH)];
  return rivals.filter((token) => token >= 0).map((token) => scene.translation[token].hash);
}

function addFromTranslation(
  question: Question<GlossCandidate>,
  { tally }: Memory,
  site: Site,
  label: string,
  at: number,
  association?: Association,
): void {
  const { scene, word, slots } = site;
  const token = scene.translation[at];
  const isName = token.written !== token.form && at > 0;
  const hasCapital = scene.words[word].isCapitalised;
  const small = label.toLowerCase();
  const isPlain = small === token.lemma || small === token.form;
  question.add(F.fromTranslation);
  question.add(F.link, scene.link(word, at));
  question.add(F.distance, Math.abs((word + 0.5) / scene.words.length - (at + 0.5) / scene.translation.length));
  question.add(F.soundsAlike, likeness(slots[site.at].text, token));
  question.add(F.bothNames, isName && hasCapital && label !== small);
  question.add(F.oneName, isName ? !hasCapital : hasCapital && !scene.words[word].isFirst);
  question.add(F.inflected, isPlain && small !== token.lemma);
  question.add(F.capital, label !== small && !isName);
  question.add(F.phrase, !isPlain);
  question.add(F.nameInLowerCase, isName && hasCapital && label === small);
  question.add(F.glossesOthers, tally.total(hashText(label, hashText(FIELD, LABELS.morphsOf))) > 0);
  question.add(F.contentWord, isContentWord(token));
  const tag = hashText(token.tag ?? "");
  const around = [0, slots[site.at + 1]?.id ?? 0, slots[site.at - 1]?.id ?? 0, slots.length, scene.words[word].pause];
  question.addEach(
    F.tag,
    [
      ...around.map((value) => mix(value, tag)),
      token.hash,
      mix(tag, Number(label === token.lemma)),
      isPlain ? 0 : hashText(label.slice(label.indexOf("."))),
    ],
    LEXICAL,
  );
  if (association) addAssociation(question, association, token.type);
}

function addAssociation(question: Question<GlossCandidate>, association: Association, type: number): void {
  const [shared, chance] = [association.shared(type), association.chance(type)];
  question.add(F.shared, Math.max(shared - chance, 0) / (association.sentences + 1));
  question.add(F.surprise, shared > 0 ? Math.log((shared + 0.5) / (chance + 0.5)) : 0);
  question.add(F.unshared, shared === 0 ? Math.log1p(association.sentences) : 0);
  question.add(F.rarity, -Math.log(chance / (association.sentences + 1)) / 5);
}
