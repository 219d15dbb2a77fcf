/** The sentence that every format reads into and writes from. Sentences are immutable: a change makes a new one. */

/** One string for each filled field (`upos`, `mseg`, `head`…). An empty field is absent. */
export type Values = Readonly<Record<string, string | undefined>>;

export interface Word {
  readonly form: string;
  /** What people decided. Only these are learned from. */
  readonly values: Values;
  /** What was filled in bulk, and nobody has confirmed. */
  readonly automatic?: Values;
  /** The items of CoNLL-U's MISC column as they were read. Where an item holds a field, `values` has the last word. */
  readonly misc?: readonly string[];
}

// Most words of a new corpus share these, which saves two objects a word.
export const NO_VALUES: Values = Object.freeze({});
export const NO_SPACE_AFTER: readonly string[] = Object.freeze(["SpaceAfter=No"]);

/** One written token that stands for several words, such as Spanish `del`. Words count from 0. */
export interface Multiword {
  readonly first: number;
  readonly last: number;
  readonly token: Word;
}

/** An elided word of the enhanced graph, placed after this many words. */
export interface EmptyNode {
  readonly after: number;
  readonly node: Word;
}

/** Facts about a sentence, under the keys that CoNLL-U uses: `sent_id`, `text`, `text_en`, `done`… */
export interface Comment {
  readonly key: string;
  readonly value?: string;
}

export interface Sentence {
  readonly words: readonly Word[];
  readonly comments: readonly Comment[];
  readonly multiwords?: readonly Multiword[];
  readonly emptyNodes?: readonly EmptyNode[];
}

export function commentOf(sentence: Sentence, key: string): string | undefined {
  return sentence.comments.find((comment) => comment.key === key)?.value;
}

/** Replaces a comment in place, adds it last, or removes it when `value` is undefined. */
export function withComment(sentence: Sentence, key: string, value: string | undefined): Sentence {
  const at = sentence.comments.findIndex((comment) => comment.key === key);
  if (sentence.comments[at]?.value === value) return sentence;
  const added = value === undefined ? [] : [{ key, value }];
  const comments = at < 0 ? [...sentence.comments, ...added] : sentence.comments.toSpliced(at, 1, ...added);
  return { ...sentence, comments };
}

export function withWord(sentence: Sentence, index: number, word: Word): Sentence {
  return { ...sentence, words: sentence.words.with(index, word) };
}

export function withEntry(values: Values | undefined, field: string, value: string | undefined): Values {
  const changed = { ...values, [field]: value };
  if (value === undefined) delete changed[field];
  return changed;
}

/** Records a decision, which replaces any automatic value; `undefined` empties the field. */
export function withValue(sentence: Sentence, index: number, field: string, value: string | undefined): Sentence {
  const word = sentence.words[index];
  if (word.values[field] === value && word.automatic?.[field] === undefined) return sentence;
  const automatic = word.automatic && withEntry(word.automatic, field, undefined);
  return withWord(sentence, index, { ...word, values: withEntry(word.values, field, value), automatic });
}

/** What the file holds for a field, whoever put it there. */
export function filledValue(word: Word, field: string): string | undefined {
  return word.values[field] ?? word.automatic?.[field];
}

/** The layers in which this sentence's empty values are decisions. */
export function doneLayers(sentence: Sentence): string[] {
  return (
    commentOf(sentence, "done")
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? []
  );
}

export function withDone(sentence: Sentence, layer: string): Sentence {
  const done = doneLayers(sentence);
  return done.includes(layer) ? sentence : withComment(sentence, "done", [...done, layer].join(" "));
}

export function hasSpaceAfter(word: Word): boolean {
  return !word.misc?.includes("SpaceAfter=No");
}

/** The tokens as they are written: each multiword token stands in for its words. */
export function surfaceTokens(sentence: Sentence): Multiword[] {
  const tokens: Multiword[] = [];
  for (let first = 0; first < sentence.words.length; first = tokens[tokens.length - 1].last + 1) {
    const multiword = sentence.multiwords?.find((candidate) => candidate.first === first);
    tokens.push(multiword ?? { first, last: first, token: sentence.words[first] });
  }
  return tokens;
}

/** The running text that the tokens spell, which `# text` should equal. */
export function spelledText(sentence: Sentence): string {
  return surfaceTokens(sentence)
    .map(({ token }) => (hasSpaceAfter(token) ? `${token.form} ` : token.form))
    .join("")
    .trimEnd();
}
