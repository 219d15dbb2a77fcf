/** Temporal order against UDS-Time, in which three people placed each pair of events of EWT on a timeline. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commentOf, type Sentence } from "../../server/src/corpus/sentence.ts";
import {
  chanceOfTextOrder,
  learnOrder,
  type Clause,
  type Ordered,
} from "../../server/src/layers/discourse/events/ordering.ts";
import { isVerb } from "../../server/src/layers/discourse/slots.ts";
import { Tree } from "../../server/src/layers/discourse/tree.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { mean } from "../kit.ts";

/** For each end of the two events, where each person put it. */
type Timeline = Record<`rel-${"start" | "end"}${1 | 2}`, { value: Record<string, number> }>;
type Annotations = { data: Record<string, Record<string, { time: Timeline }>> };
type SentenceIds = Record<string, { sentence_id: string }>;

const MAJORITY = 2;

/** Undefined unless most people say that one of the two ends before the other starts. */
function isFirstEarlier(timeline: Timeline): boolean | undefined {
  const precedes = (one: 1 | 2, other: 1 | 2): boolean => {
    const [ends, starts] = [timeline[`rel-end${one}`].value, timeline[`rel-start${other}`].value];
    return Object.keys(ends).filter((person) => ends[person] <= starts[person]).length >= MAJORITY;
  };
  return precedes(1, 2) === precedes(2, 1) ? undefined : precedes(1, 2);
}

/** The pairs of verbs in these sentences that have an order. `folder` holds `time.json` and `ud_ids.json`. */
export function orderedPairs(folder: string, sentences: readonly Sentence[]): Ordered[] {
  const read = (name: string): unknown => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const [{ data }, ids] = [read("time.json") as Annotations, read("ud_ids.json") as SentenceIds];
  const places = new Map(sentences.map((sentence, at) => [commentOf(sentence, "sent_id"), at]));
  const trees = sentences.map(({ words }) => new Tree(words));
  const clauseOf = (node: string): (Clause & { at: number })[] => {
    const [sentence, id] = node.split("-document-pred-");
    const [at, verb] = [places.get(ids[sentence].sentence_id), Number(id) - 1];
    return at !== undefined && verb in trees[at].words && isVerb(trees[at], verb)
      ? [{ at, tree: trees[at], verb }]
      : [];
  };
  return Object.values(data)
    .flatMap((edges) => Object.entries(edges))
    .flatMap(([edge, { time }]) => {
      const pair = edge.split("%%").flatMap(clauseOf);
      const verdict = pair.length === 2 ? isFirstEarlier(time) : undefined;
      if (verdict === undefined) return [];
      const [earlier, later] = pair.toSorted((a, b) => a.at - b.at || a.verb - b.verb);
      return { earlier, later, isAfter: verdict === (earlier === pair[0]) };
    });
}

/** In percent, after learning from `decided`. */
export function orderAccuracy(decided: readonly Ordered[], test: readonly Ordered[]): string {
  const learner = learnOrder(decided, quietRun());
  const isRight = ({ earlier, later, isAfter }: Ordered): number =>
    Number(chanceOfTextOrder(learner, earlier, later) >= 0.5 === isAfter);
  return (100 * mean(test.map(isRight))).toFixed(1);
}
