/** Purity and collocation of the core arguments of verbs, clustered verb by verb. */
import { OPEN_ROLE, propositionOf, writeProposition } from "../../server/src/corpus/roles.ts";
import { withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { tally } from "../../server/src/models/math/tally.ts";

export interface Item {
  readonly sentence: number;
  readonly verb: number;
  readonly word: number;
  readonly lemma: string;
  readonly role: string;
}

const CORE = /^ARG[0-5]$/;

export function itemsOf(sentences: readonly Sentence[]): Item[] {
  return sentences.flatMap(({ words }, sentence) =>
    words.flatMap((predicate, verb) => {
      const args = predicate.values.upos === "VERB" ? (propositionOf(predicate)?.args ?? []) : [];
      const lemma = predicate.values.lemma!.toLowerCase();
      return args.filter(({ role }) => CORE.test(role)).map((argument) => ({ ...argument, sentence, verb, lemma }));
    }),
  );
}

/** Only the core arguments of verbs remain, with no roles and no senses. */
export function withOpenRoles(sentence: Sentence): Sentence {
  const items = itemsOf([sentence]);
  return sentence.words.reduce((changed, _, verb) => {
    const args = items.filter((item) => item.verb === verb).map(({ word }) => ({ word, role: OPEN_ROLE }));
    return withValue(changed, verb, "roles", writeProposition({ roleset: undefined, args }) || undefined);
  }, sentence);
}

export function roleIn(sentences: readonly Sentence[], { sentence, verb, word }: Item): string | undefined {
  return propositionOf(sentences[sentence].words[verb])?.args.find((argument) => argument.word === word)?.role;
}

/** The share of items that have the commonest value of their group. */
function largestShare(pairs: readonly (readonly [group: string, value: unknown])[]): number {
  const largest = new Map<string, number>();
  for (const [pair, count] of tally(pairs.map((each) => each.join("\t"))).reverse())
    largest.set(pair.split("\t")[0], count);
  return [...largest.values()].reduce((total, count) => total + count, 0) / pairs.length;
}

/** F1, in percent. */
export function clusterScore(items: readonly Item[], clusterOf: (item: Item) => unknown): string {
  const purity = largestShare(items.map((item) => [`${item.lemma} ${String(clusterOf(item))}`, item.role]));
  const collocation = largestShare(items.map((item) => [`${item.lemma} ${item.role}`, clusterOf(item)]));
  return ((200 * purity * collocation) / (purity + collocation)).toFixed(1);
}
