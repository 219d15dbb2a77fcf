/** Recognises a sentence's tokens in text that may have been changed. */
import { fold } from "../../corpus/spelling.ts";
import { withoutSpaces, type Token, type Tokenizer } from "../../corpus/tokenize.ts";
import { editAlignment, editDistance, type EditCosts } from "../../models/sequence/edit-distance.ts";
import { trimmed, type Span } from "./split.ts";

/** The places of tokens that are known to spell the text from `start`, apart from spaces. */
export function spansSpelling(forms: readonly string[], text: string, start: number): Span[] {
  let end = start;
  return forms.map((form) => {
    const { start } = trimmed(text, end, text.length);
    if (text.startsWith(form, start)) return { start, end: (end = start + form.length) };
    for (let left = withoutSpaces(form).length; left > 0; left--) end = trimmed(text, end, text.length).start + 1;
    return { start, end };
  });
}

const LONGEST_RESPELLED = 60;

/** A word counts as respelled if at most a third of it changed. */
function isRespelling(a: string, b: string): boolean {
  const longer = Math.max(a.length, b.length);
  const most = longer / 3;
  return longer <= LONGEST_RESPELLED && Math.abs(a.length - b.length) <= most && editDistance(a, b) <= most;
}

/** Pairs equal and respelled tokens, in order. */
function pairsOf(old: readonly Token[], fresh: readonly Token[]): [Token, Token][] {
  const [ours, theirs] = [old, fresh].map((tokens) => tokens.map(({ form }) => fold(form)));
  const [known, present] = [new Set(ours), new Set(theirs)];
  // Two words that both texts have are different words, however alike.
  const isRespelled = (a: string, b: string): boolean => !(present.has(a) && known.has(b)) && isRespelling(a, b);
  // Worked out first, since the two alignments share one table.
  const table = ours.map((a) => theirs.map((b) => (a === b ? 0 : isRespelled(a, b) ? 1 : Infinity)));
  const costs: EditCosts<number> = { substitute: (i, j) => table[i][j], insert: () => 1, delete: () => 1 };
  return editAlignment([...old.keys()], [...fresh.keys()], costs).flatMap(([i, j]): [Token, Token][] =>
    i < 0 || j < 0 ? [] : [[old[i], fresh[j]]],
  );
}

/**
 * Finds the tokens `forms`, which were written as `text`, among fresh tokens. They may have been split or merged by
 * hand, so the old text is tokenised as the new one was.
 */
export function spansAmong(
  forms: readonly string[],
  text: string,
  fresh: readonly Token[],
  tokenize: Tokenizer,
): (Span | undefined)[] {
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
  for (const [old, now] of pairsOf(tokenize(text), fresh)) {
    const inner = old.form.length === now.form.length ? old.form.length : 1;
    for (let at = 0; at < inner; at++) {
      starts.set(old.start + at, now.start + at);
      ends.set(old.start + old.form.length - at, now.start + now.form.length - at);
    }
  }
  return spansSpelling(forms, text, 0).map((span) => {
    const [start, end] = [starts.get(span.start), ends.get(span.end)];
    return start === undefined || end === undefined ? undefined : { start, end };
  });
}
