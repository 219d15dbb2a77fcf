/** Whether an event happens after one that the text told before it: the stored decisions, and their classifier. */
import { hashText, mix } from "../../../corpus/hash.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { fold } from "../../../corpus/spelling.ts";
import type { Run } from "../../../models/run.ts";
import type { Example, Learner } from "../../learner.ts";
import { featureSet, learnerWithPriors, Question } from "../../morphology/ranker.ts";
import { startsDocument } from "../documents.ts";
import { trainInPasses } from "../passes.ts";
import type { Tree } from "../tree.ts";

/** How many sentences back a decision can point. */
export const REACH = 10;
const FEATURES = featureSet("order", { textOrder: 1, anterior: 0.7, pluperfect: 1.5, pastOnNoun: -1.2, learned: 0 });
/** The amount of a feature that many pairs have, so that one decision does not turn them all round. */
const WIDELY_SHARED = 0.3;
const [PLUPERFECT, PAST, PRESENT, FUTURE] = [-2, -1, 0, 1];
const DECISION = /^(after|before):(.+)$/i;

/** A decision reads `after:arrested`, and means the nearest earlier word with that form. Token edits leave it right. */
export interface Order {
  readonly isAfter: boolean;
  readonly form: string;
}

export function readOrders(value: string | undefined): Order[] {
  return (value?.split(",") ?? []).flatMap((item) => {
    const [, relation, form] = DECISION.exec(item.trim()) ?? [];
    return form ? { isAfter: relation.toLowerCase() === "after", form: fold(form.trim()) } : [];
  });
}

export function writeOrder({ isAfter, form }: Order): string {
  return `${isAfter ? "after" : "before"}:${form}`;
}

/** The word that a form stands for, as its sentence's offset and its position. */
export function wordNamed(
  form: string,
  verb: number,
  sentenceAt: (offset: number) => Sentence | undefined,
): { readonly offset: number; readonly word: number } | undefined {
  for (let offset = 0, sentence = sentenceAt(0); sentence && offset >= -REACH; sentence = sentenceAt(--offset)) {
    const word = sentence.words.findLastIndex((each, at) => (offset < 0 || at < verb) && fold(each.form) === form);
    if (word >= 0) return { offset, word };
    if (startsDocument(sentence)) break;
  }
  return undefined;
}

export interface Clause {
  readonly tree: Tree;
  readonly verb: number;
}

function tenseOf({ tree, verb }: Clause): string {
  const own = ["Tense", "Aspect", "Mood", "VerbForm"].map((name) => tree.feature(verb, name));
  const auxiliaries = tree.dependents(verb, "aux").map((word) => tree.lemma(word) + tree.feature(word, "Tense"));
  return [...own, ...auxiliaries].join(" ");
}

/** Roughly when it happens. */
function timeOf({ tree, verb }: Clause): number | undefined {
  const auxiliaries = tree.dependents(verb, "aux").filter((word) => tree.value(word, "deprel") !== "aux:pass");
  const tenses = [...auxiliaries, verb].map((word) => tree.feature(word, "Tense"));
  if (tenses.includes("Pqp") || (tenses.length > 1 && tenses[0] === "Past" && tenses.at(-1) === "Past"))
    return PLUPERFECT;
  if (tenses.includes("Fut")) return FUTURE;
  if (tenses.includes("Past") || tenses.includes("Imp")) return PAST;
  return tenses.includes("Pres") && tree.feature(verb, "VerbForm") === "Fin" ? PRESENT : undefined;
}

function connectivesOf({ tree, verb }: Clause): string[] {
  return tree.dependents(verb, "mark", "cc", "advmod", "case").map((word) => tree.lemma(word));
}

function linkBetween(earlier: Clause, later: Clause): string {
  const { tree } = later;
  if (earlier.tree !== tree) return "apart";
  if (tree.heads[later.verb] === earlier.verb) return `down ${tree.relations[later.verb]}`;
  return tree.heads[earlier.verb] === later.verb ? `up ${tree.relations[earlier.verb]}` : "beside";
}

/** Its one candidate is that the events happen in the order in which they are told. */
function questionFor(earlier: Clause, later: Clause): Question<true> {
  const { keys } = FEATURES;
  const question = new Question<true>();
  const link = linkBetween(earlier, later);
  const [first, second] = [earlier, later].map(({ tree, verb }) => tree.lemma(verb));
  question.add(keys.textOrder);
  const times = [timeOf(earlier), timeOf(later)];
  const step = Math.sign(times[1]! - times[0]!) || 0;
  question.add(keys.anterior, step);
  question.add(keys.pluperfect, times.includes(PLUPERFECT) && step);
  // A past clause on a noun tells of that noun's history.
  question.add(keys.pastOnNoun, later.tree.relations[later.verb] === "acl" && times[1]! < PRESENT);
  const forms = [
    link,
    `first ${tenseOf(earlier)}`,
    `second ${tenseOf(later)}`,
    `${tenseOf(earlier)} ${tenseOf(later)}`,
    `${link} ${tenseOf(later)}`,
    `as ${later.tree.relations[later.verb]} ${tenseOf(later)}`,
  ];
  const connectives = [
    ...connectivesOf(earlier).map((word) => `first ${word} ${link === "apart"}`),
    ...connectivesOf(later).flatMap((word) => [`second ${word}`, `second ${word} ${link}`]),
  ];
  for (const form of forms) question.add(mix(keys.learned, hashText(form)), WIDELY_SHARED);
  for (const connective of connectives) question.add(mix(keys.learned, hashText(connective)));
  // Which of two verbs comes first holds whichever way round they are told.
  question.add(hashText([first, second].sort().join(" ")), first === second ? 0 : first < second ? 1 : -1);
  question.offer(true);
  return question.close();
}

export function chanceOfTextOrder(learner: Learner, earlier: Clause, later: Clause): number {
  return questionFor(earlier, later).rank(learner)[0].probability;
}

/** Two clauses in the order of the text, and whether the later one also happens after the other. */
export interface Ordered {
  readonly earlier: Clause;
  readonly later: Clause;
  readonly isAfter: boolean;
}

export function orderExample({ earlier, later, isAfter }: Ordered): Example {
  return questionFor(earlier, later).example(() => isAfter);
}

export function learnOrder(decided: readonly Ordered[], run: Run): Learner {
  const learner = learnerWithPriors([FEATURES]);
  trainInPasses(
    learner,
    decided.map((each) => learner.lessonOf(orderExample(each))),
    run,
  );
  return learner;
}
