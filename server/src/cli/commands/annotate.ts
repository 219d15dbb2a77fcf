import type { Command } from "commander";
import { withEntitiesForgotten } from "../../corpus/mentions.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Comment, Sentence } from "../../corpus/sentence.ts";
import { translationComment } from "../../corpus/translations.ts";
import { withDeclarations } from "../../formats/declarations.ts";
import type { Document } from "../../formats/document.ts";
import { LAYERS } from "../../layers/layers.ts";
import type { Corpus } from "../../workspace/corpus.ts";
import { filled } from "../../workspace/deciding.ts";
import { parallelLines } from "../../workspace/exchange/conversion.ts";
import { languageOfName } from "../../workspace/language.ts";
import { methodsOf } from "../../workspace/layer-choice.ts";
import type { Settings } from "../../workspace/settings.ts";
import { conventionsFor, MOST_WORDS_IN_A_PART, partsToTrainOn } from "../documents.ts";
import { writeResult } from "../io.ts";
import { modelCommand, repeated } from "../options.ts";
import { trainedCorpus, withTrainingOptions, type TrainingOptions } from "../training.ts";

interface Options extends TrainingOptions {
  readonly translation?: readonly string[];
  readonly prototypes?: string;
  readonly dictionary?: string;
  readonly lexicon?: string;
  readonly regroup?: boolean;
}

/** For each translation file, its comment for each sentence in turn. */
async function translationComments(path: string, count: number, options: Options): Promise<Iterator<Comment>[]> {
  const commentsIn = async (file: string): Promise<Iterator<Comment>> => {
    const lines = await parallelLines(file, count, path, options.encoding);
    return lines.map((line) => translationComment({ language: languageOfName(file), text: line.trim() })).values();
  };
  return Promise.all((options.translation ?? []).map(commentsIn));
}

/** A copy to train on, which carries the lines of the translation files, and with `--regroup` has no entities. */
function studied(document: Document, translations: readonly Iterator<Comment>[], { regroup }: Options): Document {
  if (translations.length === 0 && !regroup) return document;
  const change = (sentence: Sentence): Sentence[] => {
    const comments = [...sentence.comments, ...translations.map((each) => each.next().value as Comment)];
    return [regroup ? withEntitiesForgotten({ ...sentence, comments }) : { ...sentence, comments }];
  };
  return document.alike(document.rewritten(change));
}

function withSuggestions(document: Document, copy: Document, corpus: Corpus): string {
  const indexOf = new Map(document.blocks.map((block, index) => [block, index]));
  const top = document.blocks.find(({ sentence }) => sentence);
  const isAnnotated = (field: string): boolean => corpus.annotating.some(({ name }) => name === field);
  return document.rewritten((sentence, block) => {
    const { words } = filled(corpus.adviceOnce(copy, indexOf.get(block)!)!, corpus.annotating);
    const changed = words === sentence.words ? sentence : { ...sentence, words };
    return [block === top ? withDeclarations(changed, document.dialect, isAnnotated) : changed];
  });
}

/** Its models can be freed as soon as it returns, before the next part is read. */
async function annotatedPart(
  path: string,
  { document, copy, examples }: { document: Document; copy: Document; examples?: Document },
  settings: Settings,
  options: Options,
): Promise<{ readonly text: string; readonly layers: string[] }> {
  const files = new Map([[path, copy]]);
  if (examples) files.set(`${path}, its other parts`, examples);
  const corpus = await trainedCorpus(files, settings, options);
  const layers = corpus.annotating.map(({ name }) => name);
  const homeless = layers.find((name) => !document.dialect.holds(name));
  if (homeless)
    throw new InputError(`this file has no place for the layer ${homeless}; convert it to CoNLL-U first`, path);
  if (layers.includes("entity") && examples) throw tooLongForEntities(path);
  return { text: withSuggestions(document, copy, corpus), layers };
}

/** Broken sentences are copied as they were, and `broken` is told of them. */
async function* annotated(
  path: string,
  settings: Settings,
  options: Options,
  broken: (fault: InputError | undefined) => void,
): AsyncIterable<string> {
  const { documents, sentenceCount, examples, fault } = await partsToTrainOn(path, options, options.translation);
  if (fault && options.translation) throw fault;
  broken(fault);
  const translations = sentenceCount === undefined ? [] : await translationComments(path, sentenceCount, options);
  let partCount = 0;
  for await (const document of documents) {
    if (settings.layers?.includes("entity") && (examples ?? partCount++ > 0)) throw tooLongForEntities(path);
    const part = { document, examples, copy: studied(document, translations, options) };
    const { text, layers } = await annotatedPart(path, part, settings, options);
    yield text;
    settings = { ...settings, layers };
  }
}

/** Each part would number its entities from 1. */
function tooLongForEntities(path: string): InputError {
  const limit = MOST_WORDS_IN_A_PART.toLocaleString("en");
  return new InputError(
    `entities are found in at most ${limit} words at once; split this file between documents`,
    path,
  );
}

/** One option names both kinds of dictionary; the layers tell which is meant. */
function dictionarySetting({ dictionary, layers = ["upos"] }: Options): object {
  if (dictionary === undefined) return {};
  return layers.some((name) => name === "upos" || name === "xpos") ? { tagDictionary: dictionary } : { dictionary };
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const { method, prototypes, lexicon, regroup } = options;
  if (regroup && options.layers?.includes("entity") === false)
    command.error("error: --regroup is for the layer entity");
  const conventions = await conventionsFor(path);
  const withMethod = LAYERS.filter(
    (layer) => methodsOf(layer).includes(method!) && (options.layers?.includes(layer.name) ?? true),
  );
  if (method && withMethod.length === 0) command.error(`error: the method ${method} belongs to none of these layers`);
  const methods = { ...conventions.methods, ...Object.fromEntries(withMethod.map(({ name }) => [name, method!])) };
  const settings = {
    ...conventions,
    methods,
    layers: options.layers ?? conventions.layers,
    ...dictionarySetting(options),
    ...(prototypes && { prototypes }),
    ...(lexicon && { lexicon }),
    ...(regroup && { layers: ["entity"] }),
  };

  let fault: InputError | undefined;
  await writeResult(
    annotated(path, settings, options, (found) => (fault = found)),
    options,
  );
  if (fault) throw fault;
}

export const annotate = withTrainingOptions(
  modelCommand(
    "annotate",
    "fill a corpus's empty values with suggestions, marked as automatic",
    ["annotate corpus.conllu -o tagged.conllu", "annotate new.conllu --layers upos,lemma --learn-from done.conllu"],
    [...new Set(LAYERS.flatMap(methodsOf))],
  ),
)
  .argument("<file>", "the corpus file")
  .option("--translation <file>", "a translation with one line for each sentence; may be repeated", repeated)
  .option("--prototypes <file>", "a few words for each label, as LABEL<TAB>word word")
  .option("--dictionary <file>", "for tags, word<TAB>LABEL LABEL; for other layers, word<TAB>translation")
  .option("--lexicon <file>", "a lexicon of morphemes")
  .option("--regroup", "for entity: keep the file's mentions, and group them afresh")
  .action(run);
