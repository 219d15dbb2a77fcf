/** Corpus files as commands read them: whole, or a part at a time. A plain text is read as CoNLL-U. */
import { dirname, resolve } from "node:path";
import { InputError } from "../corpus/problem.ts";
import { detached } from "../corpus/text.ts";
import type { Block } from "../formats/block.ts";
import { conllu } from "../formats/conllu/conllu.ts";
import { Document, writeSentences } from "../formats/document.ts";
import type { Format } from "../formats/format.ts";
import { FORMATS, formatOf } from "../formats/formats.ts";
import { refuseToHoldWhole } from "../workspace/capacity.ts";
import { documentsIn, openText, type TextFile } from "../workspace/parts.ts";
import { isTextName } from "../workspace/plain/names.ts";
import { Neighbours } from "../workspace/plain/neighbours.ts";
import { readPlainParts } from "../workspace/plain/parts.ts";
import { readPlainText, type PlainReading } from "../workspace/plain/read.ts";
import { readConventions, type Settings } from "../workspace/settings.ts";
import { decidedFields } from "../workspace/snapshot.ts";
import type { FileOptions } from "./options.ts";

export const MOST_WORDS_IN_A_PART = 500_000;
const MOST_EXAMPLE_WORDS = 100_000;

const neighbours = new Neighbours();
const conventions = new Map<string, Promise<Settings>>();

export function conventionsFor(path: string): Promise<Settings> {
  const folder = dirname(resolve(path));
  return conventions.get(folder) ?? conventions.set(folder, readConventions(folder)).get(folder)!;
}

/** Undefined for a plain text. */
function corpusFormatOf({ path, head }: TextFile): Format | undefined {
  const format = formatOf(path, head);
  if (format || isTextName(path)) return format;
  const extensions = FORMATS.flatMap((known) => known.extensions);
  throw new InputError(`this is not a corpus file (${extensions.join(", ")}, .txt)`, path);
}

type CorpusDocument = Document & { readonly isPlain?: true };

function asDocument({ sentences, messages }: PlainReading): CorpusDocument {
  for (const message of messages) console.error(message);
  return Object.assign(new Document(conllu, writeSentences(sentences, conllu.open("", {}))), {
    isPlain: true,
  } as const);
}

export async function readDocument(path: string, { encoding }: FileOptions): Promise<CorpusDocument> {
  const file = await openText(path, encoding);
  const format = corpusFormatOf(file);
  if (!format) return asDocument(await readPlainText(path, await file.whole(), { encoding, neighbours }));
  refuseToHoldWhole(path);
  return new Document(format, await file.whole(), await conventionsFor(path));
}

/** For jobs that must not skip a broken sentence. */
export async function readWhole(path: string, options: FileOptions): Promise<CorpusDocument> {
  const document = await readDocument(path, options);
  document.sentencesOrFail(path);
  return document;
}

/** `translations` stand in for those beside a plain text. */
export async function* readParts(
  file: TextFile,
  { encoding }: FileOptions,
  translations?: readonly string[],
): AsyncIterable<Document> {
  const [format, settings] = [corpusFormatOf(file), await conventionsFor(file.path)];
  if (format) return yield* documentsIn(file, format, settings);
  const options = { encoding, translations, neighbours };
  for await (const reading of readPlainParts(file.path, await file.whole(), settings, options))
    yield asDocument(reading);
}

/** Evenly spaced blocks of a stream whose length is not known. */
class Sample {
  kept: { readonly line: number; readonly text: string; readonly words: number }[] = [];
  private offered = 0;
  private stride = 1;
  private words = 0;

  offer({ line, text, sentence }: Block): void {
    if (this.offered++ % this.stride !== 0) return;
    this.kept.push({ line, text: detached(text), words: sentence!.words.length });
    if ((this.words += sentence!.words.length) <= MOST_EXAMPLE_WORDS) return;
    this.kept = this.kept.filter((_, at) => at % 2 === 0);
    this.words = this.kept.reduce((count, { words }) => count + words, 0);
    this.stride *= 2;
  }
}

export interface TrainingParts {
  readonly documents: Iterable<Document> | AsyncIterable<Document>;
  /** Unknown for a plain text. */
  readonly sentenceCount?: number;
  /** The first line that cannot be read. */
  readonly fault?: InputError;
  /** For a file of several parts, decided sentences from all over it, so that each part learns from the others. */
  readonly examples?: Document;
}

/** A file in even parts, each as large as is worth training on at once. */
export async function partsToTrainOn(
  path: string,
  options: FileOptions,
  translations?: readonly string[],
): Promise<TrainingParts> {
  const file = await openText(path, options.encoding);
  const [format, settings] = [corpusFormatOf(file), await conventionsFor(path)];
  if (!format) return { documents: readParts(file, options, translations) };
  const samples = new Map<string, Sample>();
  const takeExamples = ({ blocks }: Document): void => {
    for (const block of blocks)
      for (const field of block.sentence ? decidedFields(block.sentence) : [])
        (samples.get(field) ?? samples.set(field, new Sample()).get(field)!).offer(block);
  };
  let [words, sentenceCount, partCount] = [0, 0, 0];
  let last!: Document;
  let fault: InputError | undefined;
  for await (const part of documentsIn(file, format, settings, MOST_WORDS_IN_A_PART)) {
    // Most files have one part, and need no examples.
    if (partCount++ > 0) takeExamples(last);
    last = part;
    fault ??= part.firstFault(path);
    for (const sentence of part.blocks.flatMap((block) => block.sentence ?? [])) {
      sentenceCount++;
      words += sentence.words.length;
    }
  }
  if (partCount === 1) return { documents: [last], sentenceCount, fault };
  takeExamples(last);
  const texts = new Map([...samples.values()].flatMap(({ kept }) => kept.map(({ line, text }) => [line, text])));
  const inOrder = [...texts].sort(([a], [b]) => a - b).map(([, text]) => text);
  return {
    documents: documentsIn(file, format, settings, words / partCount),
    sentenceCount,
    fault,
    examples: last.alike(inOrder.join("")),
  };
}
