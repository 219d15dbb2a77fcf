import { fold } from "./spelling.ts";

/** Gives each distinct string an integer, in order of first appearance. */
export class Vocabulary {
  readonly items: string[] = [];
  private readonly ids = new Map<string, number>();

  constructor(items: Iterable<string> = []) {
    for (const item of items) this.add(item);
  }

  get size(): number {
    return this.items.length;
  }

  add(item: string): number {
    let id = this.ids.get(item);
    if (id === undefined) this.ids.set(item, (id = this.items.push(item) - 1));
    return id;
  }

  /** -1 for an unknown item. */
  idOf(item: string): number {
    return this.ids.get(item) ?? -1;
  }
}

/** Sentences as flat arrays, the form in which models take them. */
export interface Text {
  /** The type of each token. */
  readonly tokens: Int32Array;
  /** Sentence `s` is `tokens[starts[s]]` up to `tokens[starts[s + 1]]`. It may be empty. */
  readonly starts: Int32Array;
  /** The spelling of each type. */
  readonly types: readonly string[];
}

/** Forms with the same `spell` become one type. */
export function toText(sentences: Iterable<readonly string[]>, spell: (form: string) => string = fold): Text {
  const types = new Vocabulary();
  const typeOfForm = new Map<string, number>();
  const tokens: number[] = [];
  const starts = [0];
  for (const forms of sentences) {
    for (const form of forms) {
      let type = typeOfForm.get(form);
      if (type === undefined) typeOfForm.set(form, (type = types.add(spell(form))));
      tokens.push(type);
    }
    starts.push(tokens.length);
  }
  return { tokens: Int32Array.from(tokens), starts: Int32Array.from(starts), types: types.items };
}

export function sentenceCount(text: Text): number {
  return text.starts.length - 1;
}

export function sentenceTokens(text: Text, sentence: number): Int32Array {
  return text.tokens.subarray(text.starts[sentence], text.starts[sentence + 1]);
}

/** The sentences from `first` up to `end`, with only the types that they use. */
export function sliceOf(text: Text, first: number, end: number): Text {
  const types: string[] = [];
  const renumbered = new Int32Array(text.types.length).fill(-1);
  const tokens = text.tokens.subarray(text.starts[first], text.starts[end]).map((type) => {
    if (renumbered[type] < 0) renumbered[type] = types.push(text.types[type]) - 1;
    return renumbered[type];
  });
  return { tokens, types, starts: text.starts.subarray(first, end + 1).map((start) => start - text.starts[first]) };
}

export function typeCounts(text: Text): Int32Array {
  const counts = new Int32Array(text.types.length);
  for (const type of text.tokens) counts[type]++;
  return counts;
}
