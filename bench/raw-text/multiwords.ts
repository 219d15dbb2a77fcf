import { surfaceTokens, type Sentence } from "../../server/src/corpus/sentence.ts";
import { fold } from "../../server/src/corpus/spelling.ts";
import { learnMultiwords, multiwordFinder } from "../../server/src/layers/tokens/multiwords.ts";
import { tally } from "../../server/src/models/math/tally.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { splitF1 } from "./scores.ts";

function tokensOf(sentences: readonly Sentence[]): { form: string; words: string[] }[] {
  return sentences.flatMap((sentence) =>
    surfaceTokens(sentence).map(({ token, first, last }) => ({
      form: token.form,
      words: sentence.words.slice(first, last + 1).map(({ form }) => form),
    })),
  );
}

/** F1 of our splits, and of each token's most frequent earlier split. */
export function multiwordScores(learned: readonly Sentence[], tested: readonly Sentence[]): [number, number] {
  const splitsOf = multiwordFinder(learnMultiwords(learned, quietRun()));
  const earlier = tally(tokensOf(learned).map(({ form, words }) => fold([form, ...words].join("\t"))));
  const commonest = new Map(earlier.toReversed().map(([entry]) => [entry.split("\t")[0], entry.split("\t").slice(1)]));
  const tokens = tokensOf(tested);
  const gold = tokens.map(({ words }) => words);
  return [
    splitF1(
      gold,
      tokens.map(({ form }) => splitsOf(form).at(0)?.candidate ?? [form]),
    ),
    splitF1(
      gold,
      tokens.map(({ form }) => commonest.get(fold(form)) ?? [form]),
    ),
  ];
}
