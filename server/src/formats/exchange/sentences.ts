/** What several converters do to a sentence on its way in or out. */
import { basename } from "node:path";
import { decision } from "../../corpus/fields.ts";
import {
  commentOf,
  doneLayers,
  withComment,
  filledValue,
  spelledText,
  withEntry,
  type Comment,
  type Sentence,
  type Values,
  type Word,
} from "../../corpus/sentence.ts";
import { tokenize } from "../../corpus/tokenize.ts";
import { editAlignment, UNIT_COSTS, type EditCosts } from "../../models/sequence/edit-distance.ts";
import { isUdTag } from "../../models/tagging/universal.ts";
import { WORD_FIELDS } from "../interlinear/style.ts";

/** The comments in which recordings are described, as the spoken UD treebanks name them. */
export const SPEAKER_KEY = "speaker_id";
export const TIME_KEY = "sent_timecode";
export const MEDIA_KEYS: readonly string[] = ["sound_url", "video_url"];
/** The identifier that a sentence has in the ELAN or FLEx file that it came from. */
export const SOURCE_KEY = "source_id";
export const DOCUMENT_KEY = "newdoc id";

export function mediaComment(location: string): Comment {
  return { key: MEDIA_KEYS[Number(/\.(mp4|mpe?g|m4v|mov|avi|mkv|webm|wmv)$/i.test(location))], value: location };
}

export function mediaOf(sentences: readonly Sentence[]): string[] {
  const comments = sentences.flatMap((sentence) => sentence.comments.filter(({ key }) => MEDIA_KEYS.includes(key)));
  return [...new Set(comments.flatMap(({ value }) => value || []))];
}

/** The start and end in the recording, in milliseconds. */
export function timesOf(sentence: Sentence): [number, number] | undefined {
  const match = /^(\d{1,9})\s*,\s*(\d{1,9})$/.exec(commentOf(sentence, TIME_KEY) ?? "");
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

export function fileStem(path: string): string {
  return basename(path)
    .replace(/\.[^.]*$/, "")
    .replace(/\s+/g, "_");
}

/** An identifier like `wanted` that has no space and is not among `used`, to which it is added. */
export function unusedId(wanted: string, used: Set<string>): string {
  let id = wanted.replace(/\s+/g, "_");
  while (used.has(id)) id += `-${used.size + 1}`;
  used.add(id);
  return id;
}

export function oneLine(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").trim();
}

export function textOf(sentence: Sentence): string {
  return commentOf(sentence, "text") || spelledText(sentence);
}

export function formsOf({ words }: Sentence): string[] {
  return words.map(({ form }) => form);
}

/** Spells out the splits that a `done` comment only implies, since other formats have no such comment. */
export function withSplitsSpelled(sentence: Sentence): Sentence {
  const done = doneLayers(sentence);
  if (!done.includes("mseg")) return sentence;
  const words = sentence.words.map((word, at) => ({
    ...word,
    values: withEntry(word.values, "mseg", decision(sentence, at, "mseg")),
  }));
  return withComment({ ...sentence, words }, "done", done.filter((layer) => layer !== "mseg").join(" ") || undefined);
}

export function wordsOf(forms: readonly string[]): Word[] {
  return forms.map((form) => ({ form, values: {} }));
}

export function tokenized(text: string): Word[] {
  return wordsOf(tokenize(text).map(({ form }) => form));
}

/** The comments that have a value. */
export function commentsFrom(entries: readonly (readonly [key: string, value: string | undefined])[]): Comment[] {
  return entries.flatMap(([key, value]) => (value ? { key, value } : []));
}

/** Marks the words that the sentence's text writes without a space after them, if the words spell that text. */
export function withSpacing(sentence: Sentence): Sentence {
  const text = commentOf(sentence, "text");
  if (!text || sentence.multiwords?.length || text === spelledText(sentence)) return sentence;
  const words: Word[] = [];
  let at = 0;
  for (const word of sentence.words) {
    if (!text.startsWith(word.form, at)) return sentence;
    const end = (at += word.form.length);
    while (/\s/.test(text[at] ?? "")) at++;
    const isJoined = at === end && at < text.length && !word.misc?.includes("SpaceAfter=No");
    words.push(isJoined ? { ...word, misc: [...(word.misc ?? []), "SpaceAfter=No"] } : word);
  }
  return { ...sentence, words };
}

/** The fields that some word fills, in the order of an interlinear text's tiers. */
export function fieldsIn(sentences: readonly Sentence[]): string[] {
  const fields = new Set<string>();
  for (const { words } of sentences) {
    for (const { values, automatic } of words) {
      for (const field in values) fields.add(field);
      for (const field in automatic) fields.add(field);
    }
  }
  return [...new Set([...WORD_FIELDS.filter((field) => fields.has(field)), ...fields])];
}

export function withMovedField(sentences: readonly Sentence[], from: string, to: string): Sentence[] {
  const moved = (values: Values): Values =>
    from in values ? withEntry(withEntry(values, to, values[from]), from, undefined) : values;
  return sentences.map((sentence) => ({
    ...sentence,
    words: sentence.words.map((word) => ({
      ...word,
      values: moved(word.values),
      automatic: word.automatic && moved(word.automatic),
    })),
  }));
}

/** Tags from a format with one place for them are UPOS if they are all UD's, and else XPOS. */
export function withTagsSorted(sentences: readonly Sentence[], field: "upos" | "xpos"): Sentence[] {
  const isUniversal = sentences.every(({ words }) => words.every((word) => isUdTag(filledValue(word, field) ?? "X")));
  const place = isUniversal ? "upos" : "xpos";
  return place === field ? [...sentences] : withMovedField(sentences, field, place);
}

const MOST_PAIRS_ALIGNED = 4_000_000;
// Two substitutions cost more than a deletion and an insertion, so an item that only moved along keeps its origin.
const EQUALS_FIRST: EditCosts<string> = { ...UNIT_COSTS, substitute: (from, to) => (from === to ? 0 : 1.5) };

/** For each of `to`, the position of the item of `from` that it is or that it replaces; -1 for a new item. */
export function origins(from: readonly string[], to: readonly string[]): number[] {
  // Only what lies between a common start and end needs aligning, which takes time in the square of its length.
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const [changed, wanted] = [from, to].map((items) => items.slice(head, items.length - tail));
  const between =
    changed.length * wanted.length > MOST_PAIRS_ALIGNED
      ? wanted.map(() => -1)
      : editAlignment(changed, wanted, EQUALS_FIRST).flatMap(([source, target]) =>
          target < 0 ? [] : source < 0 ? -1 : head + source,
        );
  const run = (first: number, length: number): number[] => Array.from({ length }, (_, at) => first + at);
  return [...run(0, head), ...between, ...run(from.length - tail, tail)];
}
