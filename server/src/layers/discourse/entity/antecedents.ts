/** The question of which earlier mention a mention refers back to, if any. */
import { mix } from "../../../corpus/hash.ts";
import { featureSet, Question } from "../../morphology/ranker.ts";
import { newEntityFeatures, pairFeatures, sortOf, type LikelyType } from "./conjunctions.ts";
import { isEquated, isNominal, type Chain, type History } from "./history.ts";
import type { Profile } from "./profile.ts";

/** The weights before any decision, against 0 for a new entity. */
export const FEATURES = featureSet("antecedent", {
  sampledTogether: 1,
  equated: 9,
  nested: -5,
  nestedApposition: -9,
  coarguments: -4,
  numberClash: -3,
  genderClash: -4,
  personClash: -7,
  personClashAcrossQuotes: -4,
  chainSize: 0.4,
  chainNumberClash: 0,
  chainBinds: 0,
  // Of a name or noun.
  nominal: -5.5,
  sameText: 2,
  sameHead: 4,
  sameName: 1.5,
  nameClash: -3,
  chainNameClash: 0,
  withinName: 2,
  headInChain: 0,
  rareHead: 0.3,
  unmodified: 0,
  sameStem: 0,
  initials: 5,
  sharedModifiers: 1.5,
  newModifiers: -1.5,
  modifierClash: -1,
  newSpecifier: -1,
  sameOwner: 1,
  ownerClash: -1,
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
  newEntity: 0,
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
  readonly likelyType: LikelyType;
}

/** The amount of a feature that starts at weight 0. Being small, it takes many decisions to outweigh the rest. */
const [SPARSE, SPARSE_CLUE] = [0.6, 0.3];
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
  const areOwned = sameHead && mention.owner !== "" && earlier.owner !== "";
  const novel = mention.modifiers.filter((word) => !chain.words.has(word)).length;
  return {
    nominal: true,
    sameText: mention.text === earlier.text,
    sameHead: sameHead || (areNames && isSameName),
    sameName: areNames && isSameName,
    nameClash: areNames && sameHead && !isSameName,
    chainNameClash: mention.kind === "name" && chain.hasName && !mention.names.some((name) => chain.words.has(name)),
    withinName: !sameHead && areNames && chain.words.has(mention.text),
    headInChain: !sameHead && chain.words.has(mention.lemma),
    rareHead: sameHead && rarity,
    unmodified: sameHead && mention.modifiers.length === 0,
    sameStem: !sameHead && mention.lemma.length >= STEM && earlier.lemma.startsWith(mention.lemma.slice(0, STEM)),
    initials: areNames && (abbreviates(mention, earlier) || abbreviates(earlier, mention)),
    sharedModifiers: novel < mention.modifiers.length && 1 - novel / mention.modifiers.length,
    newModifiers: sameHead && novel > 0,
    modifierClash: sameHead && novel > 0 && earlier.modifiers.some((word) => !mention.modifiers.includes(word)),
    newSpecifier: sameHead && mention.specifiers.some((word) => !chain.words.has(word)),
    sameOwner: areOwned && mention.owner === earlier.owner,
    ownerClash: areOwned && mention.owner !== earlier.owner,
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

function isNested(mention: Profile, earlier: Profile): boolean {
  const isInside = mention.sentence === earlier.sentence && mention.last <= earlier.last;
  return isInside && !(mention.isPossessive && mention.first > earlier.head);
}

function areCoarguments(mention: Profile, earlier: Profile): boolean {
  return (
    mention.sentence === earlier.sentence &&
    !mention.isReflexive &&
    mention.governor === earlier.governor &&
    [mention, earlier].every(({ relation }) => CORE_RELATIONS.includes(relation))
  );
}

function cluesFor({ mentions, chains }: History, candidate: number, background: Background): Clues {
  const at = chains.length;
  const [mention, earlier, chain] = [mentions[at], mentions[candidate], chains[candidate]];
  const equated = isEquated(mention, earlier);
  const clues = isNominal(mention)
    ? nominalClues(mention, earlier, chain, background.rarity(mention.lemma))
    : mention.kind === "participant"
      ? participantClues(mention, earlier)
      : pronounClues(mention, earlier, chain, at - candidate, background.agency(earlier.lemma));
  clues.sampledTogether = background.together(at, candidate);
  clues.equated = equated;
  if (!equated) clues.nested = isNested(mention, earlier);
  else clues.nestedApposition = mention.relation === "appos" && isNested(mention, earlier);
  clues.coarguments = areCoarguments(mention, earlier);
  clues.chainBinds =
    !equated &&
    chain.latest.some((other) => other !== earlier && (isNested(mention, other) || areCoarguments(mention, other)));
  clues.numberClash = clash(mention.number, earlier.number);
  clues.chainNumberClash = !clues.numberClash && clash(mention.number, chain.number);
  clues.genderClash = !isNominal(mention) && clash(mention.gender, earlier.gender || chain.gender);
  const isInOneVoice = mention.quotation === earlier.quotation && mention.speaker === earlier.speaker;
  clues[isInOneVoice ? "personClash" : "personClashAcrossQuotes"] = !equated && mention.person !== earlier.person;
  clues.chainSize = Math.log(Math.min(chain.size, 20));
  return clues;
}

/** For the next mention of the history. Features that start at weight 0 are left out unless it `isLearning`. */
export function antecedentQuestion(history: History, background: Background, isLearning: boolean): Question<number> {
  const { keys } = FEATURES;
  const question = new Question<number>();
  const mention = history.mentions[history.chains.length];
  const sort = isLearning ? sortOf(mention) : 0;
  for (const candidate of history.candidates()) {
    const clues = cluesFor(history, candidate, background);
    for (const name in clues) {
      const [key, amount] = [keys[name as keyof Clues], clues[name as keyof Clues]];
      question.add(key, amount);
      if (isLearning) question.add(mix(key, sort), Number(amount) * SPARSE_CLUE);
    }
    if (isLearning)
      question.addEach(keys.learned, pairFeatures(history, candidate, !!clues.sameHead, background.likelyType), SPARSE);
    question.offer(candidate);
  }
  if (isLearning) for (const key of newEntityFeatures(mention, background.likelyType)) question.add(key, SPARSE);
  question.add(keys.newEntity);
  return question.close();
}
