/** Labels that stretch over several words: PARSEME's expressions and CorefUD's mentions. */
import { NO_EXPRESSION, readExpressions } from "../expressions.ts";
import { bracketsAt, HEAD_PART, inTextOrder, mentionsOf, type Mention } from "../mentions.ts";
import { filledValue, type Word } from "../sentence.ts";
import { withFilled } from "./references.ts";

/** The new words that an old word has become: none, one or several. */
export type Became = (word: number) => readonly number[];

/** Expressions are numbered afresh, and the first word that remains of each names its category. */
function withExpressions(before: readonly Word[], after: readonly Word[], became: Became): Word[] {
  const values = before.map((word) => filledValue(word, "mwe"));
  const filled = new Set(values.flatMap((value, word) => (value === undefined ? [] : became(word))));
  const kept = readExpressions(values)
    .map(({ category, words }) => ({ category, words: words.flatMap(became) }))
    .filter(({ words }) => words.length > 0);
  return after.map((word, at) => {
    const codes = kept.flatMap(({ category, words }, number) =>
      words.includes(at) ? `${number + 1}${at === words[0] && category ? `:${category}` : ""}` : [],
    );
    return filled.has(at) ? withFilled(word, "mwe", codes.join(";") || NO_EXPRESSION) : word;
  });
}

const PAST_ALL_EXPRESSIONS = 1_000_000;

/** Keeps the expressions of the second of two joined sentences apart, until they are numbered afresh. */
export function withLaterExpressions(word: Word): Word {
  const later = filledValue(word, "mwe")?.replace(/(?<=^|;)\d+/g, (number) =>
    String(Number(number) + PAST_ALL_EXPRESSIONS),
  );
  return withFilled(word, "mwe", later);
}

function movedMention({ parts, first, last }: Mention, became: Became): Mention[] {
  const words = Array.from({ length: last - first + 1 }, (_, at) => became(first + at)).flat();
  if (words.length === 0) return [];
  const hasHead = /^\d+$/.test(parts[HEAD_PART] ?? "");
  const head = hasHead && (became(first + Number(parts[HEAD_PART]) - 1).at(0) ?? words[0]) - words[0] + 1;
  return [{ parts: head ? parts.with(HEAD_PART, String(head)) : parts, first: words[0], last: words.at(-1)! }];
}

function withMentions(before: readonly Word[], after: readonly Word[], became: Became): readonly Word[] {
  const mentions = mentionsOf(before)?.flatMap((mention) => movedMention(mention, became));
  if (!mentions) return after;
  mentions.sort(inTextOrder);
  return after.map((word, at) => {
    const value = bracketsAt(mentions, at);
    return !value && filledValue(word, "entity") === "_" ? word : withFilled(word, "entity", value);
  });
}

export function withSpansCarried(before: readonly Word[], after: readonly Word[], became: Became): readonly Word[] {
  return withMentions(before, withExpressions(before, after, became), became);
}
