/** Multiword expressions as PARSEME codes on their words: `1:VID` on the first, `1` on the rest, `;` between several. */
import { withValue, type Sentence } from "./sentence.ts";

export interface Expression {
  /** The number in its codes. */
  readonly id: number;
  readonly category?: string;
  /** In order. */
  readonly words: readonly number[];
}

export const NO_EXPRESSION = "*";

const CODE = /^(\d+)(?::([^\s;|]+))?$/;

function codesIn(value: string | undefined): string[] {
  return value === undefined || value === NO_EXPRESSION ? [] : value.split(";").map((code) => code.trim());
}

export function isWellFormed(value: string): boolean {
  return codesIn(value).every((code) => CODE.test(code));
}

/** The expressions that these values spell, one value for each word. Codes that cannot be read are passed over. */
export function readExpressions(values: readonly (string | undefined)[]): Expression[] {
  const byId = new Map<number, Expression>();
  values.forEach((value, word) => {
    for (const code of codesIn(value)) {
      const [, number, category] = CODE.exec(code) ?? [];
      if (number === undefined) continue;
      const id = Number(number);
      const known = byId.get(id);
      if (!known?.words.includes(word))
        byId.set(id, { id, category: known?.category ?? category, words: [...(known?.words ?? []), word] });
    }
  });
  return [...byId.values()];
}

/** The expressions that people decided. */
export function expressionsOf(sentence: Sentence): Expression[] {
  return readExpressions(sentence.words.map(({ values }) => values.mwe));
}

/** Those and the automatic ones. */
export function filledExpressions(sentence: Sentence): Expression[] {
  return readExpressions(sentence.words.map(({ values, automatic }) => values.mwe ?? automatic?.mwe));
}

/** Gives an expression these words and this category; with no words it is gone. Other codes stay as they are. */
export function withExpression(sentence: Sentence, { id, category, words }: Expression): Sentence {
  return sentence.words.reduce((changed, { values, automatic }, word) => {
    const codes = codesIn(values.mwe ?? automatic?.mwe);
    const at = codes.findIndex((code) => parseInt(code) === id);
    const own = words.includes(word) ? [word === words[0] && category ? `${id}:${category}` : `${id}`] : [];
    if (at < 0 && own.length === 0) return changed;
    const updated = at < 0 ? [...codes, ...own] : codes.toSpliced(at, 1, ...own);
    return withValue(changed, word, "mwe", updated.join(";") || NO_EXPRESSION);
  }, sentence);
}

/** Adds an expression. If these words already form one, it takes the category. */
export function withNewExpression(sentence: Sentence, words: readonly number[], category?: string): Sentence {
  const others = filledExpressions(sentence);
  const same = others.find((other) => other.words.join() === words.join());
  const id = same?.id ?? 1 + others.reduce((most, other) => Math.max(most, other.id), 0);
  return withExpression(sentence, { id, category: category ?? same?.category, words });
}
