/**
 * Learns how written tokens split into words. A token may split as it did before, or by a rule drawn from other tokens:
 * a beginning or an ending that stood for a word of its own. A log-linear model chooses among these and no split.
 */
import { hashText, mix } from "../../corpus/hash.ts";
import { surfaceTokens, type Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Run } from "../../models/run.ts";
import { Learner, type Weights } from "../learner.ts";
import { featureSet, learnerWithPriors, Question, type Ranked } from "../morphology/ranker.ts";
import { isSettled } from "./runs.ts";

/** How often each written token, folded, stood for each list of words. The words are joined by tabs. */
type Memory = Map<string, Map<string, number>>;

export interface MultiwordData {
  readonly memory: Memory;
  readonly weights?: Weights;
}

const LONGEST_CLITIC = 8;
const LONGEST_TOKEN = 60;
const FIT = { l2: 1, iterations: 50 };
const FEATURES = featureSet("multiword", { seen: 4, seenWhole: 4, unseen: -2, ruleCount: 0, restIsWord: 0.5, each: 0 });
const { keys } = FEATURES;

/** In a sentence that has a split, the tokens before it were passed over. Others count once they have a label. */
function* decidedTokens(sentence: Sentence): Generator<[form: string, words: string]> {
  const reached = sentence.multiwords?.at(-1)?.last ?? -1;
  for (const { first, last, token } of surfaceTokens(sentence)) {
    if (last > reached && !isSettled(token) && !token.values.rejected?.includes("tokens:")) continue;
    const words = sentence.words.slice(first, last + 1).map(({ form }) => fold(form));
    yield [fold(token.form), words.join("\t")];
  }
}

function remember(memory: Memory, key: string, value: string, count = 1): void {
  const counts = memory.get(key) ?? memory.set(key, new Map()).get(key)!;
  counts.set(value, (counts.get(value) ?? 0) + count);
}

/** The rules that a split shows: `o|` stands for `o` before a word, and `|lo` for `lo` after one. */
function rulesIn(form: string, split: string): [edge: string, words: string][] {
  const words = split.split("\t");
  const [first, last] = [words[0], words.at(-1)!];
  const rules: [string, string][] = [];
  if (words.length === 1) return rules;
  if (form.endsWith(last) && form !== last)
    rules.push([`${form.slice(0, -last.length)}|`, words.slice(0, -1).join("\t")]);
  if (form.startsWith(first) && form !== first) rules.push([`|${form.slice(first.length)}`, words.slice(1).join("\t")]);
  return rules.filter(([edge]) => edge.length - 1 <= Math.min(LONGEST_CLITIC, (2 * form.length) / 3));
}

class Splitter {
  /** For each beginning or ending: how many kinds of token gave which words for it. */
  private readonly rules: Memory = new Map();
  /** For each word: in how many kinds of token it was seen. */
  private readonly words = new Map<string, number>();

  constructor(private readonly memory: Memory) {
    for (const [form, splits] of memory) {
      for (const split of splits.keys()) {
        for (const [edge, words] of rulesIn(form, split)) remember(this.rules, edge, words);
        for (const word of split.split("\t")) this.words.set(word, (this.words.get(word) ?? 0) + 1);
      }
    }
  }

  /** `own` is the split of an example, which must not count as evidence for itself. Undefined if nothing could apply. */
  question(form: string, own?: string): Question<string> | undefined {
    const seen = new Map(this.memory.get(form));
    const isOwnOnly = own !== undefined && seen.get(own) === 1;
    if (own !== undefined) seen.set(own, seen.get(own)! - 1);
    const total = [...seen.values()].reduce((sum, count) => sum + count, 1);
    const splits = new Map<string, { edge: string; rest: string; count: number }[]>();
    for (const [split, count] of seen) if (count > 0 && split !== form) splits.set(split, []);
    for (const { split, ...rule } of this.byRule(form)) {
      const count =
        rule.count - Number(isOwnOnly && split === own && rulesIn(form, own).some(([edge]) => edge === rule.edge));
      if (count > 0) splits.set(split, [...(splits.get(split) ?? []), { ...rule, count }]);
    }
    if (splits.size === 0) return undefined;
    const question = new Question<string>();
    for (const [split, rules] of splits) {
      question.add(keys.seen, (seen.get(split) ?? 0) / total);
      question.add(keys.unseen, !seen.get(split));
      for (const { edge, rest, count } of rules) {
        question.add(keys.ruleCount, Math.log(count) / 3);
        question.add(keys.restIsWord, (this.words.get(rest) ?? 0) > Number(isOwnOnly && split === own));
        const around = [1, 2, 3, 4].flatMap((length) => [rest.slice(0, length), rest.slice(-length)]);
        question.addEach(
          mix(keys.each, hashText(edge)),
          [0, Math.min(rest.length, 6), ...around.map((text) => hashText(text))],
          1,
        );
      }
      question.offer(split);
    }
    question.add(keys.seenWhole, (seen.get(form) ?? 0) / total);
    return question.close();
  }

  private *byRule(form: string): Generator<{ split: string; edge: string; rest: string; count: number }> {
    for (let length = 1; length <= Math.min(LONGEST_CLITIC, form.length - 2); length++) {
      const [opening, closing] = [`${form.slice(0, length)}|`, `|${form.slice(-length)}`];
      const [after, before] = [form.slice(length), form.slice(0, -length)];
      for (const [words, count] of this.rules.get(opening) ?? [])
        yield { split: `${words}\t${after}`, edge: opening, rest: after, count };
      for (const [words, count] of this.rules.get(closing) ?? [])
        yield { split: `${before}\t${words}`, edge: closing, rest: before, count };
    }
  }
}

/** A frequent token teaches no more than this many rare ones. */
const MOST_REPEATS = 2;
/** Past this many kinds of token, the latest that never split are forgotten, so that the model opens quickly. */
const MOST_TOKENS = 8000;

export function learnMultiwords(sentences: readonly Sentence[], run: Run): MultiwordData {
  const memory: Memory = new Map();
  if (!sentences.some(({ multiwords }) => multiwords?.length)) return { memory };
  for (const sentence of sentences) for (const [form, split] of decidedTokens(sentence)) remember(memory, form, split);
  for (const [form, splits] of [...memory].reverse())
    if (memory.size > MOST_TOKENS && splits.size === 1 && splits.has(form)) memory.delete(form);
  const splitter = new Splitter(memory);
  const examples = [...memory].flatMap(([form, splits]) =>
    [...splits].flatMap(([split, count]) => {
      const example = splitter.question(form, split)?.example((candidate) => candidate === split);
      return example ? Array.from({ length: Math.min(count, MOST_REPEATS) }, () => example) : [];
    }),
  );
  const learner = learnerWithPriors([FEATURES]);
  learner.fit(examples, FIT, run);
  return { memory, weights: learner.toWeights() };
}

/** Gives the words their letters as the token has them, or at least its first capital. */
export function spelledLike(form: string, words: readonly string[]): string[] {
  if (words.join("") === form.toLowerCase() && words.join("").length === form.length) {
    let end = 0;
    return words.map(({ length }) => form.slice(end, (end += length)));
  }
  const [first] = words[0];
  return words.with(0, (/^\p{Lu}/u.test(form) ? first.toUpperCase() : first) + words[0].slice(first.length));
}

/** Gives a token's possible splits, best first; none if it more likely stays whole. */
export function multiwordFinder({ memory, weights }: MultiwordData): (form: string) => Ranked<string[]>[] {
  if (!weights) return () => [];
  const [splitter, learner] = [new Splitter(memory), new Learner(weights)];
  return (form) => {
    const splits = (form.length <= LONGEST_TOKEN ? splitter.question(fold(form))?.rank(learner) : undefined) ?? [];
    const whole = splits.reduce((left, { probability }) => left - probability, 1);
    if (splits.length === 0 || splits[0].probability <= whole) return [];
    return splits.map(({ candidate, probability }) => ({
      candidate: spelledLike(form, candidate.split("\t")),
      probability,
    }));
  };
}
