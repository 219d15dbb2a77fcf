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

/** Makes a text a sentence at a time. Forms with the same `spell` become one type. */
export class TextBuilder {
  private readonly types = new Vocabulary();
  private readonly typeOfForm = new Map<string, number>();
  private readonly tokens: number[] = [];
  private readonly starts = [0];

  constructor(private readonly spell: (form: string) => string = fold) {}

  add(forms: readonly string[]): void {
    for (const form of forms) this.tokens.push(this.typeOfForm.get(form) ?? this.newType(form));
    this.starts.push(this.tokens.length);
  }

  get text(): Text {
    return { tokens: Int32Array.from(this.tokens), starts: Int32Array.from(this.starts), types: this.types.items };
  }

  private newType(slice: string): number {
    const form = detached(slice);
    const type = this.types.add(this.spell(form));
    this.typeOfForm.set(form, type);
    return type;
  }
}

/** A copy of a slice, which no longer keeps all the text that it was cut from in memory. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}

export function toText(sentences: Iterable<readonly string[]>, spell?: (form: string) => string): Text {
  const builder = new TextBuilder(spell);
  for (const forms of sentences) builder.add(forms);
  return builder.text;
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
