/** A corpus at one moment, as training sees it. */
import { FIELDS_THAT_MAY_BE_EMPTY } from "../corpus/fields.ts";
import { wideHash } from "../corpus/hash.ts";
import { doneLayers, NO_VALUES, withDone, type Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import { eachInSlices } from "./slices.ts";

const NEARLY_ALL = 0.9;
const FEWEST_TO_JUDGE_A_FILE = 5;

function remembered<Value>(find: (sentence: Sentence) => Value): (sentence: Sentence) => Value {
  const known = new WeakMap<Sentence, Value>();
  return (sentence) => known.get(sentence) ?? known.set(sentence, find(sentence)).get(sentence)!;
}

/** The fields in which a sentence has any decision. */
export const decidedFields = remembered((sentence): readonly string[] => {
  const fields = new Set(doneLayers(sentence));
  if (sentence.multiwords?.length) fields.add("tokens");
  for (const { values } of sentence.words)
    if (values !== NO_VALUES) for (const field in values) if (values[field] !== undefined) fields.add(field);
  return [...fields];
});

const spellingKey = remembered((sentence) =>
  wideHash(
    sentence.words
      .map(({ form }) => form)
      .join("\t")
      .normalize("NFC"),
  ),
);

/** Whether a sentence is in the sample that gets no suggestions. Its words decide, so the whole team has one sample. */
export function isBlind(sentence: Sentence, share = 0): boolean {
  return share > 0 && spellingKey(sentence) / 2 ** 53 < share;
}

/** What the whole of a file says about its sentences. */
export interface Survey {
  /** How many sentences have a decision in each field. */
  readonly filled: ReadonlyMap<string, number>;
  /** Fields so nearly complete that their empty values are decisions, though no sentence is marked done. */
  readonly complete: readonly string[];
  readonly sentenceCount: number;
}

const surveys = new WeakMap<readonly Passage[], Promise<Survey>>();

async function survey(passages: readonly Passage[]): Promise<Survey> {
  const filled = new Map<string, number>();
  const marked = new Set<string>();
  let sentenceCount = 0;
  await eachInSlices(passages, ({ sentence }) => {
    if (!sentence) return;
    sentenceCount++;
    for (const field of decidedFields(sentence)) filled.set(field, (filled.get(field) ?? 0) + 1);
    for (const field of doneLayers(sentence)) marked.add(field);
  });
  const enough = Math.max(NEARLY_ALL * sentenceCount, FEWEST_TO_JUDGE_A_FILE);
  const complete = FIELDS_THAT_MAY_BE_EMPTY.filter((field) => !marked.has(field) && (filled.get(field) ?? 0) >= enough);
  return { filled, complete, sentenceCount };
}

export function surveyOf(passages: readonly Passage[]): Promise<Survey> {
  return surveys.get(passages) ?? surveys.set(passages, survey(passages)).get(passages)!;
}

/** Marks done the complete fields. A sentence with no value at all in one may simply not have been reached. */
export function withImpliedDone(sentence: Sentence, complete: readonly string[]): Sentence {
  return complete.filter((field) => decidedFields(sentence).includes(field)).reduce(withDone, sentence);
}

export interface Entry {
  readonly passage: Passage;
  readonly sentence: Sentence;
  readonly complete: readonly string[];
  readonly startsFile: boolean;
}

const decidedThroughout = remembered((sentence) =>
  decidedFields(sentence).filter((field) => sentence.words.every(({ values }) => values[field] !== undefined)),
);

/** The fields in which every word has a decision. */
export async function decidedEverywhere(entries: readonly Entry[]): Promise<string[]> {
  let fields = entries.length > 0 ? decidedThroughout(entries[0].sentence) : [];
  await eachInSlices(entries, ({ sentence }) => {
    fields = fields.filter((field) => decidedThroughout(sentence).includes(field));
    return fields.length > 0;
  });
  return fields.sort();
}

export interface Snapshot {
  /** Each sentence once, however many files hold it. */
  readonly entries: readonly Entry[];
  /** Copies whose twin in another file is trained on. Suggestions for them would only repeat the twin's labels. */
  readonly shadowed: ReadonlySet<Passage>;
  readonly hasCopies: boolean;
}

/** Of two copies of a sentence, the one in `focus` counts, and otherwise the one with more layers decided. */
export async function takeSnapshot(
  files: readonly (readonly Passage[])[],
  focus?: readonly Passage[],
): Promise<Snapshot> {
  const entries: Entry[] = [];
  const places = new Map<number, { readonly at: number; readonly copies: Passage[]; inFocus: boolean }>();
  for (const passages of files) {
    const { complete } = await surveyOf(passages);
    const repeats = new Map<number, number>();
    await eachInSlices(passages, (passage) => {
      const { sentence } = passage;
      if (!sentence) return;
      const entry = { passage, sentence, complete, startsFile: repeats.size === 0 };
      const spelling = files.length > 1 ? spellingKey(sentence) : 0;
      // A sentence that a file repeats is a new sentence each time.
      const repeat = repeats.get(spelling) ?? 0;
      repeats.set(spelling, repeat + 1);
      const place = places.get(spelling + repeat);
      if (!place) {
        if (files.length > 1)
          places.set(spelling + repeat, { at: entries.length, copies: [passage], inFocus: passages === focus });
        entries.push(entry);
        return;
      }
      place.copies.push(passage);
      const twin = entries[place.at];
      if (
        place.inFocus ||
        (passages !== focus && decidedFields(sentence).length <= decidedFields(twin.sentence).length)
      )
        return;
      entries[place.at] = { ...entry, startsFile: twin.startsFile };
      place.inFocus = passages === focus;
    });
  }
  const shadowed = new Set<Passage>();
  let hasCopies = false;
  for (const { at, copies } of places.values()) {
    hasCopies ||= copies.length > 1;
    if (copies.length === 1 || decidedFields(entries[at].sentence).length === 0) continue;
    for (const copy of copies) if (copy !== entries[at].passage) shadowed.add(copy);
  }
  return { entries, shadowed, hasCopies };
}
