/** Gives a task what it declared, and nothing else. */
import type { Sentence } from "../../corpus/sentence.ts";
import type { Task } from "../../layers/task.ts";
import { decidedFields, type Snapshot } from "../snapshot.ts";
import type { Job } from "./job.ts";
import { pack, type Parcel } from "./parcel.ts";

export function sentencesFor(
  task: Task,
  { entries }: Snapshot,
  isWithheld: (sentence: Sentence) => boolean,
): Promise<Parcel> {
  const { learnsFrom = [], sees = [], takesAllSentences } = task;
  const fields = [...learnsFrom, ...sees];
  return pack(takesAllSentences || learnsFrom.length > 0 ? entries : [], (sentence) => {
    if (isWithheld(sentence)) return takesAllSentences ? sees : undefined;
    return takesAllSentences || decidedFields(sentence).some((field) => learnsFrom.includes(field))
      ? fields
      : undefined;
  });
}

export async function helpersFor(
  { helperFields, helperSees = [] }: Task,
  others: readonly { readonly language: string; snapshot(): Promise<Snapshot> }[],
): Promise<Job["helpers"]> {
  if (!helperFields) return [];
  const [helpers, kept] = [[] as Job["helpers"][number][], [...helperFields, ...helperSees]];
  for (const other of others) {
    const { entries } = await other.snapshot();
    const useful = entries.filter(({ sentence }) =>
      helperFields.every((field) => decidedFields(sentence).includes(field)),
    );
    if (useful.length > 0) helpers.push({ language: other.language, sentences: await pack(useful, () => kept) });
  }
  return helpers;
}
