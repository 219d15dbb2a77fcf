import { decisions } from "../corpus/fields.ts";
import { commentOf, surfaceTokens, hasSpaceAfter, type Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import type { Replacement } from "../formats/document.ts";
import { sentenceKey } from "../layers/corpus-text.ts";
import { decidedFields } from "./snapshot.ts";

/** Past this many sentences a change is not read here, but left to the background. */
const MOST_SENTENCES_COMPARED = 50;

export interface Difference {
  readonly changesWords: boolean;
  /** The fields and comment keys that changed; undefined for any. */
  readonly fields: ReadonlySet<string> | undefined;
  /** Each sentence whose decisions changed, with what it was. */
  readonly lessons: readonly { readonly sentence: Sentence; readonly before: Sentence | undefined }[];
}

export const ANY_DIFFERENCE: Difference = { changesWords: true, fields: undefined, lessons: [] };

function textOf(sentence: Sentence): string {
  const tokens = surfaceTokens(sentence).map(({ token, last }) => [token.form, last, hasSpaceAfter(token)]);
  return JSON.stringify([sentenceKey(sentence), tokens, sentence.comments.some(({ key }) => key.startsWith("newdoc"))]);
}

function changedFields(sentence: Sentence, before: Sentence): string[] {
  const fields = [...new Set([sentence, before].flatMap(decidedFields))];
  const keys = [...sentence.comments, ...before.comments].map(({ key }) => key);
  return [
    ...fields.filter((field) => decisions(sentence, field).join("\t") !== decisions(before, field).join("\t")),
    ...keys.filter((key) => commentOf(sentence, key) !== commentOf(before, key)),
  ];
}

/** What a change to a file means for the models. */
export function differenceOf({ removed, added }: Replacement<Passage>): Difference {
  if (removed.length + added.length > MOST_SENTENCES_COMPARED) return ANY_DIFFERENCE;
  const [old, fresh] = [removed, added].map((passages) => passages.flatMap(({ sentence }) => sentence ?? []));
  const changesWords = old.map(textOf).join() !== fresh.map(textOf).join();
  if (changesWords) {
    const lessons =
      fresh.length === 1 && decidedFields(fresh[0]).length > 0 ? [{ sentence: fresh[0], before: old.at(0) }] : [];
    return { changesWords, fields: undefined, lessons };
  }
  const changed = fresh.map((sentence, at) => ({
    sentence,
    before: old[at],
    fields: changedFields(sentence, old[at]),
  }));
  const lessons = changed.filter(({ fields }) => fields.length > 0);
  return { changesWords, fields: new Set(changed.flatMap(({ fields }) => fields)), lessons: lessons.slice(0, 2) };
}
