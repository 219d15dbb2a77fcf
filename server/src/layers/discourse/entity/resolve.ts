/** Groups a corpus's mentions: the sampler gives its opinion, and the learner chooses each mention's antecedent. */
import { hashText } from "../../../corpus/hash.ts";
import { TYPE_PART } from "../../../corpus/mentions.ts";
import { Vocabulary } from "../../../corpus/text.ts";
import { NAME, NOUN, PRONOUN, sampleEntities, type Observation } from "../../../models/discourse/entities.ts";
import { tally } from "../../../models/math/tally.ts";
import { partOf, type Run } from "../../../models/run.ts";
import type { Learner, Lesson } from "../../learner.ts";
import { learnerWithPriors, type Ranked } from "../../morphology/ranker.ts";
import { trainInPasses } from "../passes.ts";
import { antecedentQuestion, FEATURES, type Background } from "./antecedents.ts";
import { History, isNominal, type Chain } from "./history.ts";
import type { Profile } from "./profile.ts";

/** In place of an antecedent. */
export const NEW_ENTITY = -1;
const MOST_LESSONS = 13_000;
/** In log odds. A missed link costs a chain more than a wrong one, so links just short of even are still made. */
const LEANING_TO_LINK = 0.4;
const DOCUMENTS_FOR_A_TYPE = 10;
const AGENCY_SMOOTHING = 3;

function observationsOf(mentions: readonly Profile[]): Observation[] {
  const [heads, values, entities] = [new Vocabulary(), new Vocabulary(), new Vocabulary()];
  return mentions.map((mention) => ({
    document: mention.document,
    kind: mention.kind === "name" ? NAME : mention.kind === "noun" ? NOUN : PRONOUN,
    head: heads.add(mention.names.at(-1)!),
    traits: [mention.person, mention.gender, mention.number].map((value) => (value ? values.add(value) : -1)),
    fixed: mention.entity === undefined ? -1 : entities.add(`${mention.document} ${mention.entity}`),
  }));
}

function agencyOf(mentions: readonly Profile[]): Background["agency"] {
  const counts = new Map<string, [agents: number, all: number]>();
  const overall = [1, 2];
  for (const { lemma, relation, isPossessive } of mentions.filter(isNominal)) {
    const own = counts.get(lemma) ?? counts.set(lemma, [0, 0]).get(lemma)!;
    for (const count of [own, overall]) {
      count[0] += Number(relation === "nsubj" || isPossessive);
      count[1]++;
    }
  }
  const usual = overall[0] / overall[1];
  return (lemma) => {
    const [agents, all] = counts.get(lemma) ?? [0, 0];
    return Math.log((agents + AGENCY_SMOOTHING * usual) / (all + AGENCY_SMOOTHING) / usual);
  };
}

function rarityOf(mentions: readonly Profile[]): Background["rarity"] {
  const documents = new Map<string, Set<number>>();
  for (const { lemma, document } of mentions)
    documents.set(lemma, (documents.get(lemma) ?? new Set<number>()).add(document));
  return (lemma) => 1 / Math.sqrt(documents.get(lemma)!.size);
}

function likelyTypeOf(mentions: readonly Profile[]): Background["likelyType"] {
  const typed = new Map<string, Map<number, string>>();
  for (const { entity, given, names, document } of mentions) {
    const type = entity !== undefined && given!.parts[TYPE_PART];
    for (const name of type ? names : []) {
      const byDocument = typed.get(name) ?? typed.set(name, new Map()).get(name)!;
      if (byDocument.size < DOCUMENTS_FOR_A_TYPE) byDocument.set(document, type as string);
    }
  }
  const typeOf = ({ names, document, kind }: Profile): number => {
    const votes = names.flatMap((name) => [...(typed.get(name) ?? [])].filter(([other]) => other !== document));
    return hashText(tally(votes.map(([, type]) => type)).at(0)?.[0] ?? `${kind} ${Math.min(names.length, 2)}`);
  };
  const types = new Map<Profile, number>();
  return (mention) => types.get(mention) ?? types.set(mention, typeOf(mention)).get(mention)!;
}

function togetherIn(samples: readonly Int32Array[]): Background["together"] {
  return (a, b) => {
    let count = 0;
    for (const sample of samples) if (sample[a] === sample[b]) count++;
    return count / samples.length;
  };
}

/** Undefined if nothing is decided. `background` must not know the decisions, or the learner would trust it blindly. */
function learnAntecedents(
  decided: readonly Profile[],
  words: Omit<Background, "together">,
  run: Run,
): Learner | undefined {
  if (decided.length === 0) return undefined;
  const unconstrained = observationsOf(decided).map((observation) => ({ ...observation, fixed: -1 }));
  const background = { ...words, together: togetherIn(sampleEntities(unconstrained, partOf(run, 0, 0.3))) };
  const learner = learnerWithPriors([FEATURES]);
  const history = new History(decided);
  const lessons = decided.map(({ entity }): Lesson => {
    const chain = history.chainOf(entity!);
    const question = antecedentQuestion(history, background, true);
    const lesson = learner.lessonOf(question.example((candidate) => decided[candidate].entity === entity));
    history.add(chain);
    return lesson;
  });
  trainInPasses(learner, lessons, partOf(run, 0.5, 1));
  const { newEntity } = FEATURES.keys;
  learner.setPrior(newEntity, learner.weightOf(newEntity) - LEANING_TO_LINK);
  return learner;
}

/** One option for each chain, through its likeliest mention, and one for a new entity. Best first. */
function byChain(ranked: readonly Ranked<number>[], chains: readonly Chain[]): Ranked<number>[] {
  const options = new Map<Chain, Ranked<number>>();
  let rest = 1;
  for (const { candidate, probability } of ranked) {
    const best = options.get(chains[candidate]) ?? { candidate, probability: 0 };
    options.set(chains[candidate], { ...best, probability: best.probability + probability });
    rest -= probability;
  }
  const fresh = { candidate: NEW_ENTITY, probability: Math.max(rest, 0) };
  return [...options.values(), fresh].sort((a, b) => b.probability - a.probability);
}

/** For each undecided mention, the antecedents that it might have. */
export function resolve(mentions: readonly Profile[], run: Run): Ranked<number>[][] {
  const decided = mentions.filter(({ entity }) => entity !== undefined);
  if (decided.length === mentions.length) return mentions.map(() => []);
  const words = { agency: agencyOf(mentions), rarity: rarityOf(mentions), likelyType: likelyTypeOf(mentions) };
  const learned = learnAntecedents(decided.slice(-MOST_LESSONS), words, partOf(run, 0, 0.5));
  const learner = learned ?? learnerWithPriors([FEATURES]);
  const together = togetherIn(sampleEntities(observationsOf(mentions), partOf(run, 0.5, 0.7)));
  const history = new History(mentions);
  return mentions.map(({ entity }, at) => {
    run.report(0.7 + (0.3 * at) / mentions.length);
    if (entity !== undefined) {
      history.add(history.chainOf(entity));
      return [];
    }
    const question = antecedentQuestion(history, { ...words, together }, learned !== undefined);
    const options = byChain(question.rank(learner), history.chains);
    history.add(history.chains[options[0].candidate]);
    return options;
  });
}
