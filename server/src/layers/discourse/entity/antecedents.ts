/** The question of which earlier mention a mention refers back to, if any. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { featureSet, Question } from "../../morphology/ranker.ts";
import { isEquated, isNominal, type Chain, type History } from "./history.ts";
import type { Profile } from "./profile.ts";

/** The weights before any decision, against 0 for a new entity. */
export const FEATURES = featureSet("antecedent", {
  sampledTogether: 1,
  equated: 9,
  nested: -5,
  coarguments: -4,
  numberClash: -3,
  genderClash: -4,
  personClash: -7,
  personClashAcrossQuotes: -4,
  chainSize: 0.4,
  // Of a name or noun.
  nominal: -5.5,
  sameText: 2,
  sameHead: 4,
  sameName: 1.5,
  nameClash: -3,
  withinName: 2,
  headInChain: 0,
  rareHead: 0.3,
  unmodified: 0,
  sameStem: 0,
  initials: 5,
  sharedModifiers: 1.5,
  newModifiers: -1.5,
  modifierClash: -1,
  definite: 1,
  indefinite: -1.5,
  nominalDistance: -0.3,
  // Of a pronoun in the first or second person.
  participant: -4,
  sameParticipant: 7,
  otherVoice: -3,
  participantDistance: -0.5,
  // Of other pronouns.
  pronoun: 1,
  pointer: -3,
  samePronoun: 1.5,
  sameGender: 1,
  toSubject: 1.2,
  toPossessor: 0.7,
  toModifier: -1,
  toNameLike: 1.5,
  boundBySubject: 1.5,
  pointerToClause: 3.5,
  personalToThing: -1.5,
  sentencesBack: -1,
  mentionsBack: -0.7,
  learned: 0,
});

type Clues = Partial<Record<keyof typeof FEATURES.keys, number | boolean>>;

/** What the whole corpus says. */
export interface Background {
  /** The share of the unsupervised model's samples in which two mentions have one entity. */
  together(a: number, b: number): number;
  /** How much more than others the mentions with this lemma are subjects and possessors, as a log ratio. */
  agency(lemma: string): number;
  /** 1 for a lemma that only one document has, and less the more have it. */
  rarity(lemma: string): number;
  /** A hash of the type that people gave to mentions like this in other documents. */
  likelyType(mention: Profile): number;
}

/** The amount of a feature that starts at weight 0. Being small, it takes many decisions to outweigh the rest. */
const SPARSE = 0.4;
const STEM = 5;
const CORE_RELATIONS = ["nsubj", "obj", "iobj", "obl"];

function clash(a: string, b: string): boolean {
  return a !== "" && b !== "" && !a.includes(b) && !b.includes(a);
}

function abbreviates({ text: short }: Profile, { text }: Profile): boolean {
  return short[0] === text[0] && text.includes(" ") && short === text.replace(/(\S)\S*\s*/gu, "$1");
}

function nominalClues(mention: Profile, earlier: Profile, chain: Chain, rarity: number): Clues {
  const sameHead = mention.names.at(-1) === earlier.names.at(-1) || mention.lemma === earlier.lemma;
  const areNames = mention.kind === "name" && earlier.kind === "name";
  const isWithin = (a: Profile, b: Profile): boolean => a.names.every((name) => b.names.includes(name));
  const isSameName = isWithin(mention, earlier) || isWithin(earlier, mention);
  const novel = mention.modifiers.filter((word) => !chain.words.has(word)).length;
  return {
    nominal: true,
    sameText: mention.text === earlier.text,
    sameHead: sameHead || (areNames && isSameName),
    sameName: areNames && isSameName,
    nameClash: areNames && sameHead && !isSameName,
    withinName: !sameHead && areNames && chain.words.has(mention.text),
    headInChain: !sameHead && chain.words.has(mention.lemma),
    rareHead: sameHead && rarity,
    unmodified: sameHead && mention.modifiers.length === 0,
    sameStem: !sameHead && mention.lemma.length >= STEM && earlier.lemma.startsWith(mention.lemma.slice(0, STEM)),
    initials: areNames && (abbreviates(mention, earlier) || abbreviates(earlier, mention)),
    sharedModifiers: novel < mention.modifiers.length && 1 - novel / mention.modifiers.length,
    newModifiers: sameHead && novel > 0,
    modifierClash: sameHead && novel > 0 && earlier.modifiers.some((word) => !mention.modifiers.includes(word)),
    definite: mention.determiner === "definite",
    indefinite: sameHead && (mention.determiner === "indefinite" || mention.determiner === "quantified"),
    nominalDistance: Math.log1p(mention.sentence - earlier.sentence),
  };
}

function participantClues(mention: Profile, earlier: Profile): Clues {
  const isSame = mention.person === earlier.person && !clash(mention.number, earlier.number);
  return {
    participant: true,
    sameParticipant: isSame,
    otherVoice: isSame && (mention.speaker !== earlier.speaker || mention.quotation > 0 !== earlier.quotation > 0),
    participantDistance: Math.log1p(mention.sentence - earlier.sentence),
  };
}

function pronounClues(mention: Profile, earlier: Profile, chain: Chain, back: number, agency: number): Clues {
  const isSubject = earlier.relation === "nsubj";
  const isPersonal = /Masc|Fem|Com/.test(mention.gender);
  return {
    pronoun: mention.kind === "pronoun",
    pointer: mention.kind === "pointer",
    samePronoun: mention.kind === "pronoun" && earlier.kind === "pronoun" && !clash(mention.number, earlier.number),
    sameGender: isPersonal && mention.gender === chain.gender,
    toSubject: isSubject,
    toPossessor: earlier.isPossessive,
    toModifier: !earlier.isPossessive && !isSubject && earlier.relation !== "obj" && earlier.relation !== "root",
    toNameLike: isNominal(earlier) && earlier.gender === "" && mention.gender !== "" && (isPersonal ? agency : -agency),
    boundBySubject: isSubject && mention.sentence === earlier.sentence && (mention.isPossessive || mention.isReflexive),
    pointerToClause: mention.kind === "pointer" && earlier.tag === "VERB",
    personalToThing: isPersonal && earlier.gender === "" && earlier.tag !== "PROPN" && earlier.tag !== "NOUN",
    sentencesBack: Math.log1p(mention.sentence - earlier.sentence),
    mentionsBack: Math.log(back),
  };
}

function cluesFor({ mentions, chains }: History, candidate: number, background: Background): Clues {
  const at = chains.length;
  const [mention, earlier, chain] = [mentions[at], mentions[candidate], chains[candidate]];
  const isNear = mention.sentence === earlier.sentence;
  const equated = isEquated(mention, earlier);
  const clues = isNominal(mention)
    ? nominalClues(mention, earlier, chain, background.rarity(mention.lemma))
    : mention.kind === "participant"
      ? participantClues(mention, earlier)
      : pronounClues(mention, earlier, chain, at - candidate, background.agency(earlier.lemma));
  clues.sampledTogether = background.together(at, candidate);
  clues.equated = equated;
  clues.nested = isNear && mention.last <= earlier.last && !(mention.isPossessive && mention.first > earlier.head);
  clues.coarguments =
    isNear &&
    !mention.isReflexive &&
    mention.governor === earlier.governor &&
    [mention, earlier].every(({ relation }) => CORE_RELATIONS.includes(relation));
  clues.numberClash = clash(mention.number, earlier.number);
  clues.genderClash = !isNominal(mention) && clash(mention.gender, earlier.gender || chain.gender);
  const isInOneVoice = mention.quotation === earlier.quotation && mention.speaker === earlier.speaker;
  clues[isInOneVoice ? "personClash" : "personClashAcrossQuotes"] = !equated && mention.person !== earlier.person;
  clues.chainSize = Math.log(Math.min(chain.size, 20));
  return clues;
}

/** The hashes from which a mention's learned features are built. */
function hashesOf(mention: Profile): Int32Array {
  const { kind, tag, form, determiner, relation, number, edges, modifiers } = mention;
  const sort = isNominal(mention) ? `${kind} ${determiner}` : form;
  const texts = [
    kind,
    sort,
    mention.lemma,
    relation,
    `${kind} ${tag} ${number}`,
    `${Math.min(modifiers.length, 4)}`,
    ...edges,
  ];
  return Int32Array.from(texts, (text, at) => hashText(text, at));
}

const [KIND, SORT, LEMMA, RELATION, KIND_AND_NUMBER, MODIFIERS] = [0, 1, 2, 3, 4, 5];
const known = new WeakMap<Profile, Int32Array>();

function hashes(mention: Profile): Int32Array {
  return known.get(mention) ?? known.set(mention, hashesOf(mention)).get(mention)!;
}

/** How two mentions of one sentence stand to each other. */
function linkBetween(mention: Profile, earlier: Profile): number {
  if (mention.sentence !== earlier.sentence) return 0;
  const gap = Math.max(Math.min(mention.first - earlier.last, 4), 0);
  if (mention.governor === earlier.head) return mix(hashes(mention)[RELATION], gap);
  if (earlier.governor === mention.head) return mix(hashes(earlier)[RELATION], -gap - 1);
  return mix(Number(mention.governor === earlier.governor), gap);
}

/** For the next mention of the history. Features that start at weight 0 are left out unless there is `learning`. */
export function antecedentQuestion(history: History, background: Background, isLearning: boolean): Question<number> {
  const { keys } = FEATURES;
  const { mentions, chains } = history;
  const question = new Question<number>();
  const mention = mentions[chains.length];
  const [own, ownType] = isLearning ? [hashes(mention), background.likelyType(mention)] : [[], 0];
  for (const candidate of history.candidates()) {
    const clues = cluesFor(history, candidate, background);
    for (const name in clues) {
      const [key, amount] = [keys[name as keyof Clues], clues[name as keyof Clues]];
      question.add(key, amount);
      if (isLearning) question.add(mix(key, own[SORT]), Number(amount) * SPARSE);
    }
    if (isLearning) {
      const other = hashes(mentions[candidate]);
      const title = hashes(chains[candidate].title ?? mentions[candidate]);
      const titleType = background.likelyType(chains[candidate].title ?? mentions[candidate]);
      const distance = Math.min(mention.sentence - mentions[candidate].sentence, 4);
      const match = mix(own[KIND], Number(clues.sameHead ?? 0) + 2 * Number(clues.equated));
      const pairs = [
        mix(match, other[SORT]),
        mix(match, other[RELATION]),
        mix(match, distance),
        mix(mix(match, ownType), titleType),
        mix(mix(own[SORT], match), Number(ownType === titleType)),
        mix(own[SORT], titleType),
        mix(own[LEMMA], titleType),
        mix(match, linkBetween(mention, mentions[candidate])),
        mix(mix(own[SORT], match), Math.min(chains[candidate].size, 4)),
        mix(mix(match, own[MODIFIERS]), other[MODIFIERS]),
        mix(mix(match, own[KIND_AND_NUMBER]), other[KIND_AND_NUMBER]),
        mix(mix(own[SORT], distance), other[RELATION]),
        mix(own[SORT], title[LEMMA]),
        mix(own[SORT], other[SORT]),
        mix(own[SORT], title[KIND_AND_NUMBER]),
        mix(own[LEMMA], title[LEMMA]),
        mix(mix(match, own[RELATION]), other[RELATION]),
      ];
      question.addEach(keys.learned, pairs, SPARSE);
    }
    question.offer(candidate);
  }
  if (isLearning) for (const hash of [...own, ownType]) question.add(mix(own[KIND], hash), SPARSE);
  return question.close();
}
