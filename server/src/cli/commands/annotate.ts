import type { Command } from "commander";
import { withEntitiesForgotten } from "../../corpus/mentions.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { translationComment } from "../../corpus/translations.ts";
import { Document } from "../../formats/document.ts";
import { LAYERS } from "../../layers/layers.ts";
import { filled } from "../../workspace/deciding.ts";
import { languageOfName } from "../../workspace/language.ts";
import { methodsOf } from "../../workspace/layer-choice.ts";
import { readDocument, readLines, writeResult } from "../io.ts";
import { modelCommand, repeated } from "../options.ts";
import { conventionsFor, trainedCorpus, withTrainingOptions, type TrainingOptions } from "../training.ts";

interface Options extends TrainingOptions {
  readonly translation?: readonly string[];
  readonly prototypes?: string;
  readonly dictionary?: string;
  readonly lexicon?: string;
  readonly regroup?: boolean;
}

/** A copy to train on, whose sentences carry the lines of the translation files. */
async function withTranslations(document: Document, path: string, options: Options): Promise<Document> {
  for (const file of options.translation ?? []) {
    const lines = await readLines(file, options);
    const count = document.sentencesOrFail(path).length;
    while (lines.length > count && lines.at(-1)!.trim() === "") lines.pop();
    if (lines.length !== count)
      throw new InputError(`it has ${lines.length} lines, but ${path} has ${count} sentences`, file);
    const [language, texts] = [languageOfName(file), lines.values()];
    const translated = (sentence: Sentence): Sentence[] => {
      return [
        {
          ...sentence,
          comments: [...sentence.comments, translationComment({ language, text: texts.next().value!.trim() })],
        },
      ];
    };
    document = new Document(document.format, document.rewritten(translated));
  }
  return document;
}

/** A copy to train on, whose mentions have no entities. */
function ungrouped(document: Document): Document {
  return new Document(
    document.format,
    document.rewritten((sentence) => [withEntitiesForgotten(sentence)]),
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
    ...dictionarySetting(options),
    ...(prototypes && { prototypes }),
    ...(lexicon && { lexicon }),
    ...(regroup && { layers: ["entity"] }),
  };

  const document = await readDocument(path, options, options.translation);
  const translated = document.isPlain ? document : await withTranslations(document, path, options);
  const studied = regroup ? ungrouped(translated) : translated;
  const corpus = await trainedCorpus(new Map([[path, studied]]), settings, options);
  const homeless = corpus.annotating.find(({ name }) => !document.dialect.holds(name));
  if (homeless)
    throw new InputError(`this file has no place for the layer ${homeless.name}; convert it to CoNLL-U first`, path);

  const indexOf = new Map(document.blocks.map((block, index) => [block, index]));
  const text = document.rewritten((sentence, block) => {
    const { words } = filled(corpus.adviceOnce(studied, indexOf.get(block)!)!, corpus.annotating);
    return [words === sentence.words ? sentence : { ...sentence, words }];
  });
  await writeResult(text, options);
  // The readable sentences are done all the same, and the broken ones copied as they were.
  document.sentencesOrFail(path);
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
