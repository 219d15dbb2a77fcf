/** Sentences on their way to a worker, cut down to what the task declared, so that nothing else can reach a model. */
import { doneLayers, hasSpaceAfter, type Comment, type Sentence, type Word } from "../../corpus/sentence.ts";
import { translationIn } from "../../corpus/translations.ts";
import { eachInSlices } from "../slices.ts";
import { withImpliedDone, type Entry } from "../snapshot.ts";

/** Batches of sentences as JSON, in memory that threads share. */
export type Parcel = readonly Uint8Array[];

const WORDS_IN_A_BATCH = 2000;
const NO_SPACE_AFTER = ["SpaceAfter=No"];

export function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

function cutDown({ sentence: given, complete, startsFile }: Entry, fields: readonly string[]): Sentence {
  const sentence = withImpliedDone(given, complete);
  const cutWord = (word: Word): Word => {
    const values: Record<string, string | undefined> = {};
    for (const field of fields) values[field] = word.values[field];
    return { form: word.form, values, misc: hasSpaceAfter(word) ? undefined : NO_SPACE_AFTER };
  };
  const comments: Comment[] = sentence.comments.filter(
    (comment) => fields.includes(comment.key) || translationIn(comment),
  );
  if (startsFile || sentence.comments.some(({ key }) => /^newdoc\b/.test(key))) comments.unshift({ key: "newdoc" });
  const isAutomatic = (field: string): boolean =>
    sentence.words.some(({ automatic }) => automatic?.[field] !== undefined);
  const done = doneLayers(sentence).filter((field) => fields.includes(field) && !isAutomatic(field));
  if (done.length > 0) comments.push({ key: "done", value: done.join(" ") });
  const multiwords = sentence.multiwords?.map((multiword) => ({ ...multiword, token: cutWord(multiword.token) }));
  return { words: sentence.words.map(cutWord), comments, multiwords };
}

/** `fieldsOf` gives the fields that a sentence keeps, or undefined to leave it out. */
export async function pack(
  entries: readonly Entry[],
  fieldsOf: (sentence: Sentence) => readonly string[] | undefined,
): Promise<Parcel> {
  const parcel: Uint8Array[] = [];
  let batch: Sentence[] = [];
  let words = 0;
  const flush = (): void => {
    parcel.push(shared(Buffer.from(JSON.stringify(batch))));
    [batch, words] = [[], 0];
  };
  await eachInSlices(entries, (entry) => {
    const fields = fieldsOf(entry.sentence);
    if (!fields) return;
    batch.push(cutDown(entry, fields));
    if ((words += entry.sentence.words.length) >= WORDS_IN_A_BATCH) flush();
  });
  flush();
  return parcel;
}

export function unpack(parcel: Parcel): Sentence[] {
  return parcel.flatMap((batch) => JSON.parse(Buffer.from(batch.buffer).toString()) as Sentence[]);
}
