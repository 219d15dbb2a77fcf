/** Sentences on their way to a worker, cut down to what the task declared, so that nothing else can reach a model. */
import {
  doneLayers,
  hasSpaceAfter,
  NO_SPACE_AFTER,
  NO_VALUES,
  type Comment,
  type Sentence,
  type Word,
} from "../../corpus/sentence.ts";
import { translationIn } from "../../corpus/translations.ts";
import { eachInSlices } from "../slices.ts";
import { withImpliedDone, type Entry } from "../snapshot.ts";
import { shared } from "./bytes.ts";

/** Batches of sentences as JSON, in memory that threads share. */
export type Parcel = readonly Uint8Array[];

/** Most words travel as their form alone. */
type PackedWord = string | Word;

type PackedSentence = Omit<Sentence, "words"> & { readonly words: readonly PackedWord[] };

const WORDS_IN_A_BATCH = 2000;

function cutWord(word: Word, fields: readonly string[]): PackedWord {
  let values: Record<string, string | undefined> | undefined;
  for (const field of fields) if (word.values[field] !== undefined) (values ??= {})[field] = word.values[field];
  const misc = hasSpaceAfter(word) ? undefined : NO_SPACE_AFTER;
  return values || misc ? { form: word.form, values: values ?? NO_VALUES, misc } : word.form;
}

function wholeWord(word: PackedWord): Word {
  return typeof word === "string"
    ? { form: word, values: NO_VALUES, misc: undefined }
    : { form: word.form, values: word.values, misc: word.misc && NO_SPACE_AFTER };
}

function cutDown({ sentence: given, complete, startsFile }: Entry, fields: readonly string[]): PackedSentence {
  const sentence = withImpliedDone(given, complete);
  const comments: Comment[] = sentence.comments.filter(
    (comment) => fields.includes(comment.key) || translationIn(comment),
  );
  if (startsFile || sentence.comments.some(({ key }) => /^newdoc\b/.test(key))) comments.unshift({ key: "newdoc" });
  const isAutomatic = (field: string): boolean =>
    sentence.words.some(({ automatic }) => automatic?.[field] !== undefined);
  const done = doneLayers(sentence).filter((field) => fields.includes(field) && !isAutomatic(field));
  if (done.length > 0) comments.push({ key: "done", value: done.join(" ") });
  const multiwords = sentence.multiwords?.map((multiword) => ({
    ...multiword,
    token: wholeWord(cutWord(multiword.token, fields)),
  }));
  return { words: sentence.words.map((word) => cutWord(word, fields)), comments, multiwords };
}

/** `fieldsOf` gives the fields that a sentence keeps. */
export async function pack(
  entries: readonly Entry[],
  fieldsOf: (sentence: Sentence) => readonly string[],
): Promise<Parcel> {
  const parcel: Uint8Array[] = [];
  let batch: PackedSentence[] = [];
  let words = 0;
  const flush = (): void => {
    parcel.push(shared(Buffer.from(JSON.stringify(batch))));
    [batch, words] = [[], 0];
  };
  await eachInSlices(entries, (entry) => {
    batch.push(cutDown(entry, fieldsOf(entry.sentence)));
    if ((words += entry.sentence.words.length) >= WORDS_IN_A_BATCH) flush();
  });
  flush();
  return parcel;
}

export function roughWordCount(parcel: Parcel): number {
  return (parcel.length - 1) * WORDS_IN_A_BATCH;
}

export function unpack(parcel: Parcel): Sentence[] {
  return parcel.flatMap((batch) =>
    (JSON.parse(Buffer.from(batch.buffer).toString()) as PackedSentence[]).map(({ words, comments, multiwords }) => ({
      words: words.map(wholeWord),
      comments,
      multiwords,
    })),
  );
}
