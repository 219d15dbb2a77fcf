/** ELAN's annotation files. */
import { commentOf, type Sentence } from "../../../corpus/sentence.ts";
import { ownTierIn } from "../../interlinear/read.ts";
import { WORD_FIELDS } from "../../interlinear/style.ts";
import { Notes, type Context, type Converter, type Part } from "../converter.ts";
import { MEDIA_KEYS, mediaComment, mediaOf, SPEAKER_KEY, textOf, timesOf } from "../sentences.ts";
import { element, hasRoot, MOST_WORDS_IN_XML, parseXml, writeXml, type XmlElement } from "../xml.ts";
import { TierEditor } from "./editor.ts";
import { idOf, readTiers, type Tier } from "./graph.ts";
import { readUtterances, UNTIMED_PROPERTY } from "./read.ts";
import { VoiceReviser } from "./revise.ts";

const ROOT = "ANNOTATION_DOCUMENT";
const INDENT = "    ";
const TEXT_TIER = "tx";
const MILLISECONDS_PER_WORD = 500;

function holds({ kind, name }: Part): boolean {
  if (kind === "field") return WORD_FIELDS.includes(name);
  if (kind === "misc") return name === "SpaceAfter" || ownTierIn(name) !== undefined;
  return kind === "comment" ? name !== "" : kind === "translation" || kind === "automatic";
}

/** One speaker's annotations may not overlap, and none may be without a time. */
function timesFor(sentences: readonly Sentence[], { notes }: Context): [number, number][] {
  const ends = new Map<string | undefined, number>();
  let latest = 0;
  return sentences.map((sentence) => {
    const speaker = commentOf(sentence, SPEAKER_KEY);
    const own = timesOf(sentence);
    const fits = own !== undefined && own[0] < own[1] && own[0] >= (ends.get(speaker) ?? 0);
    if (!fits)
      notes.count(
        own
          ? "Moved to the end: times that overlap the speaker's last sentence"
          : "ELAN needs times, so they are made up",
        "sentence",
      );
    const duration = own && own[0] < own[1] ? own[1] - own[0] : MILLISECONDS_PER_WORD * sentence.words.length;
    const [start, end] = fits ? own : [latest, latest + duration];
    ends.set(speaker, end);
    latest = Math.max(latest, end);
    return [start, end];
  });
}

function header(sentences: readonly Sentence[]): XmlElement {
  const media = mediaOf(sentences).map((location) => {
    const isSound = mediaComment(location).key === MEDIA_KEYS[0];
    const type = /\.wav$/i.test(location) ? "audio/x-wav" : isSound ? "audio/*" : "video/*";
    return element("MEDIA_DESCRIPTOR", {
      MEDIA_URL: location,
      MIME_TYPE: type,
      RELATIVE_MEDIA_URL: `./${location.split(/[\\/]/).pop()}`,
    });
  });
  const untimed = sentences.some(timesOf) ? [] : element("PROPERTY", { NAME: UNTIMED_PROPERTY }, "true");
  return element(
    "HEADER",
    { MEDIA_FILE: "", TIME_UNITS: "milliseconds" },
    media,
    untimed,
    element("PROPERTY", { NAME: "lastUsedAnnotationId" }, "0"),
  );
}

/** A file with only each speaker's text tier. Sentence `n` is the annotation `a{n + 1}`. */
function transcription(sentences: readonly Sentence[], context: Context): XmlElement {
  const slots = timesFor(sentences, context)
    .flat()
    .map((time, at) => ({ time, id: `ts${at + 1}` }));
  const tiers = new Map<string | undefined, XmlElement>();
  sentences.forEach((sentence, at) => {
    const speaker = commentOf(sentence, SPEAKER_KEY);
    const tier =
      tiers.get(speaker) ??
      element("TIER", {
        LINGUISTIC_TYPE_REF: TEXT_TIER,
        PARTICIPANT: speaker,
        TIER_ID: speaker ? `${TEXT_TIER}@${speaker}` : TEXT_TIER,
      });
    const attributes = {
      ANNOTATION_ID: `a${at + 1}`,
      TIME_SLOT_REF1: slots[2 * at].id,
      TIME_SLOT_REF2: slots[2 * at + 1].id,
    };
    tier.children.push(
      element(
        "ANNOTATION",
        {},
        element("ALIGNABLE_ANNOTATION", attributes, element("ANNOTATION_VALUE", {}, textOf(sentence))),
      ),
    );
    tiers.set(speaker, tier);
  });
  const attributes = {
    AUTHOR: "",
    DATE: new Date().toISOString().replace(/\.\d+Z/, "Z"),
    FORMAT: "3.0",
    VERSION: "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
  };
  const order = slots
    .toSorted((a, b) => a.time - b.time)
    .map(({ time, id }) => element("TIME_SLOT", { TIME_SLOT_ID: id, TIME_VALUE: String(time) }));
  const type = element("LINGUISTIC_TYPE", {
    GRAPHIC_REFERENCES: "false",
    LINGUISTIC_TYPE_ID: TEXT_TIER,
    TIME_ALIGNABLE: "true",
  });
  return element(ROOT, attributes, header(sentences), element("TIME_ORDER", {}, order), [...tiers.values()], type);
}

function write(sentences: readonly Sentence[], context: Context): string {
  const root = transcription(sentences, context);
  const tiers = readTiers(root, context.file);
  const editor = new TierEditor(root, [...tiers]);
  for (const unit of tiers) {
    const reviser = new VoiceReviser(editor, { sentences: { unit, tiers: new Map() } }, context.notes);
    for (const annotation of unit.annotations) {
      const after = sentences[Number(idOf(annotation).slice(1)) - 1];
      reviser.revise(annotation, { before: { words: [], comments: [] }, after });
    }
  }
  editor.finish();
  return writeXml([root], context.notes, INDENT);
}

export function tiersIn(text: string, file: string): Tier[] {
  return readTiers(parseXml(text, file, ROOT).root, file);
}

export const eaf: Converter = {
  name: "eaf",
  title: "ELAN annotations",
  extensions: [".eaf"],
  recognises: (head) => hasRoot(head, ROOT),
  read(text, context) {
    const { root } = parseXml(text, context.file, ROOT);
    return readUtterances(root, readTiers(root, context.file), context).map(({ sentence }) => sentence);
  },
  writer: { holds, write, mostWords: MOST_WORDS_IN_XML },
  revise(text, revisions, context) {
    const { root, nodes } = parseXml(text, context.file, ROOT);
    const tiers = readTiers(root, context.file);
    const editor = new TierEditor(root, tiers);
    const utterances = readUtterances(root, tiers, { ...context, notes: new Notes() });
    const voices = [...new Set(utterances.map(({ voice }) => voice))];
    const revisers = new Map(voices.map((voice) => [voice, new VoiceReviser(editor, voice, context.notes)]));
    utterances.forEach(({ annotation, voice }, at) => revisers.get(voice)!.revise(annotation, revisions[at]));
    editor.finish();
    return writeXml(nodes, context.notes, INDENT);
  },
};
