/** Reads the words of a sentence in the light of the whole corpus, with no labels and no translations. */
import { hashText, mix } from "../../corpus/hash.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { casingOf, leadsToStart, priorTags, profilesOf, type Profiles } from "../../models/tagging/profiles.ts";
import { spellingOf, type Spelling } from "../../models/tagging/word-features.ts";
import { corpusText, type Side } from "../corpus-text.ts";
import type { Items } from "../learner.ts";
import type { Task } from "../task.ts";

export interface ReadWord extends Spelling {
  readonly form: string;
  /** In the corpus's `words`, or -1. */
  readonly type: number;
  readonly count: number;
  readonly casing: number;
  /** The chance of each UD tag before any other evidence. */
  readonly prior: Float32Array;
  readonly isMark: boolean;
  readonly leadsToStart: boolean;
}

export class Reader {
  private readonly inside = new Map<string, ReadWord>();
  private readonly atStart = new Map<string, ReadWord>();

  constructor(
    private readonly profiles: Profiles,
    private readonly typeOf: (form: string) => number,
  ) {}

  read(forms: readonly string[]): ReadWord[] {
    let isAtStart = true;
    return forms.map((form) => {
      const known = isAtStart ? this.atStart : this.inside;
      let word = known.get(form);
      if (!word) known.set(form, (word = this.readWord(form, isAtStart)));
      isAtStart = word.leadsToStart;
      return word;
    });
  }

  private readWord(form: string, isAtStart: boolean): ReadWord {
    const type = this.typeOf(form);
    const count = type < 0 ? 1 : this.profiles.counts[type];
    const casing = casingOf(this.profiles, form, type, isAtStart);
    const prior = priorTags(this.profiles, form, count, casing);
    const { word, shape, prefixes, suffixes, pieces } = spellingOf(form);
    const [isMark, leads] = [isPunctuation(form), leadsToStart(form, isAtStart)];
    return { word, shape, prefixes, suffixes, pieces, form, type, count, casing, prior, isMark, leadsToStart: leads };
  }
}

export function formsOf({ forms }: Side, sentence: number): string[] {
  const tokens = forms.tokens.subarray(forms.starts[sentence], forms.starts[sentence + 1]);
  return Array.from(tokens, (type) => forms.types[type]);
}

export const wordReader: Task<Profiles, Reader> = {
  name: "word-profiles",
  title: "Counting words",
  needs: () => [corpusText],
  compute({ evidence }) {
    const { words, forms } = evidence.need(corpusText);
    return profilesOf(words, forms);
  },
  open: (profiles, evidence) => new Reader(profiles, evidence.need(corpusText).typeOf),
};

const [BIAS, CASING, FREQUENCY, LENGTH, NEIGHBOUR, NEIGHBOUR_SUFFIX, NEIGHBOUR_CASING] = [
  ...["bias", "casing", "frequency", "length"],
  ...["neighbour", "neighbour's suffix", "neighbour's casing"],
].map((name) => hashText(name));

/** A feature with a larger amount is learned from fewer examples. */
const AMOUNT = {
  bias: 0.5,
  shape: 1,
  suffix: 0.7,
  prefix: 0.7,
  frequency: 0.5,
  length: 0.3,
  neighbour: 0.6,
  neighbourForm: 0.3,
};

const LONG_WORD = 8;
const FREQUENT_WORD = 32;

/** What a word's edges, frequency and next neighbours say. These features carry over to words never seen. */
export function addFormAndContext(items: Items, words: readonly ReadWord[], at: number): void {
  const { form, shape, casing, count, prefixes, suffixes } = words[at];
  items.add(BIAS, AMOUNT.bias);
  items.add(mix(CASING, casing), AMOUNT.shape);
  if (shape !== undefined) items.add(shape, AMOUNT.shape);
  for (const suffix of suffixes) items.add(suffix, AMOUNT.suffix);
  for (const prefix of prefixes) items.add(prefix, AMOUNT.prefix);
  items.add(mix(FREQUENCY, Math.clz32(Math.min(count, FREQUENT_WORD))), AMOUNT.frequency);
  items.add(mix(LENGTH, Math.min(form.length, LONG_WORD)), AMOUNT.length);
  for (let offset = -1; offset <= 1; offset += 2) {
    const other = words[at + offset] as ReadWord | undefined;
    items.add(mix(NEIGHBOUR + offset, other?.word ?? 0), AMOUNT.neighbour);
    if (!other) continue;
    items.add(mix(NEIGHBOUR_SUFFIX + offset, other.suffixes[1] ?? 0), AMOUNT.neighbourForm);
    items.add(mix(NEIGHBOUR_CASING + offset, other.casing), AMOUNT.neighbourForm);
  }
}
