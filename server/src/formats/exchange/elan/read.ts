import type { Sentence, Word } from "../../../corpus/sentence.ts";
import { wordWith } from "../../interlinear/read.ts";
import type { Context } from "../converter.ts";
import { joinedCells, joinedMorphs } from "../morphs.ts";
import { commentsFrom, fileStem, mediaComment, SOURCE_KEY, SPEAKER_KEY, TIME_KEY } from "../sentences.ts";
import { readWordLines, WORDS } from "../word-lines.ts";
import { find, type XmlElement } from "../xml.ts";
import { idOf, timed, under, valueOf, type Annotation, type Tier } from "./graph.ts";
import { speakerOf } from "./nesting.ts";
import { findVoices, keyedTiers, type Voice } from "./voices.ts";

export interface Utterance {
  readonly annotation: Annotation;
  readonly voice: Voice;
  readonly sentence: Sentence;
}

/** The time that stands in for none, since ELAN cannot show an annotation without one, is flagged by this property. */
export const UNTIMED_PROPERTY = "glossator.untimed";

/** Before the name of a field, the comment for a line of it that does not fit the words. */
export const UNREAD = "unread_";

function textUnder(annotation: Annotation, tier: Tier | undefined, separator = " "): string {
  return tier ? under(annotation, tier).map(valueOf).filter(Boolean).join(separator) : "";
}

export function wordAnnotationsOf(annotation: Annotation, { words }: Voice): Annotation[] {
  return words ? under(annotation, words.unit).filter((word) => textUnder(word, words.tiers.get(WORDS))) : [];
}

function readWord(annotation: Annotation, { words, morphs }: Voice): Word {
  const form = textUnder(annotation, words!.tiers.get(WORDS));
  const values = new Map<string, string | undefined>();
  const units = morphs ? under(annotation, morphs.unit) : [];
  const spellings = units.map((unit) => textUnder(unit, morphs!.tiers.get("mseg")));
  for (const [field, tier] of morphs?.tiers ?? []) {
    const cells = units.map((unit) => textUnder(unit, tier, "."));
    values.set(field, field === "mseg" ? joinedMorphs(spellings) : joinedCells(cells, spellings, form, field));
  }
  for (const [field, tier] of words!.tiers) {
    if (field !== WORDS) values.set(field, textUnder(annotation, tier) || values.get(field));
  }
  return wordWith(form, values);
}

function readSentence(annotation: Annotation, voice: Voice, isTimed: boolean, { file, notes }: Context): Sentence {
  const remarks = new Map([...voice.sentences.tiers].map(([key, tier]) => [key, textUnder(annotation, tier)]));
  const listed = wordAnnotationsOf(annotation, voice).map((word) => readWord(word, voice));
  const [id, text = ""] = [remarks.get("sent_id") || idOf(annotation), remarks.get("text")];
  const lines = [...(voice.lines?.tiers ?? [])]
    .map(([field, tier]) => [field, textUnder(annotation, tier)] as const)
    .filter(([, line]) => line);
  const { words, unfitting } = listed.length > 0 ? { words: listed, unfitting: [] } : readWordLines(text, lines, notes);
  const { start, end } = timed(annotation);
  const comments = commentsFrom([
    ["sent_id", (/^a?[\d.]+$/.test(id) ? `${fileStem(file)}-${id}` : id).replace(/\s/g, "_")],
    ["text", text],
    ...[...remarks].filter(([key]) => key !== "sent_id" && key !== "text"),
    ...lines.flatMap(([field, line]) =>
      unfitting.some((each) => each === field) ? [[UNREAD + field, line] as const] : [],
    ),
    [SPEAKER_KEY, speakerOf(voice.sentences.unit)],
    [TIME_KEY, isTimed ? `${start}, ${end}` : undefined],
    [SOURCE_KEY, idOf(annotation)],
  ]);
  return { words, comments };
}

function reportTiers(tiers: readonly Tier[], voices: readonly Voice[], { notes }: Context): void {
  const used = keyedTiers(voices);
  if (used.length > 0) notes.say(`Tiers read: ${used.map(([key, { id }]) => `${key}=${id}`).join(", ")}`);
  for (const tier of tiers.filter((each) => !used.some(([, other]) => other === each))) {
    for (const annotation of tier.annotations)
      if (valueOf(annotation)) notes.count("Tiers left out:", "annotation", tier.id);
  }
  for (const { words } of voices) {
    const aligned = words && words.unit.annotations.filter(({ start }) => start !== undefined);
    aligned?.forEach(() => notes.count("Left out: the times of single words", "word"));
  }
}

/** All the speakers' sentences, in order of time. */
export function readUtterances(root: XmlElement, tiers: readonly Tier[], context: Context): Utterance[] {
  const voices = findVoices(tiers, context);
  reportTiers(tiers, voices, context);
  const descriptors = find(root, "HEADER", "MEDIA_DESCRIPTOR");
  const isTimed =
    descriptors.length > 0 ||
    !find(root, "HEADER", "PROPERTY").some(({ attributes }) => attributes.NAME === UNTIMED_PROPERTY);
  const utterances = voices
    .flatMap((voice) =>
      voice.sentences.unit.annotations.map((annotation) => ({
        annotation,
        voice,
        sentence: readSentence(annotation, voice, isTimed, context),
      })),
    )
    .filter(
      ({ sentence }) =>
        sentence.words.length > 0 || void context.notes.count("Left out: annotations with no text", "annotation"),
    )
    .sort((a, b) => timed(a.annotation).start! - timed(b.annotation).start!);
  const media = descriptors.map(({ attributes }) =>
    mediaComment(attributes.MEDIA_URL || (attributes.RELATIVE_MEDIA_URL ?? "")),
  );
  const withMedia = (first: Utterance): Utterance => ({
    ...first,
    sentence: { ...first.sentence, comments: [...first.sentence.comments, ...media] },
  });
  return utterances.map((utterance, at) => (at === 0 ? withMedia(utterance) : utterance));
}
