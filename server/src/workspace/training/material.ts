/** Gives a task what it declared, and nothing else. */
import type { Sentence } from "../../corpus/sentence.ts";
import type { Task } from "../../layers/task.ts";
import { eachInSlices } from "../slices.ts";
import { decidedFields, type Entry, type Snapshot } from "../snapshot.ts";
import type { Job } from "./job.ts";
import { pack, type Parcel } from "./parcel.ts";

/** Past this, more labels add little but time and memory. */
const MOST_LABELLED_WORDS = 200_000;
/** Sentences are left out in runs, so that those kept still have their neighbours. */
const SENTENCES_IN_A_RUN = 100;

/** Which sentences a learner is to do without, and which it must have. */
export interface Preferences {
  isWithheld(sentence: Sentence): boolean;
  isNew(sentence: Sentence): boolean;
}

/** The entries that have labels, or evenly spaced runs of them if there are too many. */
async function labelled(
  entries: readonly Entry[],
  hasLabels: (sentence: Sentence) => boolean,
  isNew?: Preferences["isNew"],
): Promise<Entry[]> {
  const found: Entry[] = [];
  let words = 0;
  await eachInSlices(entries, (entry) => {
    if (hasLabels(entry.sentence) && found.push(entry)) words += entry.sentence.words.length;
  });
  const share = MOST_LABELLED_WORDS / words;
  const isInSample = (at: number): boolean => (Math.floor(at / SENTENCES_IN_A_RUN) * share) % 1 < share;
  return share >= 1 ? found : found.filter(({ sentence }, at) => isInSample(at) || isNew?.(sentence));
}

export async function sentencesFor(
  task: Task,
  { entries }: Snapshot,
  { isWithheld, isNew }: Preferences,
): Promise<Parcel> {
  const { learnsFrom = [], sees = [], takesAllSentences } = task;
  const fields = [...learnsFrom, ...sees];
  if (takesAllSentences) return pack(entries, (sentence) => (isWithheld(sentence) ? sees : fields));
  const teaches = (sentence: Sentence): boolean =>
    decidedFields(sentence).some((field) => learnsFrom.includes(field)) && !isWithheld(sentence);
  return pack(await labelled(learnsFrom.length > 0 ? entries : [], teaches, isNew), () => fields);
}

export async function helpersFor(
  { helperFields, helperSees = [] }: Task,
  others: readonly { readonly language: string; snapshot(): Promise<Snapshot> }[],
): Promise<Job["helpers"]> {
  if (!helperFields) return [];
  const [helpers, kept] = [[] as Job["helpers"][number][], [...helperFields, ...helperSees]];
  for (const other of others) {
    const { entries } = await other.snapshot();
    const useful = await labelled(entries, (sentence) =>
      helperFields.every((field) => decidedFields(sentence).includes(field)),
    );
    if (useful.length > 0) helpers.push({ language: other.language, sentences: await pack(useful, () => kept) });
  }
  return helpers;
}
