/** Converts a file, for the command line and for the editor. */
import { dirname, resolve } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { translationComment } from "../../corpus/translations.ts";
import { Notes, type Context, type Converter } from "../../formats/exchange/converter.ts";
import { converterFor, exporter, exportSentences } from "../../formats/exchange/converters.ts";
import { entryLinker } from "../../formats/exchange/lexicons.ts";
import { readLexicon } from "../../formats/exchange/read-lexicon.ts";
import { plainText, withLinks } from "../../formats/exchange/parallel.ts";
import { oneLine, wordsOf } from "../../formats/exchange/sentences.ts";
import { splitLines } from "../../formats/lines.ts";
import { bulkOf, refuseToHoldWhole } from "../capacity.ts";
import { readText, statsOf } from "../disk.ts";
import { languageOfName } from "../language.ts";
import { documentsIn, openText, type TextFile } from "../parts.ts";
import { readPlainParts } from "../plain/parts.ts";
import { readPlainText } from "../plain/read.ts";
import { readConventions, type Settings } from "../settings.ts";

const LARGEST_CONVERTED_AT_ONCE = 20e6;
const WORDS_IN_A_PART = 20_000;
const SENTENCES_IN_A_PART = 1000;

export interface ConversionOptions {
  readonly from?: Converter;
  readonly encoding?: string;
  readonly language?: string;
  readonly tiers?: Readonly<Record<string, string>>;
  /** Files with a line for each sentence. */
  readonly translations?: readonly string[];
  readonly links?: string;
  readonly lexicon?: string;
  readonly wantsAutomatic?: boolean;
}

export interface Conversion {
  /** A large file comes a part at a time, and the notes on it are complete only at its end. */
  readonly text: string | AsyncIterable<string>;
  readonly from: Converter;
  readonly context: Context;
}

export function contextFor(file: string, settings: Settings, options: ConversionOptions = {}): Context {
  const language = options.language ?? languageOfName(file) ?? settings.language;
  return {
    file,
    notes: new Notes(),
    language,
    markers: settings.markers,
    tiers: options.tiers,
    usualTiers: settings.tiers,
  };
}

/** The lines of a file that has one for each of `count` things. */
export async function parallelLines(path: string, count: number, file: string, encoding?: string): Promise<string[]> {
  const lines = splitLines(await readText(path, encoding));
  while (lines.length > count && lines[lines.length - 1].trim() === "") lines.pop();
  if (lines.length !== count)
    throw new InputError(`it has ${lines.length} lines, but ${file} has ${count} sentences`, path);
  return lines;
}

async function withParallelFiles(
  given: Sentence[],
  context: Context,
  { translations = [], links, encoding }: ConversionOptions,
): Promise<Sentence[]> {
  let sentences = given;
  for (const path of translations) {
    const lines = await parallelLines(path, sentences.length, context.file, encoding);
    const added = (at: number): Sentence["comments"] =>
      lines[at].trim() ? [translationComment({ language: languageOfName(path), text: oneLine(lines[at]) })] : [];
    sentences = sentences.map((sentence, at) => ({ ...sentence, comments: [...sentence.comments, ...added(at)] }));
  }
  if (links === undefined) return sentences;
  const lines = await parallelLines(links, sentences.length, context.file, encoding);
  return sentences.map((sentence, at) => withLinks(sentence, lines[at], links, at + 1));
}

async function readSentences(
  text: string,
  from: Converter,
  context: Context,
  options: ConversionOptions,
): Promise<Sentence[]> {
  if (from !== plainText) return withParallelFiles(from.read!(text, context), context, options);
  if (options.links === undefined) {
    const { sentences, messages } = await readPlainText(context.file, text, options);
    for (const message of messages) context.notes.say(message);
    return [...sentences];
  }
  // Links count the tokens between spaces, and every line.
  const lines = splitLines(text).map((line) => ({ words: wordsOf(line.match(/\S+/g) ?? []), comments: [] }));
  return (await withParallelFiles(lines, context, options)).filter(({ words }) => words.length > 0);
}

export async function withLexiconEntries(sentences: Sentence[], lexicon: string | undefined): Promise<Sentence[]> {
  return lexicon ? sentences.map(entryLinker(readLexicon(await readText(lexicon), lexicon))) : sentences;
}

async function* sentencesInParts(
  file: TextFile,
  from: Converter,
  context: Context,
  settings: Settings,
  options: ConversionOptions,
): AsyncIterable<readonly Sentence[]> {
  if (from.inParts) {
    for await (const part of documentsIn(file, from.inParts.format, settings, WORDS_IN_A_PART))
      yield from.inParts.read(part, context);
    return;
  }
  for await (const { sentences, messages } of readPlainParts(file.path, await file.whole(), settings, options)) {
    for (const message of messages) context.notes.say(message);
    for (let at = 0; at < sentences.length; at += SENTENCES_IN_A_PART)
      yield sentences.slice(at, at + SENTENCES_IN_A_PART);
  }
}

async function* writtenInParts(
  parts: AsyncIterable<readonly Sentence[]>,
  write: ReturnType<typeof exporter>,
): AsyncIterable<string> {
  let count = 0;
  for await (const sentences of parts) {
    yield write(sentences, count);
    count += sentences.length;
  }
}

/** Another program's guesses come in with their marks; ours go out only on request. */
function keepsAutomatic(from: Converter, to: Converter, { wantsAutomatic = false }: ConversionOptions): boolean {
  return wantsAutomatic || (to.isEditable === true && !from.isEditable);
}

/** Undefined where the job needs the whole file at once, or the file is small. */
function convertedInParts(
  file: TextFile,
  to: Converter,
  { from, context }: Omit<Conversion, "text">,
  settings: Settings,
  options: ConversionOptions,
): AsyncIterable<string> | undefined {
  const needsWhole = options.links ?? options.lexicon ?? (from === plainText ? undefined : options.translations);
  const isLarge = bulkOf(file.path, statsOf(file.path)?.size ?? 0) > LARGEST_CONVERTED_AT_ONCE;
  if (!isLarge || needsWhole || from === to || !to.writer!.appends || !(from.inParts || from === plainText))
    return undefined;
  const parts = sentencesInParts(file, from, context, settings, options);
  return writtenInParts(parts, exporter(to.writer!, keepsAutomatic(from, to, options), context));
}

export async function convertFile(path: string, to: Converter, options: ConversionOptions): Promise<Conversion> {
  const file = await openText(path, options.encoding);
  const settings = await readConventions(dirname(resolve(path)));
  const context = contextFor(path, settings, options);
  const from = options.from ?? converterFor(path, file.head);
  const parts = convertedInParts(file, to, { from, context }, settings, options);
  if (parts) return { text: parts, from, context };
  // XML has few words in a byte, and a limit of its own.
  if (!file.head.trimStart().startsWith("<")) refuseToHoldWhole(path);
  const text = await file.whole();
  const isCopy = from === to && !options.translations && !options.links && !options.lexicon;
  const read = await readSentences(text, from, isCopy ? { ...context, notes: new Notes() } : context, options);
  // The copy is written as UTF-8, whatever an XML declaration said.
  if (isCopy)
    return {
      text: options.encoding ? text.replace(/(?<=^\s*<\?xml[^>]*encoding=["'])[^"']+/, "UTF-8") : text,
      from,
      context,
    };
  const sentences = await withLexiconEntries(
    read,
    options.lexicon ?? (to.name === "flextext" ? settings.lexicon : undefined),
  );

  return {
    text: exportSentences(sentences, to.writer!, keepsAutomatic(from, to, options), context),
    from,
    context,
  };
}
